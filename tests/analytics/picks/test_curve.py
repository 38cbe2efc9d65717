from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.picks.drafts import DraftKind
from analytics.picks.fitting import PROGRAMS
from analytics.picks.history import History, PickBoard, PickOutcome
from analytics.picks.priors import VAGUE, prior_curve, shipped_prior
from bot.jobs.cmdstan import compiled_model
from bot.jobs.pick_fits import fit_curve, fit_prior
from testbed import blog_drafts
from tests.support.stan import CACHE

BOARD = PickBoard(teams=10, size=60, starters=50)


def unfitted(measure, kind="yearly", board=BOARD, unit=100.0):
    return prior_curve(History(measure, kind, board, {2024: unit}), shipped_prior(measure, kind))


def drafts_from(curve, drafts, seasons_played=1, shrink=1.0):
    rng, picks = np.random.default_rng(seasons_played), range(1, BOARD.size + 1)
    return tuple(
        PickOutcome(year, pick, False, pick, pick / BOARD.starters, shrink * worth, seasons_played)
        for pick in picks
        for year, worth in enumerate(curve.simulate([pick], rng, drafts).tolist())
    )


def pinned(kind, theta):
    return replace(unfitted("value", kind), theta=np.array([theta]))


def value_model():
    return compiled_model(CACHE, PROGRAMS["value"])


@pytest.mark.parametrize("measure", PROGRAMS)
@pytest.mark.parametrize("kind", get_args(DraftKind))
def test_what_is_simulated_is_what_is_plotted(measure, kind):
    curve = unfitted(measure, kind)
    for pick in (1, 60):
        draws = curve.simulate([pick], np.random.default_rng(0), 100_000)
        assert draws.min() >= 0
        assert draws.mean() == pytest.approx(curve.means([pick])[0], abs=float(draws.std()) / 80)
        above = np.mean(draws > curve.quantiles([pick], 0.95))
        assert above == pytest.approx(min(0.05, np.mean(draws > 0)), abs=0.006)


def test_an_unknown_slot_is_a_mix_of_the_round():
    curve, first_round = unfitted("value"), range(1, 11)
    draws = curve.simulate(first_round, np.random.default_rng(0))
    assert draws.mean() == pytest.approx(curve.means(first_round).mean(), rel=0.005)


@settings(max_examples=25)
@given(st.lists(st.floats(-3, 2), min_size=7, max_size=7), st.integers(0, 60))
def test_value_never_rises_with_the_pick_whatever_the_parameters(theta, keepers):
    curve = replace(
        unfitted("value", board=replace(BOARD, keepers=keepers)), theta=np.array([theta])
    )
    picks = range(1, BOARD.size + 2)
    for line in (curve.means(picks), curve.quantiles(picks, 0.05), curve.quantiles(picks, 0.95)):
        assert (np.diff(line) <= 1e-9).all()


def test_the_prior_is_rescaled_to_size_and_scoring():
    big = unfitted("value", board=PickBoard(20, 120, 100), unit=150.0)
    assert big.means([20, 100]) == pytest.approx(1.5 * unfitted("value").means([10, 50]))


def test_drafts_simulated_from_the_blogs_means_give_them_back():
    history = blog_drafts.simulated_history(20, np.random.default_rng(1))
    curve, posterior = fit_curve(history, VAGUE["points"], compiled_model(CACHE, "pick_points"))
    assert posterior.passed
    assert not curve.borrows
    for name, draws in curve.parameters.items():
        assert draws.mean() == pytest.approx(blog_drafts.MEANS[name], abs=3 * draws.std())
    assert curve.parameters["mu_a"].std() < 0.05


def test_a_long_history_overrules_the_prior_and_one_draft_only_moves_it():
    truth, prior = pinned("yearly", [1.5, -0.5, -1.5, 0.2, -2, 0, 0]), unfitted("value")
    shipped, picks = shipped_prior("value", "yearly"), [5, 30, 55]
    one, many = (
        fit_curve(replace(truth.history, outcomes=drafts_from(truth, n)), shipped, value_model())[0]
        for n in (1, 150)
    )
    assert many.means(picks) == pytest.approx(truth.means(picks), rel=0.06)
    assert (prior.means(picks) < one.means(picks)).all()
    assert (one.means(picks) < 0.9 * truth.means(picks)).all()


def test_rookie_classes_with_seasons_to_play_do_not_drag_the_curve_down():
    truth = pinned("rookie", [0.5, -0.3, -1.5, 0.4, -2, 0, 0])
    outcomes = drafts_from(truth, 30, 3) + drafts_from(truth, 30, 1, shrink=1 / 3)
    history = replace(truth.history, outcomes=outcomes)
    curve, _ = fit_curve(history, VAGUE["value"], value_model())
    assert curve.means([5, 30]) == pytest.approx(truth.means([5, 30]), rel=0.1)


def test_a_prior_stays_open_minded_however_many_drafts_are_behind_it():
    truth = pinned("yearly", [1.0, -0.5, -1.5, 0.0, -2, 0, 0])
    history = replace(truth.history, outcomes=drafts_from(truth, 100))
    prior = fit_prior([history, history], value_model())
    assert prior.mean[0] == pytest.approx(1.0, abs=0.1)
    assert 0.05 < prior.factor[0][0] < 0.2
