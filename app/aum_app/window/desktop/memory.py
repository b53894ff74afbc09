"""Keep glibc from holding on to memory that the window has finished with."""

import ctypes
import sys

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
_LARGE_BYTES = 128 * 1024


def be_frugal() -> None:
    """Call before any thread starts. Otherwise each worker keeps all that it has ever needed."""
    if sys.platform == "linux":
        library = ctypes.CDLL(None)
        library.mallopt(_ARENA_MAX, 1)
        library.mallopt(_MMAP_THRESHOLD, _LARGE_BYTES)
