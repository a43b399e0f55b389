"""The editing commands that need the clipboard, the view, or time."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from ludion.base.errors import blaming
from ludion.base.words import _
from ludion.gui.life import forms
from ludion.gui.life.tasks import FEW_CELLS, measured
from ludion.life.editor.editor import Change, Editor
from ludion.life.editor.pointer import Tool
from ludion.life.editor.soup import Soup
from ludion.life.formats import dumps, loads
from ludion.life.identify import Identity, identifying
from ludion.life.pattern import Pattern
from ludion.life.rect import Rect
from ludion.life.topology import PLANE

if TYPE_CHECKING:
    from ludion.gui.life.page import LifePage

# Not what is on the screen, or a seed would give other cells in another window.
_ENDLESS_SOUP = Rect(-64, -64, 128, 128)
_SHORT_TEXT = 20_000


class Editing:
    """`soup` is the last random fill that was asked for."""

    def __init__(self, page: "LifePage") -> None:
        self.soup = Soup()
        self._page, self._editor, self._tasks = page, page.editor, page.tasks
        self._copied: tuple[str, Pattern] | None = None
        self._pending: list[Change] = []
        page.canvas.pointer.perform = self.perform
        page.tasks.changed.connect(self._resume)

    def perform(self, change: Change) -> None:
        """Make a change: at once on a small pattern, and else behind the page."""
        editor = self._editor
        cells = editor.pattern.population + (editor.held.population if editor.held else 0)
        if cells < FEW_CELLS and not self._pending:
            change(editor)
            return
        # A new task drops the one before, so it makes that one's changes too.
        self._pending = [*self._pending, change]
        self._page.runner.set_waiting(True)
        work = partial(_changed, editor.draft(), self._pending)
        self._tasks.call(_("Computing…"), work, editor.adopt)

    def _resume(self) -> None:
        if self._pending and not self._tasks.busy:
            self._pending = []
            self._page.runner.set_waiting(False)

    def erase(self) -> None:
        """Kill the selected cells."""
        self.perform(Editor.erase)

    def rotate(self, quarter_turns: int) -> None:
        """Turn the piece in hand, or else the selection, or else everything."""
        self.perform(partial(Editor.rotate, quarter_turns=quarter_turns))

    def flip(self, axis: str) -> None:
        """Mirror what `rotate` would turn."""
        self.perform(partial(Editor.flip, axis=axis))

    def select_all(self) -> None:
        """Select every live cell."""
        self._editor.select(self._editor.pattern.bounds)

    def set_pen(self, state: int) -> None:
        """Draw in another state."""
        self._editor.pen = state
        self._page.set_tool(Tool.PENCIL, True)

    def next_pen(self) -> None:
        """Draw in the next of the rule's live states."""
        self.set_pen(self._editor.pen % (self._editor.pattern.rule.states - 1) + 1)

    def copy(self, cut: bool = False) -> None:
        """Put the selection, or else the whole pattern, on the clipboard as RLE."""
        before, piece = self._editor.pattern, self._on_the_plane(self._editor.selected)
        selection = self._editor.selection
        if not piece.bounds:
            self._page.notify(_("There is no live cell to copy."))
            return
        piece = replace(piece.moved(-piece.bounds.x, -piece.bounds.y), generation=0)

        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._copied = text, piece
            if cut and self._editor.pattern is before and self._editor.selection == selection:
                self.erase()

        if cut:
            self._page.runner.stop()
        quick = piece.population < FEW_CELLS
        self._tasks.call(_("Copying…"), partial(dumps, piece), copied, quick=quick)

    def paste(self) -> None:
        """Take the clipboard's pattern in hand."""
        text = QApplication.clipboard().text()
        if self._copied and self._copied[0] == text:
            self.stamp(self._copied[1])
        else:
            read = partial(_read_clipboard, text)
            self._tasks.call(_("Reading…"), read, self.stamp, quick=len(text) < _SHORT_TEXT)

    def stamp(self, piece: Pattern) -> None:
        """Take a piece in hand. An empty grid takes its rule, too. A box can only be opened."""
        if piece.dimensions == 3:
            self._page.opening.open(piece)
            return
        rule = self._editor.pattern.rule
        if piece.rule.name != rule.name and not self._editor.pattern.population:
            self._page.worlds.set_rule(piece.rule.on(rule.topology))
            self._page.notify(_("The rule is now {rule}.").format(rule=piece.rule.name))
        elif piece.rule.name != rule.name and piece.cells.top_state < rule.states:
            message = _("This pattern was made for the rule {rule}, and may behave otherwise here.")
            self._page.notify(message.format(rule=piece.rule.name))
        self._editor.hold(piece)
        self._page.canvas.setFocus()

    def ask_and_randomise(self) -> None:
        """Ask how to fill, and fill."""
        if soup := forms.soup(self._page, self.soup):
            self.soup = soup
            self.randomise()

    def randomise(self) -> None:
        """Fill the selection at random; or else start again from a soup on the whole grid."""
        editor, rule = self._editor, self._editor.pattern.rule
        rect = editor.selection or rule.topology.span(_ENDLESS_SOUP)
        work = partial(self.soup.pattern, rect, rule, editor.pen)
        then = self._fill if editor.selection else self._start_from_soup
        self._tasks.call(_("Filling…"), work, then, quick=rect.area < FEW_CELLS)

    def _fill(self, soup: Pattern) -> None:
        self.perform(partial(Editor.fill, piece=soup))

    def _start_from_soup(self, soup: Pattern) -> None:
        self._editor.open(soup)
        if not soup.rule.topology.grid:
            self._page.viewing.fit_pattern()

    def identify(self) -> None:
        """Say what the selection is, taken alone, or else the whole pattern."""
        pattern = self._editor.selected
        if self._editor.selection:
            pattern = self._on_the_plane(pattern)

        def identified(identity: Identity) -> None:
            self._page.about.show_identity(identity)
            self._page.side.reveal(self._page.about)

        self._tasks.follow(_("Identifying…"), partial(identifying, pattern), identified)

    @staticmethod
    def _on_the_plane(pattern: Pattern) -> Pattern:
        return pattern.with_rule(pattern.rule.on(PLANE))


def _changed(draft: Editor, changes: list[Change]) -> Editor:
    for change in changes:
        change(draft)
    measured(draft.pattern)
    return draft


def _read_clipboard(text: str) -> Pattern:
    with blaming(_("The clipboard")):
        return loads(text)
