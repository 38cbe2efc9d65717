import pytest

from analytics.league.scoring import StatLines
from analytics.picks.worth import season_worth
from tests.support.picks import PLAYERS, WEEKS, rules, stats_with

POSITIONS = {player.id: player.positions for player in PLAYERS.values()}


def worth(measure="value", changed=None, **changes):
    return season_worth(measure, rules(**changes), 2024, stats_with(changed), POSITIONS).players


def test_a_starter_is_worth_his_points_over_a_free_agent():
    assert worth()["rb1"] == (20 - 4) * WEEKS


def test_a_kicker_who_outscores_a_running_back_can_be_worth_far_less():
    changed = {("k1", week): 16 for week in range(1, WEEKS + 1)}
    assert worth("points", changed)["k1"] > worth("points", changed)["rb2"]
    assert worth("value", changed)["k1"] == (16 - 8) * WEEKS < worth("value", changed)["rb2"]


def test_a_backup_counts_only_in_the_weeks_that_he_is_needed():
    assert worth()["rb3"] == 0
    hurt = worth(changed={("rb1", 4): None, ("rb1", 5): None})
    assert hurt["rb3"] == (10 - 4) * 2
    assert hurt["rb1"] == (20 - 4) * (WEEKS - 2)


def test_a_big_day_on_the_bench_counts_nothing():
    assert worth(changed={("rb4", 6): 30})["rb4"] == 0


def test_in_best_ball_the_big_day_counts():
    assert worth(changed={("rb4", 6): 30}, best_ball=True)["rb4"] == 30 - 4


def test_a_starters_bad_day_counts_against_him():
    assert worth(changed={("rb1", 6): 0})["rb1"] == (20 - 4) * (WEEKS - 1) - 4


def test_more_slots_make_more_starters():
    assert worth(slots=("RB", "FLEX", "K"))["rb4"] == (8 - 4) * WEEKS


def test_in_superflex_a_back_stands_in_for_a_quarterback_when_none_is_left():
    points = {f"qb{n}": 20 for n in range(4)} | {f"rb{n}": 4 for n in range(20)}
    lines = StatLines.of({player: {"pts": x} for player, x in points.items()})
    stats = {(2024, week): lines for week in range(1, WEEKS + 1)}
    positions = {player: (player[:2].upper(),) for player in points}
    superflex = rules(slots=("QB", "RB", "RB", "SUPER_FLEX"))
    found = season_worth("value", superflex, 2024, stats, positions).players
    assert {found[f"qb{n}"] for n in range(4)} == {(20 - 4) * WEEKS}


def test_only_the_weeks_that_the_league_plays_count():
    assert worth("points", first_week=4)["rb1"] == 20 * (WEEKS - 3)


@pytest.mark.parametrize("measure", ["value", "points"])
def test_a_season_with_a_week_of_stats_missing_is_not_judged(measure):
    stats = stats_with()
    del stats[2024, 3]
    assert season_worth(measure, rules(), 2024, stats, POSITIONS) is None
