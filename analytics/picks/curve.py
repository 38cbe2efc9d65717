"""A fitted curve: the distribution of what each pick of a draft will turn out to be worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from analytics.picks.history import History
from analytics.picks.worth import Floats
from analytics.seeds import generator_for

SIMULATIONS = 512_000

# Picks at a time, so that their draws stay in the processor's cache.
_BLOCK = 16
_BAND_DRAWS = 250
_BAND_HALVINGS = 18

# The standard normal as tables, because importing SciPy takes longer than a whole trade check.
_Z = np.linspace(-8, 8, 3201)
_BELOW = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in _Z.tolist()])
_FLOORED_MEAN = _Z * _BELOW + np.exp(-(_Z**2) / 2) / math.sqrt(2 * math.pi)


@dataclass(frozen=True, eq=False)
class Curve:
    """The distribution of what each pick of a draft turns out to be worth."""

    # What it was fitted to; with `fitted` false, only what it was rescaled to.
    history: History
    # Draws of the Stan program's `theta`, one a row.
    theta: Floats
    # Points for each unit of the model.
    unit: float
    fitted: bool
    # Whether the shipped prior stands behind it.
    borrows: bool

    @cached_property
    def span(self) -> float:
        """The depth of the deepest pick, past or to come, and one pick more."""
        return span_of(self.history)

    def normals(self, picks: Sequence[int], every: int = 1) -> tuple[Floats, Floats]:
        """Find the location and spread of picks' worth, in points: [pick, draw] each.

        Below zero, raw points are truncated and value counts as zero.
        """
        return self.normals_at(self.history.board.depth(np.array(picks, float)), every)

    def normals_at(self, depths: Floats, every: int = 1) -> tuple[Floats, Floats]:
        """Find the location and spread of worth at depths in the pool: [depth, draw] each."""
        theta, depth = self.theta[::every].T, depths[:, None]
        if self.history.measure == "value":
            bend, pivot = np.exp(theta[2]), pivot_of(self.history)
            lateness = (1 + bend / pivot) * np.log((depth + bend) / (pivot + bend))
            spread = self.unit * np.exp(theta[3] - np.exp(theta[4]) * lateness)
            return (theta[0] - np.exp(theta[1]) * lateness) * spread, spread
        blog = {name: draws[::every] for name, draws in self.parameters.items()}
        pick = np.minimum(depth, self.span) * self.history.board.starters
        location = blog["intercept"] + np.exp(blog["mu_a"] + blog["mu_b"] * pick)
        return location, blog["sigma_a"] + blog["sigma_b"] * pick

    @cached_property
    def parameters(self) -> dict[str, Floats]:
        """Draws of the raw-points model's parameters, in points and pick numbers."""
        start, fall, haste, first, last = np.exp(self.theta.T)
        amplitude = start * np.expm1(-fall) / np.expm1(-fall - haste)
        starters = self.history.board.starters
        return {
            "intercept": self.unit * (start - amplitude),
            "mu_a": np.log(self.unit * amplitude),
            "mu_b": -(fall + haste) / (pivot_of(self.history) * starters),
            "sigma_a": self.unit * first,
            "sigma_b": self.unit * (last - first) / (self.span * starters),
        }

    def means(self, picks: Sequence[int]) -> Floats:
        """Find what each of these overall picks is worth on average."""
        table = _FLOORED_MEAN if self.history.measure == "value" else _FLOORED_MEAN / _BELOW
        new = sorted({*picks} - {*self._means})
        for start in range(0, len(new), _BLOCK):
            block = new[start : start + _BLOCK]
            location, spread = self.normals(block)
            height = location / spread
            floored = np.maximum(np.interp(height, _Z, table), height)
            self._means.update(zip(block, (spread * floored).mean(axis=1).tolist(), strict=True))
        return np.array([self._means[pick] for pick in picks], float)

    @cached_property
    def _means(self) -> dict[int, float]:
        """The means that have been asked for so far, by pick."""
        return {}

    def quantiles(self, picks: Sequence[int], level: float) -> Floats:
        """Find a quantile of each pick's worth, with the doubt about the curve included."""
        location, spread = self.normals(picks, max(len(self.theta) // _BAND_DRAWS, 1))
        possible = (
            1 if self.history.measure == "value" else np.interp(location / spread, _Z, _BELOW)
        )
        found, step = np.zeros(len(picks)), float((np.abs(location) + 6 * spread).max())
        for _ in range(_BAND_HALVINGS):
            step /= 2
            above = np.interp((location - (found + step)[:, None]) / spread, _Z, _BELOW) / possible
            found += step * (above.mean(axis=1) > 1 - level)
        return found

    def simulate(
        self, picks: Sequence[int], rng: np.random.Generator, simulations: int = SIMULATIONS
    ) -> NDArray[np.float32]:
        """Simulate the worth of one pick that is equally likely to be any of `picks`.

        Simulation i rests on the same draw of the curve in every call, so picks can be summed.
        """
        location, spread = (table.astype(np.float32).ravel() for table in self.normals(picks))
        draws = len(self.theta)
        if len(picks) == 1:
            location, spread = np.resize(location, simulations), np.resize(spread, simulations)
        else:
            cells = np.resize(np.arange(draws), simulations)
            cells += draws * rng.integers(len(picks), size=simulations)
            location, spread = location[cells], spread[cells]
        first = rng.integers(SIMULATIONS)
        outcomes: NDArray[np.float32] = _luck(simulations)[first : first + simulations] * spread
        outcomes += location
        if self.history.measure == "value":
            return np.maximum(outcomes, 0, out=outcomes)
        # The location is never negative, so at least half of each round of redraws is kept.
        again = np.flatnonzero(outcomes < 0)
        while len(again):
            redrawn = location[again] + spread[again] * rng.standard_normal(len(again), np.float32)
            outcomes[again] = redrawn
            again = again[redrawn < 0]
        return outcomes


@lru_cache(maxsize=2)
def _luck(simulations: int) -> NDArray[np.float32]:
    """Draw normal scores once, of which each pick takes a run. Drawing them is most of the work."""
    return generator_for("picks' luck").standard_normal(SIMULATIONS + simulations, np.float32)


def pivot_of(history: History) -> float:
    """The depth at which a model's parameters are stated: one that the data pins down."""
    if history.measure == "value":
        return 0.4
    return 0.25 if history.kind == "rookie" else 1.0


def span_of(history: History) -> float:
    """The depth of the deepest pick, past or to come, and one pick more."""
    board = history.board
    deepest = max([board.size / board.starters, *(outcome.depth for outcome in history.outcomes)])
    return deepest + 1 / board.starters
