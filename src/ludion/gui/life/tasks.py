"""The page's long jobs other than advancing: reading, filling, identifying, exporting."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from ludion.gui.worker import Worker
from ludion.life.pattern import Pattern

Result = TypeVar("Result")

# Work on fewer cells than this is over before a progress bar could be seen.
FEW_CELLS = 50_000


def measured(pattern: Pattern) -> Pattern:
    """The pattern, once it has found the facts that are slow to find and that it then keeps."""
    _facts = pattern.population, pattern.bounds, pattern.cells.top_state
    return pattern


class Tasks(QObject):
    """One job at a time, with a `label` and a `progress` (None if unknown) for the status bar."""

    changed = Signal()
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.label = ""
        self.progress: float | None = None
        self._worker = Worker(self)
        self._worker.busy_changed.connect(self.changed)

    @property
    def busy(self) -> bool:
        """Whether a job is under way."""
        return self._worker.busy

    def call(
        self,
        label: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        *,
        quick: bool = False,
    ) -> None:
        """Give `then` the result of `work`, which runs on the worker unless it is `quick`."""
        if quick:
            then(work())
        else:
            self.follow(label, lambda: [work()], then)

    def follow(
        self, label: str, work: Callable[[], Iterable[Any]], then: Callable[[Any], object]
    ) -> None:
        """Iterate over `work()`, whose floats are shares done, and give `then` its last item."""
        self.label, self.progress = label, None
        last: list[Any] = [None]

        def note(item: Any) -> None:
            last[0] = item
            if isinstance(item, float):
                self.progress = item
                self.changed.emit()

        def conclude() -> None:
            try:
                then(last[0])
            except Exception as error:
                self.failed.emit(error)

        self._worker.start(lambda _stop: work(), note, conclude, self.failed.emit, latest_only=True)
        self.changed.emit()

    def cancel(self) -> None:
        """Drop the job."""
        self._worker.cancel()
