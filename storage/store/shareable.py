"""Private answers, kept for a while so that their Share buttons outlive a restart."""

import secrets
from datetime import datetime, timedelta

from storage.store.database import Store
from storage.store.times import time_text

KEPT_FOR = timedelta(days=2)
KEPT_PER_MEMBER = 20


def keep(store: Store, server: str, member: str, body: bytes, now: datetime) -> str:
    """Store a private answer for its Share button, and return the button's key."""
    key = secrets.token_hex(8)
    with store.jotting() as db:
        row = {"id": key, "server": server, "member": member, "body": body}
        db.table("shareable").insert({**row, "kept_until": time_text(now + KEPT_FOR)})
        db.execute(
            "DELETE FROM shareable WHERE kept_until <= ? OR rowid IN (SELECT rowid FROM shareable"
            " WHERE server = ? AND member = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (time_text(now), server, member, KEPT_PER_MEMBER),
        )
    return key


def forget(store: Store, server: str) -> None:
    """Delete every answer that waits to be shared in a server."""
    store.db.table("shareable").delete_where("server = ?", [server])


def take(store: Store, server: str, member: str, key: str, now: datetime) -> bytes | None:
    """Remove and return a kept answer, if it is this member's and has not expired."""
    # A statement that returns rows is not committed by itself.
    with store.writing() as db:
        rows = db.execute(
            "DELETE FROM shareable WHERE id = ? AND server = ? AND member = ? AND kept_until > ?"
            " RETURNING body",
            (key, server, member, time_text(now)),
        ).fetchall()
    return rows[0][0] if rows else None
