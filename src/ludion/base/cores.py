"""How many threads to use. Parallel work is `nogil` kernels in a thread pool, never `prange`."""

import os

from ludion.base.errors import InputError
from ludion.base.words import _

MAX_THREADS = 1024


def thread_count(requested: int | None = None) -> int:
    """Return `requested` once checked, or by default the number of cores open to us."""
    if requested is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not 1 <= requested <= MAX_THREADS:
        message = _("The number of threads must be from 1 to {most}, not {value}.")
        raise InputError(message.format(most=MAX_THREADS, value=requested))
    return requested
