from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.drafts import curve_key
from analytics.picks.history import History
from analytics.picks.priors import prior_curve, shipped_prior
from analytics.trades.picks import pick_draws, simulate_trade, weigh_picks
from analytics.value.picks import Finishes, PickValues
from testbed.blog_drafts import BOARD, curve_at_means

DRAFT = Draft("", 2026, "snake", "pre_draft", 12, 26)
VALUE = prior_curve(History("value", "yearly", BOARD, {0: 80.0}), shipped_prior("value", "yearly"))
POINTS = curve_at_means()


def pick(*numbers):
    return PickAsset(DRAFT, 2026, numbers)


def trade(curve, give, get):
    return simulate_trade(
        PickValues({curve_key(DRAFT): curve}, 2026), [*map(pick, give)], [*map(pick, get)]
    )


@pytest.mark.parametrize(
    ("give", "get", "win"), [([1], [100], 0.145), ([45, 244], [56, 113], 0.54)]
)
def test_the_blogs_trades(give, get, win):
    assert trade(POINTS, give, get).win == pytest.approx(win, abs=0.005)


def test_the_last_four_picks_beat_the_first_only_in_raw_points():
    last = [309, 310, 311, 312]
    assert trade(POINTS, [1], last).win > 0.75
    assert trade(VALUE, last, [1]).win > 0.8


def test_extra_picks_cost_roster_spots():
    result = trade(VALUE, [30], [40, 311, 312])
    assert result.expected_gain == pytest.approx(trade(VALUE, [30], [40]).expected_gain, abs=0.1)


def test_two_late_picks_mostly_tie():
    result = trade(VALUE, [300], [301])
    assert result.tie == pytest.approx(np.mean(result.margins == 0))
    assert result.tie > 0.5
    assert result.win == pytest.approx(result.loss, abs=0.005)


def test_two_picks_described_alike_have_their_own_luck():
    first = pick(*range(1, 13))
    two = simulate_trade(
        PickValues({curve_key(DRAFT): VALUE}, 2026), [pick(311), pick(312)], [first, first]
    )
    assert two.margins.std() == pytest.approx(np.sqrt(2) * pick_draws(VALUE, first).std(), rel=0.05)


@settings(max_examples=8)
@given(st.lists(st.integers(1, 312), min_size=2, max_size=5, unique=True), st.data())
def test_swapping_sides_mirrors_the_answer(numbers, data):
    cut = data.draw(st.integers(1, len(numbers) - 1))
    one, other = (
        trade(VALUE, numbers[:cut], numbers[cut:]),
        trade(VALUE, numbers[cut:], numbers[:cut]),
    )
    assert (one.win, one.loss, one.expected_gain) == (other.loss, other.win, -other.expected_gain)
    assert one.margins.mean() == pytest.approx(one.expected_gain, abs=0.8)


def first_of(year, origin, style="linear"):
    draft = replace(DRAFT, season=year, style=style)
    return PickAsset(draft, year, tuple(range(1, 13)), origin=origin)


def values_in_2025(discount):
    """Team 1 is sure to finish last, and team 12 first."""
    finishes = Finishes(2025, dict(enumerate(np.eye(12).tolist(), 1)))
    curves = {(year, False): VALUE for year in range(2026, 2031)}
    return PickValues(curves, 2025, discount, [finishes])


def test_a_bad_teams_pick_is_early_and_that_fades_with_the_years():
    values = values_in_2025(1)
    leads = [values.of(first_of(y, 1)) - values.of(first_of(y, 12)) for y in range(2026, 2031)]
    assert leads[0] == pytest.approx(-np.diff(VALUE.means([1, 12]))[0], abs=0.02)
    assert leads == sorted(leads, reverse=True) and leads[-1] < leads[0] / 10
    second = replace(first_of(2026, 1, "snake"), numbers=tuple(range(13, 25)))
    assert {*values.slots(second)} == {24}


def test_sooner_is_worth_more():
    values, soon, late = values_in_2025(0.8), first_of(2026, None), first_of(2030, None)
    assert values.of(late) == pytest.approx(0.8**4 * values.of(soon), abs=0.02)
    assert weigh_picks(values, [soon], [late]).degree in ("clear", "lopsided")
    outcome = simulate_trade(values, [soon], [late])
    assert outcome.margins.mean() == pytest.approx(outcome.expected_gain, abs=0.5)
