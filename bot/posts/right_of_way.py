"""People come before posts. Python runs one thread at a time, so a post has to step aside."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# While people never stop asking, posts take turns of this length with them, and so still go out.
_TURN_SECONDS = 2.0


class RightOfWay:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._askers = 0
        self._posts_go_until = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        """While somebody waits for an answer."""
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self) -> None:
        """Called between the steps of work that nobody is waiting for."""
        with self._changed:
            if not self._changed.wait_for(self._is_clear, _TURN_SECONDS):
                self._posts_go_until = time.monotonic() + _TURN_SECONDS
                self._changed.notify_all()

    def _is_clear(self) -> bool:
        return not self._askers or time.monotonic() < self._posts_go_until

    def _count(self, change: int) -> None:
        with self._changed:
            self._askers += change
            self._changed.notify_all()
