"""Fitted models: of each, the last fit that passed its diagnostics and the last that did not."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.execute(
        """CREATE TABLE fits (
            league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            name TEXT NOT NULL,
            passed INTEGER NOT NULL,
            inputs TEXT NOT NULL,
            fitted_at TEXT NOT NULL,
            details TEXT NOT NULL,
            draws BLOB NOT NULL,
            PRIMARY KEY (league, name, passed)
        )"""
    )
