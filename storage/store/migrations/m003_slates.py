"""Each server's daily-fantasy slates, and each member's own projections for them."""

from sqlite_utils import Database

_TABLES = (
    # `kept_until` is in seconds since 1970, and null for the demo's slate.
    """CREATE TABLE slates (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        server TEXT NOT NULL,
        key TEXT NOT NULL,
        label TEXT NOT NULL,
        uploaded_at REAL NOT NULL,
        kept_until REAL,
        body BLOB NOT NULL,
        UNIQUE (server, key)
    )""",
    """CREATE TABLE slate_members (
        slate INTEGER NOT NULL REFERENCES slates (id) ON DELETE CASCADE,
        member TEXT NOT NULL,
        chosen_at REAL NOT NULL,
        projections BLOB,
        PRIMARY KEY (slate, member)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
