"""The blog's method, as the baseline of the pick benchmarks."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import truncnorm

from analytics.picks.curve import Curve, pivot_of, span_of
from analytics.picks.history import Board, History, Outcome
from analytics.picks.worth import Floats
from analytics.sampling import Posterior, sample
from bot.jobs.cmdstan import compiled_program
from bot.settings import Settings

# The blog's posterior means, and its league: 12 teams, 26 rounds.
MEANS = {"intercept": 101.02, "mu_a": 5.378, "mu_b": -0.01162, "sigma_a": 94.21, "sigma_b": 0.0258}
BOARD = Board(teams=12, size=312, starters=120)
_UNIT = 220.0

Parameters = Mapping[str, Floats] | Mapping[str, float]


def normal_at(parameters: Parameters, pick: Floats | int) -> tuple[Floats, Floats]:
    location = parameters["intercept"] + np.exp(parameters["mu_a"] + parameters["mu_b"] * pick)
    return location, parameters["sigma_a"] + parameters["sigma_b"] * pick


def truncated_draws(location: Floats, spread: Floats, rng: np.random.Generator) -> Floats:
    return truncnorm.rvs(-location / spread, np.inf, location, spread, random_state=rng)


def simulated_history(drafts: int, rng: np.random.Generator) -> History:
    """Drafts whose points come from the blog's posterior means."""
    numbers = np.tile(np.arange(1, BOARD.size + 1), drafts)
    points = truncated_draws(*normal_at(MEANS, numbers), rng)
    outcomes = tuple(
        Outcome(index // BOARD.size, number, False, number, number / BOARD.starters, scored, 1)
        for index, (number, scored) in enumerate(
            zip(numbers.tolist(), points.tolist(), strict=True)
        )
    )
    return History("points", "yearly", BOARD, {0: _UNIT}, outcomes)


def curve_at_means() -> Curve:
    """Our curve, pinned to the blog's posterior means."""
    history = History("points", "yearly", BOARD, {0: _UNIT})
    pivot, span = pivot_of(history) * BOARD.starters, span_of(history) * BOARD.starters
    (start, middle, _), (first, _, last) = normal_at(MEANS, np.array([0, pivot, span]))
    fall = np.log(start / middle)
    theta = np.log(
        [start / _UNIT, fall, -MEANS["mu_b"] * pivot - fall, first / _UNIT, last / _UNIT]
    )
    return Curve(history, theta[None], _UNIT, fitted=True, borrows=False)


def fit(history: History, iterations: int = 4000, **settings: object) -> Posterior:
    """By default with the blog's settings: four chains of 4,000 warm-up and 4,000 kept draws."""
    executable = compiled_program(Settings().cache, Path(__file__).with_suffix(".stan"))
    used = history.used
    data = {
        "picks": len(used),
        "number": [max(outcome.place, 1) for outcome in used],
        "points": [outcome.worth for outcome in used],
    }
    return sample(executable, data, seed=123, warmup=iterations, draws=iterations, **settings)


def trade(parameters: Parameters, give: Sequence[int], get: Sequence[int]) -> float:
    """100 simulations for each of 16,000 draws, with the histogram, in plain NumPy and pyplot.

    Unlike the blog it redraws points below zero, as was fitted, so that the chances compare.
    """
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)

    def points(pick: int) -> Floats:
        location, spread = (np.tile(draws, 100) for draws in normal_at(parameters, pick))
        drawn = rng.normal(location, spread)
        while (negative := drawn < 0).any():
            drawn[negative] = rng.normal(location[negative], spread[negative])
        return drawn

    margins = sum(map(points, get)) - sum(map(points, give))
    win = float((margins > 0).mean())
    plt.switch_backend("agg")
    plt.hist([margins[margins <= 0], margins[margins > 0]], 40, stacked=True, label=["A", "B"])
    plt.axvline(0, linestyle="dashed", color="red")
    plt.title(f"Team B wins in {win:.2%} of simulations")
    plt.xlabel("Points gained by team B")
    plt.ylabel("Simulations")
    plt.legend()
    plt.savefig(io.BytesIO(), format="png")
    plt.close()
    return win
