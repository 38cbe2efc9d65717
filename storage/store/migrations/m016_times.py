"""Every time as UTC text. Some were seconds since 1970, and the others varied in width and zone."""

from datetime import UTC, datetime

from sqlite_utils import Database

from storage.store.times import time_text

_TIMES = {
    "failures": ("since", "latest"),
    "fits": ("fitted_at",),
    "full_syncs": ("at",),
    "leagues": ("connected_at", "synced_at"),
    "log": ("at",),
    "nfl_feeds": ("fetched_at",),
    "outbox": ("written_at", "useful_until", "due_at", "attempted_at", "sent_at"),
    "own_projections": ("imported_at",),
    "past_contests": ("imported_at",),
    "schedules": ("settled_until",),
    "shareable": ("kept_until",),
    "slate_members": ("chosen_at",),
    "slates": ("uploaded_at", "kept_until"),
}


def apply(db: Database) -> None:
    """Rewrite each column of times, and retype those that held numbers."""
    db.conn.create_function("rewritten", 1, _rewritten)
    db.execute("DROP INDEX shareable_by_age")
    for table, columns in _TIMES.items():
        for column in (each for each in db.table(table).columns if each.name in columns):
            name = column.name
            if column.type == "TEXT":
                db.execute(f"UPDATE {table} SET {name} = rewritten({name})")
                continue
            # Not by `transform`: dropping the old table would delete the rows that refer to it.
            required = "NOT NULL DEFAULT ''" if column.notnull else ""
            db.execute(f"ALTER TABLE {table} RENAME {name} TO seconds")
            db.execute(f"ALTER TABLE {table} ADD {name} TEXT {required}")
            db.execute(f"UPDATE {table} SET {name} = rewritten(seconds)")
            db.execute(f"ALTER TABLE {table} DROP seconds")
    db.execute("CREATE INDEX shareable_by_age ON shareable (kept_until)")


def _rewritten(old: str | float | None) -> str | None:
    if old is None:
        return None
    if isinstance(old, str):
        return time_text(datetime.fromisoformat(old))
    return time_text(datetime.fromtimestamp(old, UTC))
