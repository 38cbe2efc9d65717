from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from sqlite_utils import Migrations

from analytics.league.nfl import NflData, Player
from analytics.league.scoring import StatLines
from storage.store.database import Store
from storage.store.migrations import NAMES, m001_leagues
from storage.store.nfl import NflStore, save_nfl
from testbed.checks import rows
from testbed.generated import NOW


def week_of(yards, world="nfl"):
    lines = StatLines.of({"1": {"rush_yd": yards, "rec": 2}, "KC": {"sack": 3}}, {"1": "KC"})
    return NflData(world, stats={(2025, 1): lines})


def test_a_failed_write_leaves_nothing(app):
    with pytest.raises(ZeroDivisionError), app.store.writing():
        save_nfl(app.store, week_of(10), NOW)
        _ = 1 / 0
    assert NflStore(app.store).stats(2025, 1) is None


def test_threads_that_read_then_write_lose_no_update(app):
    app.store.db.execute("CREATE TABLE tally AS SELECT 0 AS n")

    def add_one(_):
        with app.store.writing() as db:
            db.execute(
                "UPDATE tally SET n = ?", [db.execute("SELECT n FROM tally").fetchone()[0] + 1]
            )

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_one, range(60)))
    assert app.store.db.execute("SELECT n FROM tally").fetchone() == (60,)


def test_only_a_jotting_goes_without_waiting_for_the_disk(app):
    def waits(db):
        return db.execute("PRAGMA synchronous").fetchone() == (2,)

    with pytest.raises(ZeroDivisionError), app.store.jotting() as db:
        assert not waits(db)
        _ = 1 / 0
    with app.store.writing() as db:
        assert waits(db)


def test_the_view_of_players_follows_each_worlds_list(app):
    def save(world, *players):
        save_nfl(app.store, NflData(world, players={p.id: p for p in players}), NOW)
        return rows(app.store.path, "SELECT world, id, nfl_team FROM players ORDER BY world, id")

    save("demo", Player("1", "Made Up", ("RB",), "KC"))
    save("nfl", Player("1", "Sam Reed", ("WR",), "KC"), Player("2", "Al Gone", ("TE",)))
    moved = Player("1", "Sam Reed", ("WR",), "DET")
    assert save("nfl", moved) == save("nfl", moved) == [("demo", "1", "KC"), ("nfl", "1", "DET")]
    app.store.db.execute("DELETE FROM nfl_feeds WHERE world = 'demo'")
    assert rows(app.store.path, "SELECT name FROM players") == [("Sam Reed",)]


def test_a_correction_by_another_process_is_seen(app):
    nfl, scoring = NflStore(app.store), {"rush_yd": 0.1, "rec": 0.5, "sack": 1}
    save_nfl(app.store, week_of(101), NOW)
    assert nfl.stats(2025, 1).points(scoring) == {"1": 11.1, "KC": 3}
    version = nfl.version("stats", range(2025, 2026))

    other = Store(app.store.path)
    save_nfl(other, week_of(91), NOW)
    other.close()

    assert nfl.stats(2025, 1).points(scoring)["1"] == 10.1
    assert nfl.version("stats", range(2025, 2026)) != version


def test_invented_players_stay_out_of_the_nfl(app):
    save_nfl(app.store, week_of(10, "demo"), NOW)
    assert NflStore(app.store, "demo").stats(2025, 1).teams == {"1": "KC"}
    assert NflStore(app.store).stats(2025, 1) is None


def test_an_upgrade_that_keeps_failing_changes_nothing_and_makes_one_backup(tmp_path, monkeypatch):
    path, steps = tmp_path / "frontoffice.db", Migrations("frontoffice")
    steps(name=NAMES[0])(m001_leagues.apply)
    monkeypatch.setattr("storage.store.database.MIGRATIONS", steps)
    Store(path).close()
    before = rows(path, "SELECT * FROM sqlite_master")

    steps(name="good")(lambda db: db.execute("CREATE TABLE added (x)"))
    steps(name="bad")(lambda db: 1 / 0)
    for second in range(3):
        clock = Mock(now=lambda _, second=second: NOW.replace(second=second))
        monkeypatch.setattr("storage.store.database.datetime", clock)
        with pytest.raises(ZeroDivisionError):
            Store(path)
    (backup,) = tmp_path.glob("backups/*")
    for file in (path, backup):
        assert rows(file, "SELECT * FROM sqlite_master") == before
