import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.history import History
from analytics.picks.priors import prior_curve, shipped_prior
from analytics.trades.picks import TradeOutcome, curve_key, pick_draws, simulate_trade
from testbed.blog_drafts import BOARD, curve_at_means

DRAFT = Draft("", 2026, "snake", "pre_draft", 12, 26)
VALUE = prior_curve(History("value", "yearly", BOARD, {0: 80.0}), shipped_prior("value", "yearly"))
POINTS = curve_at_means()


def pick(*numbers):
    return PickAsset(DRAFT, 2026, numbers)


def trade(curve, give, get):
    return simulate_trade({curve_key(DRAFT): curve}, [*map(pick, give)], [*map(pick, get)])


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
    assert result.roster_gain == pytest.approx(-2 * VALUE.means([313])[0])
    assert result.expected_gain == pytest.approx(trade(VALUE, [30], [40]).expected_gain, abs=0.1)


def test_two_late_picks_mostly_tie():
    result = trade(VALUE, [300], [301])
    assert result.tie == pytest.approx(np.mean(result.margins == 0))
    assert result.tie > 0.5
    assert result.win == pytest.approx(result.loss, abs=0.005)


def test_two_picks_described_alike_have_their_own_luck():
    first = pick(*range(1, 13))
    two = simulate_trade({curve_key(DRAFT): VALUE}, [pick(311), pick(312)], [first, first])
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


@pytest.mark.parametrize(
    ("wins", "losses", "ties", "mean", "close"),
    [
        (56, 44, 0, 30, True),
        (61, 39, 0, 30, False),
        (35, 15, 50, 30, False),
        (70, 30, 0, -5, True),
        (100, 0, 0, 0.4, True),
        (0, 0, 100, 0, True),
    ],
)
def test_a_close_call_is_close_from_either_side(wins, losses, ties, mean, close):
    margins = np.repeat([1.0, -1.0, 0.0], [wins, losses, ties])
    assert TradeOutcome.of(margins, mean).is_close is close
    assert TradeOutcome.of(-margins, -mean).is_close is close
