"""The league that a button's text is about, so that disconnecting one leaves the others' alone."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    """Add the league to buttons' texts."""
    db.execute(
        "ALTER TABLE button_texts ADD COLUMN league INTEGER"
        " REFERENCES leagues (id) ON DELETE CASCADE"
    )
