"""Private answers, kept for a while so that their Share buttons outlive a restart."""

import secrets
from datetime import datetime, timedelta

from storage.store.database import Store

KEPT_FOR = timedelta(days=2)
KEPT_PER_MEMBER = 20


def keep(store: Store, server: str, member: str, body: bytes, now: datetime) -> str:
    """Returns the key for the button."""
    key = secrets.token_hex(8)
    with store.writing() as db:
        db.execute(
            "INSERT INTO shareable VALUES (?, ?, ?, ?, ?)",
            (key, server, member, (now + KEPT_FOR).timestamp(), body),
        )
        db.execute(
            "DELETE FROM shareable WHERE kept_until <= ? OR rowid IN (SELECT rowid FROM shareable"
            " WHERE server = ? AND member = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (now.timestamp(), server, member, KEPT_PER_MEMBER),
        )
    return key


def forget(store: Store, server: str) -> None:
    store.db.execute("DELETE FROM shareable WHERE server = ?", [server])


def take(store: Store, server: str, member: str, key: str, now: datetime) -> bytes | None:
    """Only its own member can take an answer, and only once."""
    rows = store.db.execute(
        "DELETE FROM shareable WHERE id = ? AND server = ? AND member = ? AND kept_until > ?"
        " RETURNING body",
        (key, server, member, now.timestamp()),
    ).fetchall()
    return rows[0][0] if rows else None
