import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from sqlite_utils import Database

from analytics.errors import InputError
from storage.errors import UnavailableError
from storage.store import backups
from storage.store.database import Store
from storage.store.migrations import MIGRATIONS, NAMES
from testbed.generated import NOW


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_a_backup_made_during_writes_holds_only_whole_ones(app, tmp_path):
    app.store.db.execute("CREATE TABLE pairs (n)")
    done = threading.Event()

    def write():
        while not done.is_set():
            with app.store.writing() as db:
                db.execute("INSERT INTO pairs VALUES (1)")
                db.execute("INSERT INTO pairs VALUES (-1)")

    writer = threading.Thread(target=write)
    writer.start()
    copies = [backups.back_up(app.store.path, tmp_path / f"{n}.db") for n in range(10)]
    done.set()
    writer.join()
    for copy in copies:
        assert backups.problem_with(copy) is None
        with closing(sqlite3.connect(copy)) as connection:
            assert connection.execute("SELECT total(n) FROM pairs").fetchone() == (0,)
    assert {file.suffix for file in tmp_path.iterdir() if file.is_file()} == {".db"}


@pytest.mark.parametrize("damaged", [False, True])
def test_restore_brings_everything_back_and_keeps_what_it_replaced(demo_app, tmp_path, damaged):
    path = demo_app.store.path
    copy, before = backups.back_up(path, tmp_path / "copy.db"), dump(path)
    demo_app.store.db.execute("DELETE FROM leagues")
    demo_app.store.close()
    if damaged:
        path.write_bytes(b"not a database" * 500)

    kept = backups.restore(path, copy, NOW)

    assert dump(path) == before
    assert kept.read_bytes().startswith(b"not a database") if damaged else dump(kept) != before


@pytest.mark.parametrize("spoil", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b"a,b\n"])
def test_a_bad_backup_changes_nothing(app, tmp_path, spoil):
    copy, before = backups.back_up(app.store.path, tmp_path / "copy.db"), dump(app.store.path)
    copy.write_bytes(spoil(copy.read_bytes()))
    with pytest.raises(InputError, match="nothing was changed"):
        backups.restore(app.store.path, copy, NOW)
    assert dump(app.store.path) == before


def test_one_backup_a_day_and_a_week_of_them(app):
    for hours in range(0, 240, 8):
        backups.back_up_daily(app.store.path, NOW.replace(hour=0) + timedelta(hours=hours))
    names = sorted(file.name[:16] for file in backups.backup_folder(app.store.path).iterdir())
    assert names == [f"daily-2026-11-{day}" for day in range(13, 20)]


def test_a_migration_backs_up_first(tmp_path):
    path = tmp_path / "frontoffice.db"
    with closing(Database(path)) as old:
        MIGRATIONS.apply(old, stop_before=NAMES[-1])
    before = dump(path)
    for _ in range(2):
        Store(path).close()
    (copy,) = backups.backup_folder(path).iterdir()
    assert dump(copy) == before != dump(path)


def test_a_store_from_a_newer_release_is_refused_untouched(app):
    app.store.db.execute(
        "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('frontoffice', 'm999_future')"
    )
    app.store.close()
    before = app.store.path.read_bytes()
    with pytest.raises(UnavailableError, match="newer Front Office"):
        Store(app.store.path)
    assert app.store.path.read_bytes() == before


@pytest.mark.parametrize("at", [0, 5 * 4096])
def test_a_damaged_store_never_pushes_out_a_sound_backup(app, at):
    path = app.store.path
    backups.back_up_daily(path, NOW)
    app.store.close()
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xff" * 4096)
    for day in range(1, backups.DAILY_BACKUPS_KEPT + 2):
        with pytest.raises(UnavailableError, match="store is damaged"):
            backups.back_up_daily(path, NOW + timedelta(days=day))
    (copy,) = backups.backup_folder(path).iterdir()
    assert backups.problem_with(copy) is None
