"""Python runs one thread at a time and knows no priorities, so less urgent work steps aside."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# If urgent work never lets up, the rest takes turns of this length with it, and so still ends.
_TURN_SECONDS = 2.0


class RightOfWay:
    """Pauses background work while people wait for answers."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._askers = 0
        self._others_go_until = 0.0
        self._turn_at = math.inf
        # None while the other work is paused.
        self._resumed_at: float | None = 0.0
        self._may_pause = ContextVar("may pause", default=True)

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Hold the right of way while somebody waits for an answer."""
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    @contextmanager
    def without_pauses(self) -> Iterator[None]:
        """Keep this thread going, for work that those with the right of way may be waiting for."""
        before = self._may_pause.set(False)
        try:
            yield
        finally:
            self._may_pause.reset(before)

    def give_way(self) -> None:
        """Pause background work, between its steps, until nobody waits or it has earned a turn."""
        with self._changed:
            if self._is_clear() or not self._may_pause.get():
                return
            now = time.monotonic()
            if self._resumed_at is not None:
                # Pauses add up, less the time between them, or brief gaps would never earn a turn.
                left, ran = self._turn_at - self._resumed_at, now - self._resumed_at
                self._turn_at, self._resumed_at = now + min(left + ran, _TURN_SECONDS), None
            if not self._changed.wait_for(self._is_clear, self._turn_at - now):
                self._others_go_until = time.monotonic() + _TURN_SECONDS
                self._changed.notify_all()
            self._resumed_at = time.monotonic()

    def _is_clear(self) -> bool:
        return not self._askers or time.monotonic() < self._others_go_until

    def _count(self, change: int) -> None:
        with self._changed:
            self._askers += change
            self._changed.notify_all()
