"""Settings of the whole process that keep `serve` quick and small. An extension changes none."""

import ctypes
import gc
import platform
import sys

# After each read of a socket or the store, a thread waits this long for every busy one to yield.
# At Python's usual 5 ms, that adds up to more than a suggestion may take.
_TURN_SECONDS = 0.0005
# New objects, then collections of the young, then of the middle-aged. A command makes so many
# objects that at Python's own settings full collections come seconds apart, and delay suggestions.
_COLLECT_AFTER = (5000, 5, 50)
_M_ARENA_MAX = -8
_M_MMAP_THRESHOLD = -3
_M_TRIM_THRESHOLD = -1


def tune_process() -> None:
    """Set the thread switch interval, the garbage collector and glibc's allocator for a bot."""
    sys.setswitchinterval(_TURN_SECONDS)
    gc.set_threshold(*_COLLECT_AFTER)
    # Left alone, glibc keeps a heap for each thread, and holds on to freed arrays in each. But
    # arrays of a few megabytes come and go by the hundred, and fresh pages for each are slow.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**22)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**24)


def freeze_loaded_objects() -> None:
    """Exempt all that is loaded from garbage collection, which stops every thread to look at it."""
    gc.collect()
    gc.freeze()
