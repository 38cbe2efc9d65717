from datetime import date

import pytest

from analytics.dfs.points import choose_sources, site_points
from analytics.dfs.timing import week_of
from analytics.league.scoring import StatLines
from testbed.slates import invent_slate


def test_each_site_scores_catches_and_fumbles_its_own_way():
    lines = StatLines.of({"a": {"rec": 4, "rec_yd": 10, "fum_lost": 1}})
    assert site_points(lines, "DraftKings") == {"a": 4.0}
    assert site_points(lines, "FanDuel") == {"a": 1.0}


def test_a_bonus_counts_by_its_chance():
    lines = StatLines.of({"even": {"pass_yd": 305}, "sure": {"rush_yd": 400}})
    assert site_points(lines, "FanDuel", bonuses=False) == {"even": 12.2, "sure": 40}
    assert site_points(lines, "FanDuel") == pytest.approx({"even": 13.7, "sure": 43}, abs=0.02)


def test_a_defence_is_not_given_its_likeliest_tier_for_certain():
    lines = StatLines.of({str(n): {"pts_allow": n} for n in (-99, 20, 21, 99)})
    points = site_points(lines, "DraftKings")
    assert (points["-99"], points["99"]) == (10, -4)
    assert 0.1 < points["20"] - points["21"] < 0.5


def test_only_locks_and_thin_positions_fall_back_on_the_next_source():
    slate = invent_slate()
    everyone = dict.fromkeys(range(len(slate.players)), 1.0)
    upload = {i: 2.0 for i in everyone if slate.players[i].position != "DEF" and i not in (0, 1)}
    ranks = choose_sources(slate, [upload, {}, everyone], needed=[1])
    assert 0 not in ranks
    assert (ranks[1], ranks[2], ranks[12]) == (2, 0, 2)


@pytest.mark.parametrize(
    ("day", "week"),
    [
        (date(2019, 11, 3), (2019, 9)),
        (date(2025, 9, 4), (2025, 1)),
        (date(2025, 9, 8), (2025, 1)),
        (date(2027, 1, 3), (2026, 17)),
        (date(2019, 1, 5), None),
        (date(2022, 8, 4), None),
    ],
)
def test_a_date_gives_its_week(day, week):
    assert week_of(day) == week
