"""A copy of the unsaved match, kept after each shot in case of a crash."""

import secrets
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from ludion.base.folders import data_folder
from ludion.billiards.match import Match
from ludion.billiards.record import save_match

_PREFIX = "billiards-autosave-"


def _lock_of(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    # However old it is, a lock holds for as long as its process lives.
    lock.setStaleLockTime(0)
    return lock


class Autosave:
    """Each window has a file of its own, and locks it: a file that nobody holds was abandoned."""

    def __init__(self) -> None:
        self.file = data_folder() / f"{_PREFIX}{secrets.token_hex(4)}.json"
        self._lock = _lock_of(self.file)

    def write(self, match: Match) -> None:
        """Keep the match."""
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        save_match(self.file, match)

    def discard(self) -> None:
        """Remove the copy, as the match is saved or given up."""
        with suppress(OSError):
            self.file.unlink()
        self._lock.unlock()

    def abandoned(self) -> Path | None:
        """The newest copy that a crashed window left."""
        with suppress(OSError):
            files = self.file.parent.glob(f"{_PREFIX}*.json")
            for file in sorted(files, key=lambda file: file.stat().st_mtime, reverse=True):
                lock = _lock_of(file)
                if file != self.file and lock.tryLock(0):
                    lock.unlock()
                    return file
        return None
