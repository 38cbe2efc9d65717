from dataclasses import replace

import pytest

from analytics.season.scorecard import Tally, game_calls, in_bands
from tests.support.seasons import playoffs, schedule, season


def test_each_game_is_scored_once_and_a_tie_counts_half():
    points = {1: 90, 2: 100, 3: 80, 4: 80, 5: 70, 6: 60}
    weeks = schedule(1, (1, 2), (3, 4), (5, 6), idle=(7,), points=points)
    league = season(7, playoffs(2, 3), scored=1, weeks=weeks)
    calls = game_calls(league, 1, {1: 0.8, 2: 0.2, 3: 0.4, 4: 0.6, 5: 0.9, 6: 0.1})
    assert calls == [(0.8, 0), (0.6, 0.5), (0.9, 1)]
    tally = Tally.of(calls)
    assert (tally.expected, tally.happened, tally.margin) == pytest.approx((2.3, 1.5, 1.4))
    assert in_bands(calls, 2).ravel() == pytest.approx([0.7, 0.25, 2, 0.9, 1, 1])


def test_a_two_week_round_is_scored_when_it_ends():
    first = schedule(2, (1, 2), points={1: 100, 2: 80})
    second = schedule(3, (1, 2), points={1: 90, 2: 115})
    league = season(2, playoffs(2, 2, (2,)), scored=2, weeks=[*first, *second])
    assert game_calls(league, 2, {1: 0.7, 2: 0.3}) == []
    assert game_calls(replace(league, last_scored_week=3), 2, {1: 0.7, 2: 0.3}) == [(0.7, 0)]
