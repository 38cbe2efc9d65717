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
    """Store an admin's correction of a pick.

    One is never removed, since a season may be stored as it was read.
    """
    bodies = (_PICK.dump_json(pick).decode() for pick in (listed, marked))
    with store.writing() as db:
        db.execute(
            "INSERT INTO keeper_marks VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET listed = excluded.listed, marked = excluded.marked",
            (league, draft.id, listed.number, *bodies),
        )
        db.execute("UPDATE leagues SET revision = revision + 1 WHERE id = ?", [league])


def as_listed(store: Store, league: int, draft: Draft, pick: Pick) -> Pick:
    """Return a pick as it was before any admin corrected it."""
    listed, marked = _marks(store, league, draft).get(pick.number, (pick, pick))
    return listed if pick.player == marked.player else pick


def with_marks(store: Store, league: int, season: Season) -> Season:
    """Lay declared keepers, picks recorded by hand and corrections over a season's drafts.

    The view `picks` must agree with this.
    """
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
    for number, (listed, marked) in _marks(store, league, draft).items():
        taken = picks[number].player if number in picks else None
        # In a draft that was reset and held again, that pick is somebody else.
        if taken in (listed.player, marked.player):
            picks[number] = marked
    return replace(draft, picks=tuple(picks[number] for number in sorted(picks)))


def _marks(store: Store, league: int, draft: Draft) -> dict[int, tuple[Pick, Pick]]:
    query = "SELECT number, listed, marked FROM keeper_marks WHERE league = ? AND draft = ?"
    rows = store.db.execute(query, (league, draft.id)).fetchall()
    return {n: (_PICK.validate_json(was), _PICK.validate_json(now)) for n, was, now in rows}
