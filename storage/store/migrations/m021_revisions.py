"""Counts of changes, kept by triggers, so that no writer or other process can forget one."""

from sqlite_utils import Database

_OF_A_LEAGUE = (
    "absences",
    "draft_records",
    "fits",
    "keeper_costs",
    "keeper_declarations",
    "keeper_marks",
    "keeper_rules",
    "own_projections",
)
_OF_THE_NFL = ("later_projections", "nfl_feeds", "rank_lists")
# Feeds are fetched again every few minutes. Only the day matters, except for the list of players.
_BRINGS_NEWS = """WHEN NEW.feed = 'players' OR NEW.digest != OLD.digest
    OR substr(NEW.fetched_at, 1, 10) != substr(OLD.fetched_at, 1, 10)"""


def apply(db: Database) -> None:
    """Count the writes to what each league adds to its seasons, and those to the NFL's data."""
    db.execute("ALTER TABLE leagues ADD COLUMN edits INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE TABLE nfl_revision (number INTEGER NOT NULL)")
    db.execute("INSERT INTO nfl_revision VALUES (0)")
    for event, row in (("insert", "NEW"), ("update", "NEW"), ("delete", "OLD")):
        for table in _OF_A_LEAGUE:
            db.execute(
                f"CREATE TRIGGER count_{table}_{event} AFTER {event} ON {table}"
                f" BEGIN UPDATE leagues SET edits = edits + 1 WHERE id = {row}.league; END"
            )
        for table in _OF_THE_NFL:
            when = _BRINGS_NEWS if (table, event) == ("nfl_feeds", "update") else ""
            db.execute(
                f"CREATE TRIGGER count_{table}_{event} AFTER {event} ON {table} {when}"
                " BEGIN UPDATE nfl_revision SET number = number + 1; END"
            )
