"""When and where each league wants each kind of post."""

import datetime as dt
from dataclasses import dataclass

from pydantic import TypeAdapter

from storage.store.database import Store


@dataclass(frozen=True)
class Schedule:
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
    store.db.table("schedules").insert(_ROW.dump_python(schedule, mode="json"), replace=True)


def find_schedule(store: Store, league: int, kind: str) -> Schedule | None:
    rows = store.db.query("SELECT * FROM schedules WHERE league = ? AND kind = ?", [league, kind])
    return next(map(_ROW.validate_python, list(rows)), None)


def schedules_of(store: Store, league: int) -> list[Schedule]:
    rows = store.db.query("SELECT * FROM schedules WHERE league = ?", [league])
    return [_ROW.validate_python(row) for row in rows]


def enabled_schedules(store: Store) -> list[Schedule]:
    rows = store.db.query("SELECT * FROM schedules WHERE enabled AND channel IS NOT NULL")
    return [_ROW.validate_python(row) for row in rows]


def settle(store: Store, league: int, kind: str, until: dt.datetime) -> None:
    with store.writing() as db:
        schedule = find_schedule(store, league, kind)
        if schedule and schedule.settled_until < until:
            db.table("schedules").update((league, kind), {"settled_until": until.isoformat()})
