"""Drafts held away from the platform, and picks recorded by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from analytics.league.draft import Draft, DraftStyle, Pick
from storage.store.database import Store


@dataclass(frozen=True)
class Setup:
    style: DraftStyle
    rounds: int
    reversal_round: int
    order: Mapping[int, int]
    budget: int | None


@dataclass(frozen=True)
class DraftRecord:
    # None where the draft is the platform's, and the picks only stand in for its feed.
    setup: Setup | None = None
    # Tells the real draft from a rehearsal that was called off.
    started: datetime | None = None
    # In the order in which they were recorded.
    picks: tuple[Pick, ...] = ()
    # Where the rules had put the keepers at the latest of those picks: for the league's history.
    keepers: tuple[Pick, ...] = ()

    def ahead_of(self, draft: Draft) -> tuple[Pick, ...]:
        """The picks that the platform has not overruled, by their number or by their player."""
        numbers = {pick.number for pick in draft.picks}
        players = {pick.player for pick in draft.picks if pick.player}
        return tuple(p for p in self.picks if p.number not in numbers and p.player not in players)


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
