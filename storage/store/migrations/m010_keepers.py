"""What no platform stores: keeper rules and choices, and drafts recorded by hand."""

from sqlite_utils import Database

_LEAGUE = "league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE"
_TABLES = (
    f"CREATE TABLE keeper_rules ({_LEAGUE} PRIMARY KEY, body TEXT NOT NULL)",
    # Round 0 is a player who cannot be kept.
    f"""CREATE TABLE keeper_costs (
        {_LEAGUE},
        year INTEGER NOT NULL,
        player TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (league, year, player)
    )""",
    f"""CREATE TABLE keeper_declarations (
        {_LEAGUE},
        year INTEGER NOT NULL,
        team INTEGER NOT NULL,
        player TEXT NOT NULL,
        PRIMARY KEY (league, year, team, player)
    )""",
    # `listed` is the pick as the platform had it before its first mark.
    f"""CREATE TABLE keeper_marks (
        {_LEAGUE},
        draft TEXT NOT NULL,
        number INTEGER NOT NULL,
        listed TEXT NOT NULL,
        marked TEXT NOT NULL,
        PRIMARY KEY (league, draft, number)
    )""",
    # `draft` is empty for one that the platform has not set up.
    f"""CREATE TABLE draft_records (
        {_LEAGUE},
        year INTEGER NOT NULL,
        draft TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (league, year, draft)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
