"""The measures, fits and reference solvers that the benchmarks bring themselves."""

import numpy as np
import pytest

from benchmarks.contests.experiments import collusion_value, insider_value, sortino
from benchmarks.contests.quadratic import shortfall
from benchmarks.picks.backtest import crps
from benchmarks.season.odds import bracket_figures
from testbed.contests import arena_for, invent_market
from testbed.recordings import needs_recordings


@pytest.mark.parametrize("format_", ["dk-classic", "fd-classic"])
def test_the_quadratic_solver_agrees_with_highs(format_):
    arena = arena_for("tournament", 500, 1, invent_market(format_, 2))
    problem = arena.problem(arena.play(1000, np.random.default_rng(0)), "tournament")
    for seed, risk in enumerate((-0.2, -0.03, 0.03, 0.2)):
        spared = [
            i
            for i in range(52)
            if i % 13 in (0, 2, 5, 10, 12) or np.random.default_rng([seed, i]).random() < 0.2
        ]
        assert shortfall(problem, spared, risk) == (pytest.approx(0, abs=1e-4), True)


def test_crps_agrees_with_the_formula_for_a_normal():
    score = crps(np.array([100.0]), np.array([[100.0]]), np.array([[10.0]]), truncated=False)
    assert score == pytest.approx(10 * (np.sqrt(2) - 1) / np.sqrt(np.pi), rel=0.01)


@needs_recordings
def test_real_results_give_the_real_champions(recorded):
    seasons = [season for each in recorded.values() for season in each.league.seasons]
    scored, champions, _ = bracket_figures(seasons)
    assert scored.value >= 25 and champions.met


def test_insiders_and_colluders_gain():
    insider = insider_value(arena_for("head-to-head", 2, 1), "double-up", 2)
    assert insider.field.mean() > insider.nothing.mean()
    group = collusion_value(lambda entries: arena_for("tournament", 40, entries), 3, 3)
    assert group.pooled.profits.mean() > group.identical.profits.mean()
    assert sortino(group.pooled) > sortino(group.identical)
