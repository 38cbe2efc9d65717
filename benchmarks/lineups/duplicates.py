"""Fit and score the expected duplicates: a Poisson regression on the recorded fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.duplicates import duplicate_shares, duplicate_terms
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.slate import Wishes
from analytics.dfs.solver import Solver
from analytics.players.calibration import Floats
from benchmarks.contests.data import Recorded, Week, recorded_contests
from benchmarks.figures import Figure

_TERMS = ("constant", "double-up", "ownership", "unspent")
_FEWEST_ENTRIES = 1000
# Larger files take long to read, and would outweigh the rest.
_MOST_BYTES = 1_500_000


@dataclass(frozen=True, eq=False)
class CountedCopies:
    """Lineups that were chosen without a look at a contest's field, and their copies in it."""

    week: Week
    kind: str
    opponents: int
    terms: Floats
    copies: Floats

    def expected(self, weights: Floats, most_popular: float = np.inf) -> Floats:
        return self.opponents * duplicate_shares(self.terms, weights, most_popular)


def duplicate_figures(data: Path) -> Iterator[Figure]:
    """Print the weights for all the contests, and score each week by a fit without it."""
    everything = [_counted(each) for each in recorded_contests(data) if _has_whole_field(each)]
    if not everything:
        return
    for term, weight in zip(_TERMS, _fit(everything), strict=True):
        yield Figure(f"duplicates: weight of {term}", float(weight))
    yield Figure("duplicates: most popular", _most_popular(everything))
    for kind in sorted({each.kind for each in everything}):
        contests = [each for each in everything if each.kind == kind]
        expected = []
        for each in contests:
            others = [other for other in everything if other.week != each.week]
            expected.append(each.expected(_fit(others), _most_popular(others)).sum())
        real = [each.copies.sum() for each in contests]
        misses = np.abs(np.log((np.array(real) + 1) / (np.array(expected) + 1)))
        yield Figure(f"duplicates, {kind}: contests", len(contests))
        yield Figure(f"duplicates, {kind}: expected on unseen weeks", float(sum(expected)))
        yield Figure(f"duplicates, {kind}: real", float(sum(real)))
        yield Figure(
            f"duplicates, {kind}: median factor of error", float(np.exp(np.median(misses)))
        )


def _most_popular(contests: Sequence[CountedCopies]) -> float:
    return max(float(each.terms[:, _TERMS.index("ownership")].max()) for each in contests)


def _has_whole_field(contest: Recorded) -> bool:
    path = contest.standings
    if not path or not path.exists() or path.stat().st_size > _MOST_BYTES:
        return False
    is_usable = contest.market.points.any() and contest.placed.standings.is_whole
    return bool(is_usable and len(contest.placed.lineups) >= _FEWEST_ENTRIES)


def _counted(contest: Recorded) -> CountedCopies:
    market, rng = contest.market, np.random.default_rng(0)
    unpicked = frozenset(np.flatnonzero(market.points <= 0).tolist())
    solver = Solver(market.slate, Wishes(banned=unpicked))
    # The best by the projections, and the best by others that differ a little.
    lineups = solver.best(market.points, 100).lineups
    for _ in range(400):
        lineups += solver.best(market.points * rng.normal(1, 0.1, len(market.points))).lineups
    lineups = list(dict.fromkeys(lineups))
    field = contest.field
    counts = dict(zip(map(bytes, np.sort(field.lineups)), field.counts.tolist(), strict=True))
    copies = [counts.get(bytes(picks), 0) for picks in np.sort(market.picks(lineups))]
    terms = duplicate_terms(
        forecast_ownership(market, shipped_crowd(), contest.kind), contest.kind, lineups
    )
    return CountedCopies(contest.week, contest.kind, field.size, terms, np.array(copies, float))


def _fit(contests: Sequence[CountedCopies]) -> Floats:
    """Newton's method, from the rate that ignores the terms."""
    terms = np.vstack([each.terms for each in contests])
    copies = np.concatenate([each.copies for each in contests])
    chances = sum(each.opponents * len(each.copies) for each in contests)
    weights = np.array([np.log(copies.sum() / chances), 0, 0, 0])
    for _ in range(100):
        expected = np.concatenate([each.expected(weights) for each in contests])
        weights += 0.3 * np.linalg.solve(terms.T * expected @ terms, terms.T @ (copies - expected))
    return weights
