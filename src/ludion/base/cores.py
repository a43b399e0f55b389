"""How many threads to use. Parallel work is `nogil` kernels in a thread pool, never `prange`."""

import os

from ludion.base.errors import InputError
from ludion.base.words import _

MAX_THREADS = 1024
# More could only wait their turn, each with a stack and buffers of its own.
_MOST_THREADS_A_CORE = 4


def thread_count(requested: int | None = None) -> int:
    """The threads to use when at most `requested` are wanted; by default, one a core."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    if requested is None:
        return cores
    if not 1 <= requested <= MAX_THREADS:
        message = _("The number of threads must be from 1 to {most}, not {value}.")
        raise InputError(message.format(most=MAX_THREADS, value=requested))
    return min(requested, _MOST_THREADS_A_CORE * cores)
