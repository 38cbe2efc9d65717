"""Verdicts on trades as they were given, how uneven past trades were, and votes."""

from sqlite_utils import Database

_TABLES = (
    # Buttons name a verdict by its id, so no id is ever used again.
    """CREATE TABLE verdicts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        topic TEXT NOT NULL,
        details TEXT NOT NULL,
        body BLOB NOT NULL,
        UNIQUE (league, topic)
    )""",
    """CREATE TABLE trade_gaps (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        topic TEXT NOT NULL,
        gap REAL,
        PRIMARY KEY (league, topic)
    )""",
    """CREATE TABLE polls (
        verdict INTEGER PRIMARY KEY REFERENCES verdicts (id) ON DELETE CASCADE,
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        year INTEGER NOT NULL,
        voters TEXT NOT NULL,
        members TEXT NOT NULL
    )""",
    """CREATE TABLE votes (
        verdict INTEGER NOT NULL REFERENCES polls (verdict) ON DELETE CASCADE,
        team INTEGER NOT NULL,
        approves INTEGER NOT NULL,
        PRIMARY KEY (verdict, team)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
