"""What buttons stand for, where that is too long for a button's own id."""

import hashlib
from datetime import datetime, timedelta

from storage.store.database import Store
from storage.store.times import time_text

KEPT_FOR = timedelta(days=90)


def keep(store: Store, server: str, text: str, now: datetime, league: int | None = None) -> str:
    """Store a button's text for at least `KEPT_FOR`, or until its league is disconnected.

    Returns its key.
    """
    key = hashlib.sha256(f"{league} {text}".encode()).hexdigest()[:24]
    # Most texts recur, and are kept twice as long so that most answers need not write.
    is_kept = store.db.execute(
        "SELECT 1 FROM button_texts WHERE server = ? AND id = ? AND kept_until >= ?",
        (server, key, time_text(now + KEPT_FOR)),
    ).fetchall()
    if not is_kept:
        with store.writing() as db:
            db.execute("DELETE FROM button_texts WHERE kept_until <= ?", (time_text(now),))
            db.execute(
                "INSERT OR REPLACE INTO button_texts"
                " SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?5 IS NULL OR ?5 IN (SELECT id FROM leagues)",
                (server, key, text, time_text(now + 2 * KEPT_FOR), league),
            )
    return key


def find(store: Store, server: str, key: str) -> str | None:
    """Return the text of one of a server's buttons, or None if it is no longer kept."""
    rows = store.db.execute(
        "SELECT text FROM button_texts WHERE server = ? AND id = ?", (server, key)
    ).fetchall()
    return rows[0][0] if rows else None
