"""The commands that move through time."""

from PySide6.QtWidgets import QWidget

from ludion.base.words import _
from ludion.gui.life import forms
from ludion.gui.life.changes import Changes
from ludion.gui.life.runner import Runner
from ludion.life.editor.editor import Editor

_PROPOSED_COUNT = "1000"


class Pacing:
    """Those that go back stop the run first, or it would carry on from under them."""

    def __init__(self, parent: QWidget, editor: Editor, runner: Runner, changes: Changes) -> None:
        self._parent, self._editor, self._runner, self._changes = parent, editor, runner, changes

    def toggle(self) -> None:
        """Start or stop the run."""
        self._runner.set_running(not self._runner.running)

    def step(self) -> None:
        """Advance by as much as one step of a run."""
        self._runner.advance(self._runner.pace.step)

    def faster(self) -> None:
        """Speed the run up."""
        self._runner.set_pace(self._runner.pace.faster())

    def slower(self) -> None:
        """Slow the run down."""
        self._runner.set_pace(self._runner.pace.slower())

    def scale_step(self, doublings: int) -> None:
        """Double the step, or with -1 halve it."""
        pace = self._runner.pace
        self._runner.set_pace(pace.with_exponent(pace.exponent + doublings))

    def ask_count(self) -> None:
        """Ask for a number of generations, and compute them."""
        title = _("Compute n generations")
        if count := forms.generations(self._parent, title, _("Generations"), _PROPOSED_COUNT):
            self._runner.stop()
            self._runner.advance(count)

    def ask_generation(self) -> None:
        """Ask for a generation, earlier or later, and go there."""
        generation = forms.generations(self._parent, _("Go to generation"), _("Generation"), "")
        if generation is not None:
            self._runner.go_to(generation)

    def reset(self) -> None:
        """Go back to the start."""
        self._runner.stop()
        self._editor.reset()

    def undo(self) -> None:
        """Take back the last edit or run, even one that is still being made."""
        self._runner.stop()
        if not self._changes.cancel():
            self._editor.undo()

    def redo(self) -> None:
        """Do again what was undone."""
        self._runner.stop()
        self._editor.redo()
