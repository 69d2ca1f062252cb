"""Keeping long-lived processes small and quick. Only glibc has the C calls; elsewhere they are left out."""

import ctypes
import gc
import time

_LIBC = ctypes.CDLL(None)
M_ARENA_MAX = -8
SECONDS_BETWEEN_SWEEPS = 0.7  # of the processor, in which requests leave some 30 MB


def tune() -> None:
    gc.set_threshold(50_000)  # reading and matching make many small objects, and few of them are garbage
    # By default each thread has a heap of its own, which stays as large as its largest task made it.
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.mallopt(M_ARENA_MAX, 2)


def give_back() -> None:
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


class Sweeper:
    """A request leaves its page and report in reference cycles: megabytes, in too few objects for Python to notice."""

    def __init__(self) -> None:
        self._swept_at = time.process_time()

    def sweep_if_due(self) -> None:
        """Call it before a request. Afterwards the response is still in use, and would be promoted out of reach."""
        if time.process_time() - self._swept_at > SECONDS_BETWEEN_SWEEPS:
            self._swept_at = time.process_time()
            gc.collect(generation=1)
            give_back()
