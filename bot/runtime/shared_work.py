"""Costly results that requests share, kept for the leagues that were last asked about."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from cachetools import LRUCache

T = TypeVar("T")

# These two bound the memory that is held.
LEAGUES_KEPT = 16
_RESULTS_KEPT = 256


@dataclass
class _AwaitedResult:
    lock: threading.Lock = field(default_factory=threading.Lock)
    # Empty until the work has succeeded.
    result: list[object] = field(default_factory=list)


class Results:
    """Results by key, each worked out by whoever asks first while the others wait."""

    def __init__(self) -> None:
        self._slots = LRUCache[Hashable, _AwaitedResult](_RESULTS_KEPT)
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        with self._lock:
            return self._slots.get(key) is not None

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Return a key's result. If its work fails or is cancelled, the next asker tries anew."""
        with self._lock:
            slot = self._slots.setdefault(key, _AwaitedResult())
        with slot.lock:
            if not slot.result:
                slot.result.append(work_out())
            return cast(T, slot.result[0])


@dataclass(frozen=True)
class _Kept:
    revision: tuple[int, ...] = ()
    period: Hashable = None
    results: Results = field(default_factory=Results)


class SharedWork:
    """The results for the latest data of each league that is kept."""

    def __init__(self) -> None:
        # The league that was asked about longest ago comes first.
        self._leagues: dict[int, _Kept] = {}
        self._lock = threading.Lock()

    def keep(self, league: int) -> None:
        """Keep the results of a league that somebody has asked about, in place of the idlest's."""
        with self._lock:
            self._leagues[league] = self._leagues.pop(league, _Kept())
            if len(self._leagues) > LEAGUES_KEPT:
                del self._leagues[next(iter(self._leagues))]

    def is_kept(self, league: int) -> bool:
        """Tell whether a league's results outlive a request, as any do while there is room."""
        return league in self._leagues or len(self._leagues) < LEAGUES_KEPT

    def results(self, league: int, revision: tuple[int, ...], period: Hashable) -> Results:
        """Return the results for a revision of a league's data, in a period of the clock."""
        with self._lock:
            # A round of posts for every league must not push out those that people ask about.
            if not self.is_kept(league):
                return Results()
            kept = self._leagues.get(league) or _Kept()
            if revision < kept.revision:
                return Results()
            if (revision, period) != (kept.revision, kept.period):
                kept = self._leagues[league] = _Kept(revision, period)
            return kept.results
