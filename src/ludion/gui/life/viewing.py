"""The commands that change what is seen, and nothing else."""

from ludion.gui.life import forms
from ludion.gui.life.appearance import Appearance
from ludion.gui.life.canvas import GridCanvas
from ludion.life.editor.editor import Editor


class Viewing:
    """Moves the canvas's camera, and recolours its cells."""

    def __init__(self, editor: Editor, canvas: GridCanvas, appearance: Appearance) -> None:
        self._editor, self._canvas, self._appearance = editor, canvas, appearance
        self._framing = canvas.framing

    def zoom(self, factor: float) -> None:
        """Magnify about the pointer, or if it is elsewhere about the middle."""
        self._canvas.zoom(factor, self._canvas.pointer.at or self._framing.middle)

    def fit_pattern(self) -> None:
        """Show every live cell."""
        if bounds := self._editor.pattern.bounds:
            self._framing.fit(bounds)
            self._canvas.refresh()
        else:
            self.fit_world()

    def fit_world(self) -> None:
        """Show the whole grid, or if it is endless the whole pattern."""
        self._framing.fit_world(self._editor.pattern)
        self._canvas.refresh()

    def come_back(self) -> None:
        """On the unbounded plane, return from too far out to draw."""
        pattern = self._editor.pattern
        if (
            pattern.dimensions == 2
            and pattern.rule.topology.is_plane
            and self._framing.camera.scale < 1
        ):
            self.fit_world()

    def set_auto_fit(self, on: bool) -> None:
        """Keep the whole pattern in sight, or cease to."""
        self._framing.auto_fit = on
        self._canvas.refresh()

    def ask_place(self) -> None:
        """Ask for a cell, and put it in the middle."""
        if cell := forms.place(self._canvas):
            self._framing.look_at(cell)
            self._canvas.refresh()

    def ask_cell_size(self) -> None:
        """Ask for the size of a cell, and zoom to it."""
        if size := forms.cell_size(self._canvas, max(1, round(self._framing.camera.scale))):
            self._framing.set_scale(size)
            self._canvas.refresh()

    def ask_colour(self) -> None:
        """Ask for the colour of the state that the pencil draws."""
        rule, state = self._editor.pattern.rule, self._editor.pen
        if colour := forms.colour(self._canvas, self._appearance.look(rule).palette.states[state]):
            self._appearance.set_colour(rule, state, colour)
