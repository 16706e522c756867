"""Keeps glibc from holding on to what background work has freed. Elsewhere this does nothing."""

import ctypes
import sys
from functools import cache

_M_ARENA_MAX = -8


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "gnu_get_libc_version") else None


def share_one_heap() -> None:
    """Before any thread starts. Each would get a heap, which stays as large as it ever was."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)
