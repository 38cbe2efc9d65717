from datetime import UTC, datetime

import pytest

from analytics.league.nfl import Game
from storage.sources.nflverse import read_crosswalk, read_games
from testbed.recordings import DATA, needs_recordings


@pytest.mark.parametrize("read", [read_games, read_crosswalk])
@pytest.mark.parametrize("body", [b"<html>\nBusy</html>", b"PAR1\xff\n half"])
def test_a_broken_reply_is_one_to_ask_for_again(read, body):
    with pytest.raises(ValueError):
        read(body)


@needs_recordings
def test_the_real_schedule():
    games = read_games((DATA / "nfl/raw/nflverse/games.parquet").read_bytes())
    assert sum(game.season == 2025 for game in games) == 272
    assert games[-1] == Game(2026, 18, "WAS", "DAL", datetime(2027, 1, 10, 18, tzinfo=UTC))
