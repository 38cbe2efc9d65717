"""The message of a post that is edited after it has gone out."""

from sqlite_utils import Database


def apply(db: Database) -> None:
    """Give the outbox a column for the id of a message that is still kept up to date."""
    db.execute("ALTER TABLE outbox ADD COLUMN message TEXT")
    db.execute("CREATE INDEX outbox_still_edited ON outbox (league) WHERE message IS NOT NULL")
