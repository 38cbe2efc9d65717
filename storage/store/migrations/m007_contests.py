"""Each server's daily-fantasy switch, past contests and ownership model, and members' own."""

from sqlite_utils import Database

_TABLES = (
    "ALTER TABLE slate_members ADD COLUMN ownership BLOB",
    "CREATE TABLE dfs_off (server TEXT PRIMARY KEY)",
    """CREATE TABLE past_contests (
        server TEXT NOT NULL,
        key TEXT NOT NULL,
        imported_at REAL NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (server, key)
    )""",
    """CREATE TABLE ownership_fits (
        server TEXT PRIMARY KEY,
        inputs TEXT NOT NULL,
        body BLOB NOT NULL
    )""",
)


def apply(db: Database) -> None:
    for statement in _TABLES:
        db.execute(statement)
