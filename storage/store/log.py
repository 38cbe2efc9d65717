"""Who changed what in a league. Every admin reads it, so it holds nothing private."""

from dataclasses import dataclass
from datetime import datetime

from storage.store.database import Store


@dataclass(frozen=True)
class Change:
    at: datetime
    who: str
    what: str


def record(store: Store, league: int, change: Change) -> None:
    store.db.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?)",
        (league, change.at.isoformat(), change.who, change.what),
    )


def changes(store: Store, league: int, most: int = -1) -> list[Change]:
    """Newest first."""
    rows = store.db.execute(
        "SELECT at, who, what FROM log WHERE league = ? ORDER BY rowid DESC LIMIT ?", (league, most)
    )
    return [Change(datetime.fromisoformat(at), who, what) for at, who, what in rows]
