"""Leagues, the members linked to their teams, and the NFL data that all leagues share."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE leagues (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        server TEXT NOT NULL,
        platform TEXT NOT NULL,
        name TEXT NOT NULL,
        connected_at TEXT NOT NULL,
        synced_at TEXT NOT NULL,
        revision INTEGER NOT NULL
    )""",
    "CREATE INDEX leagues_by_server ON leagues (server)",
    """CREATE TABLE seasons (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        id TEXT NOT NULL,
        year INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (league, id)
    )""",
    # The empty channel holds the server's default.
    """CREATE TABLE channel_leagues (
        server TEXT NOT NULL,
        channel TEXT NOT NULL,
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        PRIMARY KEY (server, channel)
    )""",
    """CREATE TABLE links (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        member TEXT NOT NULL,
        member_name TEXT NOT NULL,
        team INTEGER NOT NULL,
        PRIMARY KEY (league, member)
    )""",
    """CREATE TABLE link_requests (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        member TEXT NOT NULL,
        member_name TEXT NOT NULL,
        team INTEGER NOT NULL,
        UNIQUE (league, member)
    )""",
    # One row is one reply of one feed; season and week are 0 where the feed has none.
    """CREATE TABLE nfl_feeds (
        world TEXT NOT NULL,
        feed TEXT NOT NULL,
        season INTEGER NOT NULL,
        week INTEGER NOT NULL,
        fetched_at TEXT NOT NULL,
        digest TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (world, feed, season, week)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
