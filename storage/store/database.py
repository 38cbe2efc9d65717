"""The one SQLite file, with a connection for each thread."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from storage.errors import UnavailableError
from storage.store.migrations import MIGRATIONS, NAMES

_BUSY_SECONDS = 60


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # The terminal may start beside the bot, and only one of them may change the schema.
        with FileLock(path.with_suffix(".migration-lock")):
            if any(step.name not in NAMES for step in MIGRATIONS.applied(self.db)):
                raise UnavailableError(
                    f"{path} was written by a newer Front Office. Upgrade to open it."
                )
            self.db.enable_wal()
            MIGRATIONS.apply(self.db)

    @property
    def db(self) -> Database:
        """This thread's connection."""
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
        """All or nothing. It takes the write lock at once, so what it reads stays true."""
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

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
