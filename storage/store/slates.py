"""Salary files that a server shares, and projections that only their uploader sees.

A slate holds no entries, so none can be stored.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter

from analytics.dfs.slate import Projection, Slate
from analytics.seeds import fingerprint
from storage.store.database import Store

MOST_PER_SERVER = 24
# A slate that has locked is no longer offered, but its contests' standings are still to come.
KEPT_FOR_RESULTS = timedelta(days=14)

# A member's own figures. Projected ownership is kept as projections whose points are percentages.
Figures = Literal["projections", "ownership"]

_SLATE = TypeAdapter(Slate)
_PROJECTIONS = TypeAdapter(tuple[Projection, ...])


@dataclass(frozen=True)
class SlateEntry:
    id: int
    label: str
    is_demo: bool


def remember_slate(
    store: Store, server: str, slate: Slate, label: str, now: datetime, until: datetime | None
) -> SlateEntry:
    """A newer file of the same slate replaces the older, and members' projections stay.

    A copy that somebody has edited replaces nothing: its figures are that member's own.
    """
    teams = sorted({player.team for player in slate.players})
    # A site adds players late, with higher ids.
    first_id = min((len(player.id), player.id) for player in slate.players)
    key = "demo" if slate.world == "demo" else fingerprint(slate.kind, teams, first_id)
    body = _SLATE.dump_json(slate, exclude_defaults=True)
    with store.writing() as db:
        forget_old(store, now)
        for entry in latest_slates(store, server) if until else ():
            if (shared := load_slate(store, entry)) and _is_edit_of(slate, shared):
                return entry
        [(slate_id,)] = db.execute(
            "INSERT INTO slates (server, key, label, uploaded_at, kept_until, body)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server, key) DO UPDATE SET"
            " label = excluded.label, uploaded_at = excluded.uploaded_at,"
            " kept_until = excluded.kept_until, body = excluded.body RETURNING id",
            (server, key, label, now.timestamp(), until and until.timestamp(), body),
        ).fetchall()
        db.execute(
            "DELETE FROM slates WHERE id IN (SELECT id FROM slates WHERE server = ?"
            " AND kept_until IS NOT NULL"
            " ORDER BY kept_until > ? DESC, uploaded_at DESC, id DESC LIMIT -1 OFFSET ?)",
            (server, now.timestamp(), MOST_PER_SERVER),
        )
    return SlateEntry(slate_id, label, until is None)


def _is_edit_of(copy: Slate, shared: Slate) -> bool:
    """Rows deleted, or salaries or averages typed over. A site only adds players and news."""
    theirs, ours = (
        {(p.id, p.name): (p.salary, p.average) for p in s.players} for s in (copy, shared)
    )
    same_slate = copy.kind == shared.kind and 2 * len(theirs.keys() & ours.keys()) > len(theirs)
    return same_slate and not ours.items() <= theirs.items()


def forget_old(store: Store, now: datetime) -> None:
    with store.writing() as db:
        db.execute(
            "DELETE FROM slates WHERE kept_until <= ?", [(now - KEPT_FOR_RESULTS).timestamp()]
        )


def slates_for(store: Store, server: str, member: str, now: datetime) -> list[SlateEntry]:
    """The one that this member last chose, then the newest uploads, and the demo's last."""
    rows = store.db.execute(
        "SELECT id, label, kept_until IS NULL AS is_demo FROM slates"
        " LEFT JOIN slate_members ON slate = id AND member = ?"
        " WHERE server = ? AND (kept_until IS NULL OR kept_until > ?)"
        " ORDER BY is_demo, chosen_at DESC, uploaded_at DESC, id DESC",
        (member, server, now.timestamp()),
    )
    return [SlateEntry(slate_id, label, bool(is_demo)) for slate_id, label, is_demo in rows]


def latest_slates(store: Store, server: str) -> list[SlateEntry]:
    """Those that have locked too, the last to lock first."""
    rows = store.db.execute(
        "SELECT id, label, kept_until IS NULL FROM slates WHERE server = ?"
        " ORDER BY kept_until DESC, id DESC",
        [server],
    )
    return [SlateEntry(slate_id, label, bool(is_demo)) for slate_id, label, is_demo in rows]


def load_slate(store: Store, entry: SlateEntry) -> Slate | None:
    row = store.db.execute("SELECT body FROM slates WHERE id = ?", [entry.id]).fetchone()
    return _SLATE.validate_json(row[0]) if row else None


def choose_slate(store: Store, entry: SlateEntry, member: str, now: datetime) -> None:
    with store.writing() as db:
        db.execute(
            "INSERT INTO slate_members (slate, member, chosen_at)"
            " SELECT id, ?, ? FROM slates WHERE id = ?"
            " ON CONFLICT (slate, member) DO UPDATE SET chosen_at = excluded.chosen_at",
            (member, now.timestamp(), entry.id),
        )


def save_projections(
    store: Store,
    entry: SlateEntry,
    member: str,
    rows: tuple[Projection, ...],
    now: datetime,
    figures: Figures = "projections",
) -> None:
    """No rows means that the member has none any more."""
    with store.writing() as db:
        choose_slate(store, entry, member, now)
        db.execute(
            f"UPDATE slate_members SET {figures} = ? WHERE slate = ? AND member = ?",
            (_PROJECTIONS.dump_json(rows, exclude_defaults=True), entry.id, member),
        )


def load_projections(
    store: Store, entry: SlateEntry, member: str, figures: Figures = "projections"
) -> tuple[Projection, ...]:
    row = store.db.execute(
        f"SELECT {figures} FROM slate_members WHERE slate = ? AND member = ?", (entry.id, member)
    ).fetchone()
    return _PROJECTIONS.validate_json(row[0]) if row and row[0] else ()
