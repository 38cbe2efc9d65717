"""Drafts held away from the platform, and picks recorded by hand."""

from dataclasses import replace

from pydantic import TypeAdapter

from analytics.league.draft import Draft
from analytics.league.draft_record import DraftRecord
from storage.store.database import Store

_RECORD = TypeAdapter(DraftRecord)
_THIS_DRAFT = "league = ? AND year = ? AND draft IN (?, '')"


def find_record(store: Store, league: int, draft: Draft) -> DraftRecord | None:
    """Find a draft's record, even one begun before the platform had the draft."""
    query = f"SELECT body FROM draft_records WHERE {_THIS_DRAFT} ORDER BY draft DESC"
    rows = store.db.execute(query, (league, draft.season, draft.id)).fetchall()
    return _RECORD.validate_json(rows[0][0]) if rows else None


def save_record(store: Store, league: int, draft: Draft, record: DraftRecord) -> None:
    """Store a draft's record without the picks that the platform has overruled.

    An empty record is deleted.
    """
    key, record = (league, draft.season, draft.id), replace(record, picks=record.ahead_of(draft))
    with store.writing() as db:
        db.table("draft_records").delete_where(_THIS_DRAFT, key)
        if record.setup or record.picks:
            body = _RECORD.dump_json(record).decode()
            db.execute("INSERT INTO draft_records VALUES (?, ?, ?, ?)", (*key, body))


def recorded_years(store: Store) -> set[tuple[int, int]]:
    """Return the league and year of every draft record."""
    return set(store.db.execute("SELECT league, year FROM draft_records").fetchall())
