"""Who changed what in a league. Every admin reads it, so it holds nothing private."""

from dataclasses import dataclass
from datetime import datetime

from storage.store.database import Store
from storage.store.times import as_row


@dataclass(frozen=True)
class LogEntry:
    """One line of a league's log."""

    at: datetime
    who: str
    what: str


def record(store: Store, league: int, change: LogEntry) -> None:
    """Add a change to a league's log."""
    store.db.table("log").insert(as_row(change, league=league))


def changes(store: Store, league: int, most: int = -1) -> list[LogEntry]:
    """List a league's logged changes, newest first: all of them, or the latest `most`."""
    rows = store.db.table("log").rows_where("league = ?", [league], "rowid DESC", limit=most)
    return [LogEntry(datetime.fromisoformat(row["at"]), row["who"], row["what"]) for row in rows]
