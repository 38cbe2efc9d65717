"""A store that version 0.1.0 wrote, with a row in every table, opens whole.

`format-1.db.xz` came from using that release on two seasons of the generated league, and is never
written again. Ann (team 3) and Bob (team 4) are linked; a second server has a league from files.
"""

import lzma
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import pytest

from analytics.errors import InputError
from bot.app import App
from storage.store import backups, migrations
from testbed.asking import ADMIN, ANN, BOB, ask, press, text_of
from testbed.generated import Clock
from testbed.loopback import Loopback
from tests.storage.store.views_agree import assert_views_match

WRITTEN_AT = datetime(2026, 11, 12, 20, tzinfo=UTC)
OTHER_SERVER = replace(ADMIN, server="2")


def row_counts(path):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables
        }


@pytest.fixture
def path(tmp_path):
    packed = Path(__file__).with_name("format-1.db.xz").read_bytes()
    (tmp_path / "frontoffice.db").write_bytes(lzma.decompress(packed))
    return tmp_path / "frontoffice.db"


@pytest.fixture
def upgraded(path):
    """With every feed down, so that each answer comes from the store."""
    with (
        Loopback(lambda _: 400) as down,
        App(down.settings(path.parent), clock=Clock(WRITTEN_AT)) as app,
    ):
        yield app


def test_released_migrations_never_change():
    files = sorted(Path(migrations.__file__).parent.glob("m*.py"))
    released = "".join(file.read_text("utf-8") for file in files if file.name < "m012")
    assert sha256(released.encode()).hexdigest()[:16] == "5711a4f9ad3d59a6"


def test_no_row_is_lost(path, request):
    before = row_counts(path)
    assert all(before.values())
    store = request.getfixturevalue("upgraded").store
    after = row_counts(path)
    assert [table for table in before if after.get(table, 0) < before[table]] == []
    assert store.db.execute("PRAGMA foreign_key_check").fetchall() == []
    assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def times_in(path):
    """Every value of every column of times, by the column."""
    with closing(sqlite3.connect(path)) as db:
        columns = db.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name != '_sqlite_migrations'"
        )
        return {
            (t, c): [at for (at,) in db.execute(f"SELECT {c} FROM {t} ORDER BY rowid") if at]
            for t, c in columns.fetchall()
            if re.search(r"(^|_)(at|until|since|latest)$", c)
        }


def test_every_time_is_the_same_moment_written_one_way(path, request):
    before = times_in(path)
    request.getfixturevalue("upgraded")
    after = times_in(path)
    for column, times in before.items():
        for old, new in zip(times, after[column], strict=True):
            assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z", new)
            seconds = datetime.fromisoformat(old).timestamp() if isinstance(old, str) else old
            assert datetime.fromisoformat(new).timestamp() == seconds


def test_the_views_show_its_leagues(upgraded):
    assert all(view.count for view in upgraded.store.db.views)
    assert_views_match(upgraded.store)


def test_restoring_the_copy_from_before_the_upgrade_sends_nothing_twice(upgraded, path):
    upgraded.store.db.execute("UPDATE outbox SET attempted_at = written_at, problem = 'tried'")
    upgraded.store.close()
    (copy,) = backups.backup_folder(path).glob("before-upgrade-*")
    backups.restore(path, copy, WRITTEN_AT)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT DISTINCT problem FROM outbox").fetchall() == [("tried",)]


def test_members_keep_their_teams_roles_and_alerts(upgraded):
    assert "Hail Marys" in ask(upgraded, "week matchup", ANN).headline
    assert "The Replacements" in ask(upgraded, "week matchup", BOB).headline
    assert "before kickoff" in ask(upgraded, "team alerts", ANN).headline
    deputy = replace(BOB, roles=frozenset({"50"}))
    assert "Ellis Kelholt" in text_of(ask(upgraded, "admin log", deputy, count=50))


def test_the_schedule_keepers_and_draft_are_as_they_were_left(upgraded):
    assert "Wednesday at 6:00 pm" in text_of(ask(upgraded, "admin schedule"))
    assert "Ellis Kelholt (R5)" in text_of(ask(upgraded, "keepers list", BOB))
    assert "Jory Garwick" in text_of(ask(upgraded, "draft undo"))


def test_a_verdict_and_its_vote_stand(upgraded):
    review = ask(upgraded, "trade review", vote=True)
    assert review.headline.endswith("gains more than Waiver Wolves 54% of the time.")
    assert review.images[0].png.startswith(b"\x89PNG")
    count = next(action for action in review.actions if action.argument.endswith(" count"))
    assert press(upgraded, count, ANN).data["votes"] == {"for": 1, "against": 0, "teams": 10}


def test_uploads_are_still_used(upgraded):
    assert "own projections for 8 players" in text_of(ask(upgraded, "week lineup", ANN))
    lineups = ask(upgraded, "dfs lineups", ANN).data
    assert (lineups["projections"], lineups["lineups"][0]["points"]) == ("upload", 175.3)


def test_the_other_server_keeps_its_league_and_its_switch(upgraded):
    assert "Paper League" in text_of(ask(upgraded, "admin status", OTHER_SERVER))
    with pytest.raises(InputError, match="switched off"):
        ask(upgraded, "dfs lineups", OTHER_SERVER)
