"""Dated ranks and projections of later weeks, and the players who an admin says are out."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE rank_lists (
        world TEXT NOT NULL,
        kind TEXT NOT NULL,
        published TEXT NOT NULL,
        fetched_at TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (world, kind, published)
    )""",
    """CREATE TABLE later_projections (
        world TEXT NOT NULL,
        season INTEGER NOT NULL,
        week INTEGER NOT NULL,
        made_in_week INTEGER NOT NULL,
        fetched_at TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (world, season, week, made_in_week)
    )""",
    """CREATE TABLE absences (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        season INTEGER NOT NULL,
        player TEXT NOT NULL,
        back_in_week INTEGER NOT NULL,
        PRIMARY KEY (league, season, player)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
