"""Whole copies of the store, made and put back with SQLite's own backup, so that both are safe
against other connections and against being cut off."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from analytics.errors import InputError
from storage.errors import UnavailableError
from storage.store.migrations import MIGRATIONS, is_from_newer_release

DAILY_BACKUPS_KEPT = 7
_DAMAGED = "The store is damaged, so it was not backed up. See frontoffice restore."


def backup_folder(store: Path) -> Path:
    """Return the folder that holds a store's backups."""
    return store.with_name("backups")


def backup_path(store: Path, reason: str, now: datetime) -> Path:
    """Name a new backup after its reason and time."""
    return backup_folder(store) / f"{reason}-{now:%Y-%m-%d-%H%M%S}.db"


def back_up(store: Path, target: Path) -> Path:
    """Copy the store to `target`, which appears whole and sound or not at all."""
    # One name for every try, so that the next try clears away one that was cut off.
    partial = target.with_name(".frontoffice-backup")
    try:
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(store.with_suffix(".backup-lock")):
            try:
                partial.unlink(missing_ok=True)
                partial.touch(mode=0o600)
                with (
                    closing(sqlite3.connect(store)) as db,
                    closing(sqlite3.connect(partial)) as copy,
                ):
                    copy.execute("PRAGMA journal_mode = OFF")
                    db.backup(copy)
                    # A single file, which opens from a read-only disk too.
                    copy.execute("PRAGMA journal_mode = DELETE")
                # SQLite copies damage too, and such copies would push out the sound ones.
                if _is_damaged(partial):
                    raise UnavailableError(_DAMAGED)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise UnavailableError(_DAMAGED) from error
        raise UnavailableError(
            f"The backup could not be written to {target.parent} ({error})."
            " Check that the folder can be written to and that the disk has room."
        ) from error
    return target


def back_up_daily(store: Path, now: datetime) -> None:
    """Back the store up once for each date, and delete the oldest daily copies."""
    folder = backup_folder(store)
    if not any(folder.glob(f"daily-{now:%Y-%m-%d}-*.db")):
        back_up(store, backup_path(store, "daily", now))
    for old in sorted(folder.glob("daily-*.db"))[:-DAILY_BACKUPS_KEPT]:
        old.unlink()


def restore(store: Path, backup: Path, now: datetime) -> Path | None:
    """Put a backup in the store's place. Returns where the store that it replaced was kept."""
    if store.exists() and store.samefile(backup):
        raise InputError(f"{backup} is the store itself. Choose a file in {backup_folder(store)}.")
    if problem := problem_with(backup):
        raise InputError(f"{backup.name} {problem}, so nothing was changed.")
    kept = backup_path(store, "before-restore", now) if store.exists() else None
    if kept and _is_damaged(store):
        # SQLite can neither copy nor overwrite it, and somebody may yet salvage it.
        kept.parent.mkdir(exist_ok=True, mode=0o700)
        for suffix in ("-wal", "-shm", ""):
            if (part := store.with_name(store.name + suffix)).exists():
                part.replace(kept.with_name(kept.name + suffix))
    elif kept:
        back_up(store, kept)
    store.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with closing(_open_to_read(backup)) as source, closing(sqlite3.connect(store)) as db:
        source.backup(db)
        if kept:
            _keep_record_of_posts(db, kept)
    return kept


def _keep_record_of_posts(db: sqlite3.Connection, replaced: Path) -> None:
    """Copy the record of tried posts from the replaced store, so that none goes out again."""
    columns = ", ".join(
        name for (name,) in db.execute("SELECT name FROM pragma_table_info('outbox')")
    )
    # A damaged or a very old store may have no record to give.
    with suppress(sqlite3.DatabaseError), closing(_open_to_read(replaced)) as old, db:
        # A backup from before an upgrade may write its times in another way.
        identities = "SELECT id, server, datetime(connected_at) FROM leagues"
        for league, *_ in set(db.execute(identities)) & set(old.execute(identities)):
            tried = f"SELECT {columns} FROM outbox WHERE league = ? AND attempted_at IS NOT NULL"
            for row in old.execute(f"{tried} ORDER BY rowid", [league]):
                db.execute(f"REPLACE INTO outbox VALUES ({', '.join('?' * len(row))})", row)


def problem_with(file: Path) -> str | None:
    """Say why a file is no usable store, in words that follow its name, or return None."""
    if _is_damaged(file):
        return "is damaged, or is no Front Office store"
    with closing(_open_to_read(file)) as connection:
        db = Database(connection, execute_plugins=False)
        if not MIGRATIONS.applied(db):
            return "is no Front Office store"
        return "was written by a newer Front Office" if is_from_newer_release(db) else None


def _is_damaged(file: Path) -> bool:
    try:
        with closing(_open_to_read(file)) as connection:
            return bool(connection.execute("PRAGMA integrity_check").fetchone() != ("ok",))
    except sqlite3.DatabaseError:
        return True


def _open_to_read(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
