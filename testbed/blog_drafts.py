"""Drafts generated from the figures that the pick-value blog published."""

from collections.abc import Mapping

import numpy as np
from scipy.stats import truncnorm

from analytics.picks.curve import Curve, pivot_of, span_of
from analytics.picks.history import History, PickBoard, PickOutcome
from analytics.picks.worth import Floats

# The blog's posterior means, and its league: 12 teams, 26 rounds.
MEANS = {"intercept": 101.02, "mu_a": 5.378, "mu_b": -0.01162, "sigma_a": 94.21, "sigma_b": 0.0258}


BOARD = PickBoard(teams=12, size=312, starters=120)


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
        PickOutcome(index // BOARD.size, number, False, number, number / BOARD.starters, scored, 1)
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
