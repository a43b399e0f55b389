"""Makes the user's changes to the pattern in order, behind the page when they are slow."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ludion.base.errors import InputError
from ludion.gui.life.runner import Runner
from ludion.gui.life.tasks import Errand, measured
from ludion.life.editor.editor import Change, Editor, Stroke


class Changes(QObject):
    """Changes are made on a draft of the editor, and a run waits for those that take time.

    `refused(reason)` comes for a change that can't be made; those around it still are.
    """

    refused = Signal(str)

    def __init__(self, editor: Editor, runner: Runner, errand: Errand) -> None:
        super().__init__(errand)
        self._editor, self._runner, self._errand = editor, runner, errand
        self._queue: list[Change] = []
        errand.dropped.connect(self._give_up)
        errand.failed.connect(self._give_up)

    def perform(self, change: Change) -> None:
        """Make a change, after those that are waiting."""
        last = self._queue[-1] if self._queue else None
        if isinstance(change, Stroke) and isinstance(last, Stroke):
            # Each costs a copy of the pattern, however few cells it draws.
            self._queue[-1] = Stroke([*last.cells, *change.cells])
        else:
            self._queue.append(change)
        if not self._errand.busy:
            self._start()

    def cancel(self) -> bool:
        """Drop the changes that are still to be made; return whether there were any."""
        busy = self._errand.busy
        self._errand.cancel()
        return busy

    def _start(self) -> None:
        changes, self._queue, draft = self._queue, [], self._editor.draft()
        self._errand.call(partial(_make, changes, draft), partial(self._adopt, draft))
        self._runner.set_waiting(self._errand.busy)

    def _adopt(self, draft: Editor, refusals: list[str]) -> None:
        for reason in refusals:
            self.refused.emit(reason)
        if not self._editor.adopt(draft):
            self._give_up()
        elif self._queue:
            self._start()
        else:
            self._runner.set_waiting(False)

    def _give_up(self) -> None:
        self._queue = []
        self._editor.end_stroke()
        self._runner.set_waiting(False)


def _make(changes: list[Change], draft: Editor) -> list[str]:
    refusals = []
    for change in changes:
        try:
            change(draft)
        except InputError as error:
            refusals.append(str(error))
    for pattern in filter(None, (draft.pattern, draft.held)):
        measured(pattern)
    return refusals
