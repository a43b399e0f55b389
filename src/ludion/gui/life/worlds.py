"""Changing the grid or the rule, with a question before any cell is lost."""

from PySide6.QtWidgets import QWidget

from ludion.base.errors import InputError, excerpt
from ludion.base.words import N_, _, ngettext
from ludion.gui import dialogs
from ludion.gui.life import forms
from ludion.gui.life.canvas import GridCanvas
from ludion.gui.life.numbers import figure
from ludion.life.editor import grids
from ludion.life.editor.editor import Editor
from ludion.life.pattern import Pattern
from ludion.life.rules import RULE_NAMES, Rule
from ludion.life.topology import PLANE, Topology

FIRST_GRID = Topology("P", 80, 54)
KINDS = {
    "P": N_("Closed"),
    "T": N_("Torus"),
    "K": N_("Klein bottle"),
    "C": N_("Cross-surface"),
    "S": N_("Sphere"),
}


def grid_title(grid: Topology) -> str:
    """A grid in words, with its size."""
    if grid.is_plane:
        return _("Unbounded")
    return f"{_(KINDS[grid.kind])} {grid.width or '∞'} × {grid.height or '∞'}"


def rule_title(rule: Rule) -> str:
    """The name that players give to a rule, or else its spelling."""
    names = (name for name, spelling in RULE_NAMES.items() if spelling == rule.name)
    return next(names, excerpt(rule.name))


class Worlds:
    """Moves the editor's pattern to other grids and rules, and finds room for new patterns."""

    def __init__(self, parent: QWidget, editor: Editor, canvas: GridCanvas) -> None:
        self._parent, self._editor, self._canvas = parent, editor, canvas
        self._last_finite = FIRST_GRID

    def set_kind(self, kind: str) -> None:
        """Join the edges in another way, on a grid of the present or the last size."""
        model = self._finite()
        self.set_grid(grids.grid_like(model, kind, model.width, model.height))

    def set_unbounded(self) -> None:
        """Take the edges away."""
        self.set_grid(PLANE)

    def ask_size(self) -> None:
        """Ask for another size, and take it."""
        grid = self._editor.pattern.rule.topology
        model = self._last_finite if grid.is_plane else grid
        if size := forms.grid_size(self._parent, model.width, model.height):
            self.set_grid(grids.grid_like(model, model.kind, *size))

    def set_grid(self, grid: Topology) -> None:
        """Keep the cells and the rule on another grid."""
        self.set_rule(self._editor.pattern.rule.on(grid))

    def set_rule(self, rule: Rule) -> None:
        """Keep the cells under another rule, which brings its grid."""
        before = self._editor.pattern
        if rule == before.rule:
            return
        self._finite()
        pattern = self._with_known_states(grids.placed(before, rule))
        if pattern is not None and (pattern := self._cropped_or_grown(pattern)) is not None:
            self._editor.transplant(pattern)
            if pattern.rule.topology.grid not in (None, before.rule.topology.grid):
                self._canvas.framing.fit_world(pattern)
                self._canvas.refresh()

    def welcome(self, pattern: Pattern) -> Pattern | None:
        """A pattern from a file, centred on the present grid unless it brings its own."""
        present = self._editor.pattern
        grid = self._last_finite if present.dimensions == 3 else present.rule.topology
        if pattern.dimensions == 3 or not pattern.rule.topology.is_plane or not grid.grid:
            return pattern
        self._finite()
        try:
            centred = pattern.with_rule(pattern.rule.on(grid)).centred()
        except InputError:  # Not every rule runs on every grid.
            return pattern
        if centred.fits:
            return centred
        options = {"grow": grids.grown(centred), "unbounded": pattern}
        return self._choose(_too_large(centred), options)

    def _finite(self) -> Topology:
        rule = self._editor.pattern.rule
        if rule.dimensions == 2 and rule.topology.grid:
            self._last_finite = rule.topology
        return self._last_finite

    def _with_known_states(self, pattern: Pattern) -> Pattern | None:
        if pattern.cells.top_state < pattern.rule.states:
            return pattern
        question = _("{rule} has only {count} states. Cells in the others will be erased.")
        question = question.format(rule=rule_title(pattern.rule), count=pattern.rule.states)
        return (
            grids.within_states(pattern)
            if dialogs.ask(self._parent, question, _("Erase"))
            else None
        )

    def _cropped_or_grown(self, pattern: Pattern) -> Pattern | None:
        if pattern.fits:
            return pattern
        cropped = pattern.clipped()
        lost = pattern.population - cropped.population
        cost = ngettext(
            "Cropping loses {count} cell.", "Cropping loses {count} cells.", min(lost, 2)
        )
        question = f"{_too_large(pattern)} {cost.format(count=figure(lost))}"
        return self._choose(question, {"grow": grids.grown(pattern), "crop": cropped})

    def _choose(self, question: str, options: dict[str, Pattern | None]) -> Pattern | None:
        labels = {"grow": _("Grow the grid"), "unbounded": _("Go unbounded"), "crop": _("Crop")}
        answers = {key: labels[key] for key, pattern in options.items() if pattern is not None}
        return options.get(dialogs.choose(self._parent, question, answers) or "")


def _too_large(pattern: Pattern) -> str:
    assert pattern.bounds
    message = _("The pattern is {width} × {height} cells, too large for this grid ({grid}).")
    width, height = map(figure, pattern.bounds[2:])
    return message.format(width=width, height=height, grid=grid_title(pattern.rule.topology))
