"""Each check of the faults benchmark passes on what is sound, and fails on what is not."""

import shutil
import sqlite3
from contextlib import closing

from testbed import checks

NAME = "SELECT name FROM leagues"


def test_damage_is_found(league_app):
    with checks.copy_of(league_app.store.path) as copy:
        assert not checks.damage(copy)
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            db.execute("DELETE FROM leagues")
        assert checks.damage(copy)
    with checks.copy_of(league_app.store.path) as copy, copy.open("r+b") as file:
        file.seek(5 * 4096)
        file.write(b"\xff" * 4096)
        file.flush()
        assert checks.damage(copy)


def test_only_an_acknowledged_change_must_be_there(league_app):
    promises = checks.Promises()
    promises.asked(NAME, "Test League", acknowledged=True)
    promises.asked(NAME, "Renamed", acknowledged=False)
    assert not promises.broken(league_app.store.path)
    promises.asked(NAME, "Renamed", acknowledged=True)
    assert promises.broken(league_app.store.path)


def test_doubled_and_dropped_posts_are_found():
    posts = ["Ann is traded", "Bob is traded", "Bob is traded"]
    assert checks.doubled_and_dropped([("Ann",), ("Bob",), ("Cy",)], posts) == (
        [("Bob",)],
        [("Cy",)],
    )


def test_stray_files_are_found(league_app, tmp_path):
    home, temporary = league_app.store.path.parent, tmp_path / "tmp"
    temporary.mkdir()
    assert not checks.stray_files(home, temporary)
    (home / "scratch").mkdir()
    left = {home / "scratch" / "1.csv", home / ".frontoffice-backup", temporary / "1.csv"}
    for file in left:
        shutil.copy(__file__, file)
    assert checks.stray_files(home, temporary) == left


def test_a_process_that_stays_is_found():
    assert checks.survivors(lambda: ["stan"], 0.05) == ["stan"]
    assert not checks.survivors([[], ["stan"]].pop, 20)
