"""Each member's own copy of a salary file."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    db.execute("ALTER TABLE slate_members ADD COLUMN own_copy BLOB")
