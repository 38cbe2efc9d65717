"""What the platform got wrong or never heard about a finished draft, laid over it as it is read."""

from dataclasses import replace

from pydantic import TypeAdapter

from analytics.league.draft import Draft, Pick
from analytics.league.history import Season
from storage.store.database import Store
from storage.store.draft_records import find_record
from storage.store.keepers import declarations

_PICK = TypeAdapter(Pick)


def save_mark(store: Store, league: int, draft: Draft, listed: Pick, marked: Pick) -> None:
    """A mark is replaced but never removed, since a sync may store the season as it was read."""
    bodies = (_PICK.dump_json(pick).decode() for pick in (listed, marked))
    with store.writing() as db:
        db.execute(
            "INSERT INTO keeper_marks VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET marked = excluded.marked",
            (league, draft.id, listed.number, *bodies),
        )
        db.execute("UPDATE leagues SET revision = revision + 1 WHERE id = ?", [league])


def as_listed(store: Store, league: int, draft: Draft, pick: Pick) -> Pick:
    """The pick as it was before any mark."""
    return _marks(store, league, draft, "listed").get(pick.number, pick)


def with_marks(store: Store, league: int, season: Season) -> Season:
    drafts = tuple(
        _marked(store, league, draft) if draft.status == "complete" else draft
        for draft in season.drafts
    )
    return season if drafts == season.drafts else replace(season, drafts=drafts)


def _marked(store: Store, league: int, draft: Draft) -> Draft:
    declared = declarations(store, league, draft.season)
    record = find_record(store, league, draft)
    # An offline draft is often closed on the platform without its picks.
    by_hand = (*record.keepers, *record.picks) if record and not draft.picks else ()
    picks = {
        p.number: replace(p, keeper=True) if p.player in declared.get(p.team or 0, ()) else p
        for p in (*draft.picks, *by_hand)
    }
    picks |= _marks(store, league, draft, "marked")
    return replace(draft, picks=tuple(picks[number] for number in sorted(picks)))


def _marks(store: Store, league: int, draft: Draft, column: str) -> dict[int, Pick]:
    query = f"SELECT number, {column} FROM keeper_marks WHERE league = ? AND draft = ?"
    rows = store.db.execute(query, (league, draft.id)).fetchall()
    return {number: _PICK.validate_json(body) for number, body in rows}
