"""The parts of the NFL's feeds whose last reply was refused."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    """Create the table of refused replies."""
    db.execute(
        """CREATE TABLE feed_faults (
            feed TEXT NOT NULL,
            season INTEGER NOT NULL,
            week INTEGER NOT NULL,
            finding TEXT NOT NULL,
            since TEXT NOT NULL,
            latest TEXT NOT NULL,
            PRIMARY KEY (feed, season, week)
        )"""
    )
