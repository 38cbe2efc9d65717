import pytest

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import StatLines
from analytics.season.extras import EXTRAS, with_extras

SCORING = {"rec_yd": 0.1, "rec_fd": 0.5, "rec_td": 6}
PLAYERS = {str(n): Player(str(n), "", ("WR",)) for n in range(1, 121)}
PLAYED = [StatLines.of({p: {"rec_yd": int(p), "rec_fd": 1 + int(p) / 20} for p in PLAYERS})]


def points(week, line, played=PLAYED):
    lines = with_extras({week: StatLines.of({"1": line})}, played, PLAYERS, SCORING, 17)[week]
    return lines.points(SCORING | {EXTRAS: 1})["1"]


def test_a_scored_stat_that_is_not_projected_follows_from_games_played():
    assert points(3, {"rec_yd": 80}) == pytest.approx(8 + 0.5 * 5, abs=0.02)
    assert points(WHOLE_SEASON, {"rec_yd": 17 * 80}) == pytest.approx(17 * 10.5, abs=0.2)


def test_nothing_is_added_twice_or_from_nothing():
    assert points(3, {"rec_yd": 80, "rec_fd": 2}) == 9
    assert points(3, {"gp": 1}) == 0
    assert points(3, {"rec_yd": 80}, played=[]) == 8
