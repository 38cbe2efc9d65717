"""Python runs one thread at a time and knows no priorities, so less urgent work steps aside."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# If urgent work never lets up, the rest takes turns of this length with it, and so still ends.
_TURN_SECONDS = 2.0


class RightOfWay:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._askers = 0
        self._others_go_until = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        """While somebody waits for an answer."""
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self) -> None:
        """Called between the steps of the less urgent work."""
        with self._changed:
            if not self._changed.wait_for(self._is_clear, _TURN_SECONDS):
                self._others_go_until = time.monotonic() + _TURN_SECONDS
                self._changed.notify_all()

    def _is_clear(self) -> bool:
        return not self._askers or time.monotonic() < self._others_go_until

    def _count(self, change: int) -> None:
        with self._changed:
            self._askers += change
            self._changed.notify_all()
