"""Fit the allocator and the collector to the work."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_OBJECTS_BETWEEN_SEARCHES = 100_000


def share_one_heap(*, largest_mb: int, spare_mb: int) -> None:
    """Or glibc gives each thread its own, and the gaps in them add up. For a program's start.

    Larger arrays go back to the system as they are freed, and so does more spare room.
    """
    if sys.platform == "linux":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, largest_mb << 20)
        set_option(_M_TRIM_THRESHOLD, spare_mb << 20)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Bulk work makes very many objects and few cycles. To search them takes a twelfth of it."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    try:
        yield
    finally:
        # Another thread's work may have raised it already, and will lower it.
        if usual[0] != _OBJECTS_BETWEEN_SEARCHES:
            gc.set_threshold(*usual)
