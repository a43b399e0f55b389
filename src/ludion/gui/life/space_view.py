"""What the Life page shows while its pattern is three-dimensional."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ludion.base.errors import InputError
from ludion.base.words import _
from ludion.gui import dialogs
from ludion.gui.life.space_canvas import SpaceCanvas
from ludion.gui.life.space_controls import SpaceControls
from ludion.gui.life.tasks import Tasks
from ludion.life.editor.editor import Editor
from ludion.life.rules.three_d import Triple
from ludion.life.space.pattern import Pattern3D, rule_3d

_QUICK_BYTES = 1 << 15  # a box of no more is refilled or resized before a bar could be seen


class SpaceView(QWidget):
    """The box and its controls, on the page's own editor: so running, undo and files are shared.

    `opened` carries a built-in pattern that the user asks for.
    """

    opened = Signal(object)

    def __init__(self, editor: Editor, tasks: Tasks, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._editor, self._tasks = editor, tasks
        self.canvas, self.controls = SpaceCanvas(), SpaceControls()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.canvas, 1)
        row.addWidget(self.controls)
        self.controls.display(self.canvas.pattern)
        self.canvas.stroked.connect(self._draw)
        self.canvas.lifted.connect(editor.end_stroke)
        self.controls.slice_changed.connect(self._cut)
        self.controls.rule_chosen.connect(self._set_rule)
        self.controls.box_chosen.connect(self._resize)
        self.controls.fill_asked.connect(self.randomise)
        self.controls.pattern_chosen.connect(self.opened)
        editor.listeners.append(self._follow)
        self._follow()

    @property
    def editing(self) -> bool:
        """Whether the box is cut open at a slice, to draw in."""
        return self.controls.editing.isChecked()

    def set_editing(self, editing: bool) -> None:
        """Cut the box open, or close it."""
        self.controls.editing.setChecked(editing)

    def fit(self) -> None:
        """Show the whole box."""
        self.canvas.fit()

    def zoom(self, factor: float) -> None:
        """Magnify the picture about its middle."""
        self.canvas.zoom(factor, (self.canvas.width() / 2, self.canvas.height() / 2))

    def randomise(self) -> None:
        """Start again from a random fill of the box, at the density shown."""
        pattern, density = self.canvas.pattern, self.controls.density.value() / 100
        self._compute(lambda: pattern.randomised(density), self._editor.open)

    def _follow(self) -> None:
        if isinstance(pattern := self._editor.pattern, Pattern3D):
            self.controls.display(pattern)
            self.canvas.display(pattern, self.controls.slice)

    def _cut(self) -> None:
        if isinstance(pattern := self._editor.pattern, Pattern3D):
            self.canvas.display(pattern, self.controls.slice)

    def _compute(self, work: Callable[[], Pattern3D], then: Callable[[Pattern3D], object]) -> None:
        quick = self.canvas.pattern.cells.bits.size <= _QUICK_BYTES
        self._tasks.call(_("Computing…"), work, then, quick=quick)

    def _draw(self, cells: list[Triple], first: bool) -> None:
        if first:
            self._editor.begin_stroke(cells, erasing=bool(self.canvas.pattern[cells[0]]))
        else:
            self._editor.draw(cells)

    def _set_rule(self, text: str) -> None:
        try:
            rule = rule_3d(text)
        except InputError as error:
            self.controls.complain(str(error))
            return
        if rule != self.canvas.pattern.rule:
            self._editor.transplant(self.canvas.pattern.with_rule(replace(rule, box=None)))
        self._resize(rule.box or self.canvas.pattern.size)

    def _resize(self, size: Triple) -> None:
        pattern = self.canvas.pattern
        question = _("Some cells lie outside a box of this size.")
        if size != pattern.size and (
            pattern.would_fit(size) or dialogs.ask(self, question, _("Crop"))
        ):
            self._compute(lambda: pattern.resized(*size), self._editor.transplant)
        else:
            self.controls.display(pattern, again=True)
