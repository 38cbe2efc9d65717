"""Working a thing out once for each revision of a league's data, for all who ask."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import UTC
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from analytics.season.week import clock_period
from bot.runtime.shared_work import Results
from bot.snapshot.keepers import keeper_deadline
from bot.snapshot.view import Snapshot, Usage
from storage.store.nfl import NflStore

T = TypeVar("T")
P = ParamSpec("P")


def once_per_revision(
    work_out: Callable[Concatenate[Snapshot, P], T],
) -> Callable[Concatenate[Snapshot, P], T]:
    """Share a function's results, by its hashable arguments, until the league's data changes.

    It sees no team's secrets, and may read only the tables that `storage.store.revisions` counts.
    Threads share what it returns, which must not be changed or hold words meant for one viewer.
    """

    @wraps(work_out)
    def shared(snapshot: Snapshot, /, *arguments: P.args, **named: P.kwargs) -> T:
        results = shared_results(snapshot)

        def for_everybody() -> tuple[T, Usage]:
            used = Usage()
            nfl = snapshot.nfl.noting_in(used.own_projections)
            public = replace(snapshot.public(), nfl=nfl, used=used)
            public.parts[shared_results] = results
            # An asker may be waiting for this very result.
            with snapshot.app.askers.without_pauses():
                return work_out(public, *arguments, **named), used

        result, used = results.get((work_out, arguments, *named.items()), for_everybody)
        snapshot.used.add(used)
        return result

    return shared


def shared_results(snapshot: Snapshot) -> Results:
    """Find the results that a snapshot shares with others. One that was altered shares none."""
    found = snapshot.parts.get(shared_results)
    if not isinstance(found, Results):
        found = Results()
        if snapshot.league is snapshot.stored_league and not snapshot.is_rewound:
            found = snapshot.app.shared.results(
                snapshot.entry.id, snapshot.revision, _period(snapshot)
            )
        snapshot.parts[shared_results] = found
    return found


def _period(snapshot: Snapshot) -> Hashable:
    """Name the stretch of time around a snapshot in which the clock changes no answer."""
    season, now, fetched = snapshot.league.current, snapshot.now, snapshot.entry.synced_at
    nfl = NflStore(snapshot.store, snapshot.league.world)
    games = nfl.games(season.year) + nfl.games(season.year + 1)
    deadlines = (season.rules.trade_deadline, keeper_deadline(snapshot))
    return (
        now.astimezone(UTC).date(),
        tuple((now >= at, now > at) for at in deadlines if at),
        # The demo's clock stands still at its sync.
        fetched if snapshot.league.world == "demo" else clock_period(games, now, fetched),
    )
