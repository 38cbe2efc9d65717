from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.league.draft import Draft
from analytics.picks.drafts import coming_drafts, expected_keepers, next_draft
from analytics.picks.history import PickBoard, history_key, pick_history
from tests.support.picks import PLAYERS, drafted, league, season, stats_with


def history(*seasons, measure="value"):
    whole = league(*seasons)
    return pick_history(whole, next_draft(whole), measure, stats_with(), PLAYERS)


def test_keepers_and_empty_picks_are_left_out_but_a_player_who_never_played_is_a_bust():
    found = history(season(2024, drafted(2024, "rb1", None, "retired", "rb2", keepers=["rb2"])))
    assert [(each.number, each.worth) for each in found.used] == [(1, 160), (3, 0)]
    assert [each.number for each in found.outcomes if each.keeper] == [4]


def test_auctions_and_unfinished_seasons_are_left_out():
    found = history(
        season(2022, drafted(2022, "rb1")),
        season(2023, drafted(2023, "rb1", style="auction")),
        season(2024, drafted(2024, "rb1"), status="in_season"),
    )
    assert found.years == [2022]


@pytest.mark.parametrize("before", [{"scoring": {"pts": 0.5}}, {"first_week": 6}])
@pytest.mark.parametrize(("measure", "expected"), [("value", 160), ("points", 200)])
def test_seasons_under_other_rules_are_restated_in_todays_points(before, measure, expected):
    seasons = season(2023, drafted(2023, "rb1"), **before), season(2024, drafted(2024, "rb1"))
    found = history(*seasons, measure=measure)
    assert [each.worth for each in found.used] == pytest.approx([expected, expected])


def test_a_pick_of_a_smaller_league_stands_deeper_in_a_bigger_one():
    found = history(
        season(2023, drafted(2023, "rb1", "rb2")), season(2024, status="pre_draft", teams=4)
    )
    assert (found.board.size, [each.place for each in found.used]) == (16, [2, 4])


def test_rookie_picks_count_three_seasons_and_never_mix_with_the_start_up():
    found = history(
        season(2020, drafted(2020, "rb2"), kind="dynasty"),
        *(season(y, drafted(y, "rb1", rookies=True), kind="dynasty") for y in range(2021, 2025)),
    )
    assert found.kind == "rookie"
    assert [(each.worth, each.seasons_played) for each in found.used] == [
        *((480, 3), (480, 3), (320, 2), (160, 1))
    ]


def test_a_new_league_takes_its_scale_from_last_year():
    plain = history(season(2025, status="pre_draft"))
    doubled = history(season(2025, status="pre_draft", scoring={"pts": 2.0}))
    assert not plain.used
    assert doubled.unit == 2 * plain.unit


def test_a_new_dynasty_league_has_a_start_up_and_then_rookie_drafts():
    coming = coming_drafts(league(season(2025, status="pre_draft", kind="dynasty")))
    assert {kind: draft.season for kind, draft in coming.items()} == {
        "startup": 2025,
        "rookie": 2026,
    }


def test_an_abandoned_draft_is_not_the_next_one():
    left_open = Draft("old", 2024, "snake", "pre_draft", 2, 4)
    playing = replace(season(2024, left_open, status="in_season"), last_scored_week=3)
    assert next_draft(league(playing)).season == 2025


def test_a_keeper_league_expects_keepers_from_its_second_draft():
    first = league(season(2024, status="pre_draft", kind="keeper", keepers=1))
    second = league(season(2024, drafted(2024, "rb1"), kind="keeper", keepers=1))
    assert [expected_keepers(each, next_draft(each)) for each in (first, second)] == [0, 2]


def test_the_key_follows_the_drafts_and_rules_but_not_the_running_season():
    def key(first="rb1", week=1, **changes):
        running = replace(season(2024, status="in_season", **changes), last_scored_week=week)
        whole = league(season(2023, drafted(2023, first)), running)
        return history_key(whole, next_draft(whole), "value")

    assert key() == key(week=5) == key(faab_budget=50)
    assert len({key(), key("rb2"), key(bench=3), key(scoring={"pts": 2})}) == 4


@given(st.integers(2, 400), st.integers(0, 500))
def test_a_later_pick_always_reaches_deeper(size, keepers):
    assert (np.diff(PickBoard(2, size, 20, keepers).depth(np.arange(1.0, size + 2))) > 0).all()
