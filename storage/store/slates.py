"""Salary files that a server shares, and each member's own copy and projections.

A slate holds no entries, so none can be stored.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter

from analytics.dfs.copies import are_copies, copy_to_share
from analytics.dfs.slate import Projection, Slate
from analytics.seeds import fingerprint
from storage.store.database import Store
from storage.store.times import time_text

MOST_PER_SERVER = 24
# A slate that has locked is no longer offered, but its contests' standings are still to come.
KEPT_FOR_RESULTS = timedelta(days=14)

# A member's own figures. Projected ownership is kept as projections whose points are percentages.
Figures = Literal["projections", "ownership"]

_SLATE = TypeAdapter(Slate)
_PROJECTIONS = TypeAdapter(tuple[Projection, ...])


@dataclass(frozen=True)
class SlateEntry:
    """A stored slate's row, without its players."""

    id: int
    label: str
    is_demo: bool


def remember_slate(
    store: Store,
    server: str,
    slate: Slate,
    label: str,
    now: datetime,
    until: datetime | None,
    member: str | None = None,
) -> SlateEntry:
    """Keep a salary file as its uploader's own, and as the server's unless that has a truer copy.

    Members' projections stay. Only the demo's slate has no `until`.
    """
    body = _SLATE.dump_json(slate, exclude_defaults=True)
    key, shared = fingerprint(body) if until else "demo", slate
    with store.writing() as db:
        forget_old(store, now)
        known = db.execute(
            "SELECT key, label, body FROM slates WHERE server = ? AND kept_until IS NOT NULL"
            " ORDER BY id DESC",
            [server],
        )
        for earlier_key, earlier_label, earlier_body in known.fetchall():
            earlier = _SLATE.validate_json(earlier_body)
            if are_copies(earlier, slate):
                key, shared = earlier_key, copy_to_share(earlier, slate)
                if len(slate.games) < len(earlier.games):
                    label = earlier_label
                break
        shared_body = _SLATE.dump_json(shared, exclude_defaults=True)
        [(slate_id,)] = db.execute(
            "INSERT INTO slates (server, key, label, uploaded_at, kept_until, body)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server, key) DO UPDATE SET"
            " label = excluded.label, uploaded_at = excluded.uploaded_at,"
            " kept_until = max(kept_until, excluded.kept_until), body = excluded.body RETURNING id",
            (server, key, label, time_text(now), until and time_text(until), shared_body),
        ).fetchall()
        entry = SlateEntry(slate_id, label, until is None)
        if member:
            choose_slate(store, entry, member, now)
            db.table("slate_members").update((slate_id, member), {"own_copy": body})
        db.execute(
            "DELETE FROM slates WHERE id IN (SELECT id FROM slates WHERE server = ?"
            " AND kept_until IS NOT NULL"
            " ORDER BY kept_until > ? DESC, uploaded_at DESC, id DESC LIMIT -1 OFFSET ?)",
            (server, time_text(now), MOST_PER_SERVER),
        )
    return entry


def forget_old(store: Store, now: datetime) -> None:
    """Delete the slates that locked too long ago for results still to come."""
    store.db.table("slates").delete_where("kept_until <= ?", [time_text(now - KEPT_FOR_RESULTS)])


def slates_for(store: Store, server: str, member: str, now: datetime) -> list[SlateEntry]:
    """List the open slates: the member's last choice, the newest uploads, and the demo's last."""
    rows = store.db.execute(
        "SELECT id, label, kept_until IS NULL AS is_demo FROM slates"
        " LEFT JOIN slate_members ON slate = id AND member = ?"
        " WHERE server = ? AND (kept_until IS NULL OR kept_until > ?)"
        " ORDER BY is_demo, chosen_at DESC, uploaded_at DESC, id DESC",
        (member, server, time_text(now)),
    )
    return [SlateEntry(slate_id, label, bool(is_demo)) for slate_id, label, is_demo in rows]


def latest_slates(store: Store, server: str) -> list[SlateEntry]:
    """List a server's slates, locked or not, the last to lock first."""
    rows = store.db.execute(
        "SELECT id, label, kept_until IS NULL FROM slates WHERE server = ?"
        " ORDER BY kept_until DESC, id DESC",
        [server],
    )
    return [SlateEntry(slate_id, label, bool(is_demo)) for slate_id, label, is_demo in rows]


def load_slate(store: Store, entry: SlateEntry, member: str | None = None) -> Slate | None:
    """Load the member's own latest copy of a slate, or else the server's."""
    row = store.db.execute(
        "SELECT coalesce(own_copy, body) FROM slates"
        " LEFT JOIN slate_members ON slate = id AND member = ? WHERE id = ?",
        (member, entry.id),
    ).fetchone()
    return _SLATE.validate_json(row[0]) if row else None


def has_own_copy(store: Store, entry: SlateEntry, member: str) -> bool:
    """Tell whether this member has uploaded the slate himself."""
    where = "slate = ? AND member = ? AND own_copy IS NOT NULL"
    return bool(store.db.table("slate_members").count_where(where, (entry.id, member)))


def choose_slate(store: Store, entry: SlateEntry, member: str, now: datetime) -> None:
    """Record that a member has chosen a slate."""
    store.db.execute(
        "INSERT INTO slate_members (slate, member, chosen_at) SELECT id, ?, ? FROM slates"
        " WHERE id = ? ON CONFLICT (slate, member) DO UPDATE SET chosen_at = excluded.chosen_at",
        (member, time_text(now), entry.id),
    )


def save_projections(
    store: Store,
    entry: SlateEntry,
    member: str,
    rows: tuple[Projection, ...],
    now: datetime,
    figures: Figures = "projections",
) -> None:
    """Replace a member's own projections or ownership for a slate; no rows clears them."""
    with store.writing() as db:
        choose_slate(store, entry, member, now)
        db.execute(
            f"UPDATE slate_members SET {figures} = ? WHERE slate = ? AND member = ?",
            (_PROJECTIONS.dump_json(rows, exclude_defaults=True), entry.id, member),
        )


def load_projections(
    store: Store, entry: SlateEntry, member: str, figures: Figures = "projections"
) -> tuple[Projection, ...]:
    """Load a member's own projections or ownership for a slate."""
    row = store.db.execute(
        f"SELECT {figures} FROM slate_members WHERE slate = ? AND member = ?", (entry.id, member)
    ).fetchone()
    return _PROJECTIONS.validate_json(row[0]) if row and row[0] else ()
