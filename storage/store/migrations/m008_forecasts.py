"""Who has asked for private alerts, and forecasts as they were made."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE alerts (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        member TEXT NOT NULL,
        alert TEXT NOT NULL,
        PRIMARY KEY (league, member, alert)
    )""",
    """CREATE TABLE forecasts (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        year INTEGER NOT NULL,
        week INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (league, year, week)
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
