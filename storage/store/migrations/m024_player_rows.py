"""The list of players as rows, so that no query of a view has to parse all of its JSON."""

from sqlite_utils import Database

_TABLE = """CREATE TABLE player_rows (
    world TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT,
    position TEXT,
    nfl_team TEXT,
    injury TEXT,
    rookie_season INTEGER,
    birth_year INTEGER,
    PRIMARY KEY (world, id)
) WITHOUT ROWID"""
_FILL = """INSERT INTO player_rows
SELECT world, key,
    json_extract(value, '$.name'),
    json_extract(value, '$.positions[0]'),
    json_extract(value, '$.team'),
    json_extract(value, '$.injury'),
    json_extract(value, '$.rookie_season'),
    json_extract(value, '$.birth_year')
FROM nfl_feeds, json_each(CAST(body AS TEXT)) WHERE feed = 'players'"""
_CLEAR = "DELETE FROM player_rows WHERE world = OLD.world;"
_REFILL = f"{_FILL} AND world = NEW.world;"
_TRIGGERS = {
    "insert": ("NEW.feed = 'players'", _REFILL),
    "update": ("NEW.feed = 'players' AND NEW.digest != OLD.digest", _CLEAR + _REFILL),
    "delete": ("OLD.feed = 'players'", _CLEAR),
}


def apply(db: Database) -> None:
    """Make the rows, the triggers that keep them current, and the view `players` of them."""
    db.execute(_TABLE)
    db.execute(_FILL)
    for event, (when, work) in _TRIGGERS.items():
        db.execute(
            f"CREATE TRIGGER player_rows_{event} AFTER {event} ON nfl_feeds WHEN {when}"
            f" BEGIN {work} END"
        )
    db.execute("DROP VIEW players")
    db.create_view("players", "SELECT * FROM player_rows")
