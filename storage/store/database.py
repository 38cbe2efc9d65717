"""The one SQLite file, with a connection for each thread."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from analytics.errors import InputError
from storage.errors import UnavailableError
from storage.store.backups import back_up, backup_folder
from storage.store.migrations import MIGRATIONS, is_from_newer_release

_BUSY_SECONDS = 60


class Store:
    """The SQLite file, created or migrated as it is opened."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # The terminal may start beside the bot, and only one of them may change the schema.
        with FileLock(path.with_suffix(".migration-lock")):
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise

    def _migrate(self) -> None:
        if is_from_newer_release(self.db):
            raise UnavailableError(
                f"{self.path} was written by a newer Front Office. Upgrade to open it."
            )
        pending = MIGRATIONS.pending(self.db)
        if pending and MIGRATIONS.applied(self.db):
            # One name all day, or an upgrade that fails at every start would fill the disk.
            name = f"before-upgrade-{datetime.now(UTC):%Y-%m-%d}-{pending[0].name}.db"
            back_up(self.path, backup_folder(self.path) / name)
        self.db.enable_wal()
        if pending:
            # All steps or none, so that the release before can still open the store.
            with self.writing() as db:
                MIGRATIONS.apply(db)

    @property
    def db(self) -> Database:
        """Return this thread's connection."""
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            # Only `close` touches a connection from another thread.
            connection = sqlite3.connect(self.path, _BUSY_SECONDS, check_same_thread=False)
            connection.execute("PRAGMA foreign_keys = ON")
            self._connections.append(connection)
            db = self._local.db = Database(connection, execute_plugins=False)
        return db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """Open a transaction, or join the one that is open.

        It takes the write lock at once, so what it reads stays true.
        """
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        db.execute("BEGIN IMMEDIATE")
        try:
            yield db
            db.commit()
        finally:
            db.rollback()

    @contextmanager
    def jotting(self) -> Iterator[Database]:
        """Write something that a power cut may undo, without waiting for the disk.

        The store stays whole, with all that `writing` wrote. No transaction may be open.
        """
        self.db.execute("PRAGMA synchronous = NORMAL")
        try:
            with self.writing() as db:
                yield db
        finally:
            self.db.execute("PRAGMA synchronous = FULL")

    def close(self) -> None:
        """Close the connections of all threads."""
        while self._connections:
            self._connections.pop().close()


@contextmanager
def sole_user(path: Path) -> Iterator[None]:
    """Hold the lock that the running bot holds, or raise InputError if it is taken."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        held = FileLock(path.with_suffix(".serve-lock"), thread_local=False).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Front Office is already running on {path.parent}: stop that one first."
        ) from None
    with held:
        yield
