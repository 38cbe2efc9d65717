"""What must hold after a kill. Each check returns what is wrong."""

import re
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_BELONGS = re.compile(
    r"frontoffice\.(db(-wal|-shm)?|\w+-lock)|alive|discord-commands|scratch"
    r"|backups(/(daily|before-upgrade)-[\w-]+\.db)?"
)


@contextmanager
def copy_of(store: Path) -> Iterator[Path]:
    """Opening the store itself would recover it, and that is for the next start to do."""
    with TemporaryDirectory() as folder:
        for file in store.parent.glob(f"{store.name}*"):
            shutil.copy(file, folder)
        yield Path(folder) / store.name


def rows(store: Path, query: str) -> list[tuple]:
    with closing(sqlite3.connect(store)) as db:
        return db.execute(query).fetchall()


def damage(store: Path) -> list[object]:
    try:
        found = rows(store, "PRAGMA integrity_check") + rows(store, "PRAGMA foreign_key_check")
    except sqlite3.DatabaseError as error:
        return [error]
    return [row for row in found if row != ("ok",)]


class Promises:
    """What the store may hold: the last value acknowledged, or any that was asked for since."""

    def __init__(self) -> None:
        self._allowed: dict[str, list[object]] = {}

    def asked(self, query: str, value: object, *, acknowledged: bool) -> None:
        earlier = [] if acknowledged else self._allowed.get(query, [None])
        self._allowed[query] = [*earlier, value]

    def broken(self, store: Path) -> list[object]:
        held = {query: rows(store, query) for query in self._allowed}
        return [
            (query, found)
            for query, found in held.items()
            if (found[0][0] if found else None) not in self._allowed[query]
        ]


def doubled_and_dropped(owed: Sequence[tuple[str, ...]], posts: Sequence[str]) -> tuple[list, list]:
    """Each post that is owed is known by words of its own."""
    seen = Counter(words for words in owed for post in posts if all(w in post for w in words))
    return [words for words in owed if seen[words] > 1], [w for w in owed if not seen[w]]


def stray_files(home: Path, temporary: Path) -> set[Path]:
    in_home = {p for p in home.rglob("*") if not _BELONGS.fullmatch(p.relative_to(home).as_posix())}
    return in_home | set(temporary.iterdir())


def survivors(running: Callable[[], list], seconds: float) -> list:
    deadline = time.monotonic() + seconds
    while (found := running()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found
