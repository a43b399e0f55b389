"""Noticing that a finite world has come back to an earlier state."""

import numpy as np

from ludion.base.arrays import Array

# Even, for rules that alternate, and a multiple of most small periods.
CHECK_INTERVAL = 240


class CycleFinder:
    """Brent's method: compare with one kept state, which is replaced at ever longer intervals.

    States are compared whole, so a cycle is never a guess. They are only looked at every
    `CHECK_INTERVAL` generations, so `period` is a multiple of the true one.
    """

    def __init__(self) -> None:
        self.period: int | None = None
        self._kept: Array | None = None
        self._since_kept = 0
        self._patience = CHECK_INTERVAL

    @property
    def until_check(self) -> int:
        """The most generations that may pass before the next call of `passed`."""
        return CHECK_INTERVAL - self._since_kept % CHECK_INTERVAL

    def skippable(self, steps: int) -> int:
        """How many of `steps` generations are whole cycles, which change nothing."""
        return steps - steps % self.period if self.period else 0

    def passed(self, generations: int) -> bool:
        """Count generations gone by, and say whether it is time to call `check`."""
        self._since_kept += generations
        return self.period is None and self._since_kept % CHECK_INTERVAL == 0

    def check(self, state: Array) -> None:
        """Look at the present state, which is copied if it is to be kept."""
        if self._kept is not None and np.array_equal(state, self._kept):
            self.period, self._kept = self._since_kept, None
        elif self._since_kept >= self._patience:
            self._kept = state.copy()
            self._since_kept = 0
            self._patience *= 2
