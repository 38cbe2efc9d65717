"""Deputies, and the log of who changed what."""

from sqlite_utils import Database

_TABLES = (
    """CREATE TABLE deputy_roles (
        server TEXT NOT NULL,
        role TEXT NOT NULL,
        role_name TEXT NOT NULL,
        PRIMARY KEY (server, role)
    )""",
    """CREATE TABLE log (
        league INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
        at TEXT NOT NULL,
        who TEXT NOT NULL,
        what TEXT NOT NULL
    )""",
    "CREATE INDEX log_by_league ON log (league)",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
