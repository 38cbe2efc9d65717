"""Leagues that an admin has paused, and servers that the bot is no longer in."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE paused_leagues (
        league INTEGER PRIMARY KEY REFERENCES leagues (id) ON DELETE CASCADE
    )""",
    "CREATE TABLE left_servers (server TEXT PRIMARY KEY)",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
