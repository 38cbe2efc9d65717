"""When each league was last synced in full, and what has been failing for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import TypeAdapter

from storage.store.database import Store
from storage.store.times import time_text

# "passing" may end by itself. "lasting" takes a person, and so does "gone", a deleted season.
Cause = Literal["passing", "lasting", "gone"]

# Besides these tasks, writing each kind of post is one, under the name of the kind.
SEASON, RENEWAL, FEEDS, SENDING = "season", "renewal", "feeds", "sending"
# A full sync, and a quick refresh, whose reply failed its checks.
ODD_SYNC, ODD_REFRESH = "odd sync", "odd refresh"


@dataclass(frozen=True)
class Failure:
    """A background task that keeps failing for a league."""

    league: int
    task: str
    cause: Cause
    # The cause and the fix, in words for the commissioner.
    reason: str
    # The first and the latest try that failed, with no success between them.
    since: datetime
    latest: datetime


_ROW = TypeAdapter(Failure)


def note_failure(
    store: Store, league: int, task: str, cause: Cause, reason: str, now: datetime
) -> None:
    """Record that a task has failed, or failed again, unless the league has been disconnected."""
    store.db.execute(
        "INSERT INTO failures SELECT id, ?, ?, ?, ?, ? FROM leagues WHERE id = ?"
        " ON CONFLICT DO UPDATE"
        " SET cause = excluded.cause, reason = excluded.reason, latest = excluded.latest",
        (task, cause, reason, time_text(now), time_text(now), league),
    )


def clear_failure(store: Store, league: int, task: str) -> None:
    """Record that a task has worked."""
    store.db.table("failures").delete_where("league = ? AND task = ?", (league, task))


def failures_of(store: Store, league: int) -> dict[str, Failure]:
    """Return what is failing for a league, by task."""
    rows = store.db.table("failures").rows_where("league = ?", [league], order_by="task")
    return {row["task"]: _ROW.validate_python(row) for row in rows}


def odd_reply(failures: Mapping[str, Failure]) -> Failure | None:
    """Pick from a league's failures the one that says why its replies are being refused."""
    return failures.get(ODD_SYNC) or failures.get(ODD_REFRESH)


def failing_leagues(store: Store) -> set[int]:
    """Return the ids of the leagues for which anything is failing."""
    return {league for (league,) in store.db.execute("SELECT league FROM failures")}


def note_full_sync(store: Store, league: int, now: datetime) -> None:
    """Record that every week of a league, and the NFL's data for it, has been brought in."""
    query = "REPLACE INTO full_syncs SELECT id, ? FROM leagues WHERE id = ?"
    store.db.execute(query, (time_text(now), league))


def last_full_sync(store: Store, league: int) -> datetime | None:
    """Return when a league was last synced in full, which a quick refresh does not count as."""
    row = store.db.execute("SELECT at FROM full_syncs WHERE league = ?", [league]).fetchone()
    return datetime.fromisoformat(row[0]) if row else None
