"""Running compiled loops side by side. They let go of Python's lock, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# The Python between the loops runs one thread at a time, so more would gain little.
_THREADS = min(os.cpu_count() or 1, 4)
# The caller can pause or stop the work after so many items.
_AT_A_TIME = 4 * _THREADS


def side_by_side(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Map `work` over the items, in order. Each item that needs chance must bring its own."""
    with ThreadPoolExecutor(_THREADS, "core") as pool:
        for first in range(0, len(items), _AT_A_TIME):
            yield from pool.map(work, items[first : first + _AT_A_TIME])
