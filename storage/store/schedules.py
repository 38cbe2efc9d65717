"""When and where each league wants each kind of post."""

import datetime as dt
from dataclasses import dataclass

from pydantic import TypeAdapter

from storage.store.database import Store
from storage.store.times import as_row, time_text


@dataclass(frozen=True)
class Schedule:
    """When and where one league wants one kind of post."""

    league: int
    kind: str
    enabled: bool
    # Monday is 0. The day and the time are those of the zone, and unused for events.
    day: int
    time: dt.time
    zone: str
    channel: str | None
    channel_name: str | None
    # Nothing that fell due up to this moment is still owed.
    settled_until: dt.datetime
    # A topic that was there before the post was switched on, where events have no time.
    old_news: str | None = None
    # The admin who last changed it, and who hears when its channel closes.
    set_by: str | None = None


_ROW = TypeAdapter(Schedule)


def save_schedule(store: Store, schedule: Schedule) -> None:
    """Store a schedule, in place of the league's earlier one of that kind."""
    store.db.table("schedules").insert(as_row(schedule), replace=True)


def find_schedule(store: Store, league: int, kind: str) -> Schedule | None:
    """Find a league's schedule for a kind of post."""
    return next(iter(_schedules(store, "league = ? AND kind = ?", league, kind)), None)


def schedules_of(store: Store, league: int) -> list[Schedule]:
    """List a league's stored schedules."""
    return _schedules(store, "league = ?", league)


def enabled_schedules(store: Store) -> list[Schedule]:
    """List the schedules of all leagues that are switched on and have a channel."""
    return _schedules(store, "enabled AND channel IS NOT NULL")


def settle(store: Store, league: int, kind: str, until: dt.datetime) -> None:
    """Record that no post of a kind that fell due up to `until` is still owed."""
    store.db.execute(
        "UPDATE schedules SET settled_until = max(settled_until, ?) WHERE league = ? AND kind = ?",
        (time_text(until), league, kind),
    )


def _schedules(store: Store, where: str, *values: object) -> list[Schedule]:
    rows = store.db.table("schedules").rows_where(where, values)
    return [_ROW.validate_python(row) for row in rows]
