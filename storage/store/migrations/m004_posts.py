"""When each league's posts are due, the outbox that sends them once, and answers to share."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE schedules (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        enabled INTEGER NOT NULL,
        day INTEGER NOT NULL,
        time TEXT NOT NULL,
        zone TEXT NOT NULL,
        channel TEXT,
        channel_name TEXT,
        settled_until TEXT NOT NULL,
        old_news TEXT,
        set_by TEXT,
        PRIMARY KEY (league, kind)
    )""",
    # A sent post keeps its row, as the record that it went out, and loses its body.
    """CREATE TABLE outbox (
        id TEXT PRIMARY KEY,
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        topic TEXT NOT NULL,
        channel TEXT NOT NULL,
        written_at TEXT NOT NULL,
        useful_until TEXT NOT NULL,
        due_at TEXT,
        attempted_at TEXT,
        sent_at TEXT,
        problem TEXT,
        member TEXT,
        by_hand INTEGER NOT NULL,
        scores TEXT,
        body BLOB
    )""",
    "CREATE INDEX outbox_by_league ON outbox (league, topic)",
    "CREATE INDEX outbox_unsent ON outbox (written_at) WHERE sent_at IS NULL",
    """CREATE TABLE shareable (
        id TEXT PRIMARY KEY,
        server TEXT NOT NULL,
        member TEXT NOT NULL,
        kept_until REAL NOT NULL,
        body BLOB NOT NULL
    )""",
    "CREATE INDEX shareable_by_member ON shareable (server, member)",
    "CREATE INDEX shareable_by_age ON shareable (kept_until)",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
