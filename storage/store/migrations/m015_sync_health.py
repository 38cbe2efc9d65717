"""When each league was last synced in full, and what has been failing for it."""

from sqlite_utils import Database

_LEAGUE = "league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE"
_TABLES = (
    f"CREATE TABLE full_syncs ({_LEAGUE} PRIMARY KEY, at TEXT NOT NULL)",
    f"""CREATE TABLE failures (
        {_LEAGUE},
        task TEXT NOT NULL,
        cause TEXT NOT NULL,
        reason TEXT NOT NULL,
        since TEXT NOT NULL,
        latest TEXT NOT NULL,
        PRIMARY KEY (league, task)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
