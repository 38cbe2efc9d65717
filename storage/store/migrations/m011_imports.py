"""Projections and average draft positions that a league has uploaded for itself."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.execute(
        """CREATE TABLE own_projections (
            league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            season INTEGER NOT NULL,
            week INTEGER NOT NULL,
            imported_at TEXT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (league, season, week)
        )"""
    )
