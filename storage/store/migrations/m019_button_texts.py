"""What the buttons for a next question and for the small print stand for."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    """Create the table of buttons' texts."""
    db.execute(
        """CREATE TABLE button_texts (
            server TEXT NOT NULL,
            id TEXT NOT NULL,
            text TEXT NOT NULL,
            kept_until TEXT NOT NULL,
            PRIMARY KEY (server, id)
        )"""
    )
    db.execute("CREATE INDEX button_texts_by_age ON button_texts (kept_until)")
