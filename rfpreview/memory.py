"""Keeping long-lived processes small. Only glibc has these calls; elsewhere they do nothing."""

import ctypes

_LIBC = ctypes.CDLL(None)
M_ARENA_MAX = -8


def share_between_threads() -> None:
    """By default each thread has a heap of its own, which stays as large as its largest task made it."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.mallopt(M_ARENA_MAX, 2)


def give_back() -> None:
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
