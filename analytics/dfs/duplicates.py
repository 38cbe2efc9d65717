"""How many opponents can be expected to enter the very same lineup."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from analytics.dfs.contest import ContestKind
from analytics.dfs.ownership import Ownership
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats

# Of `duplicate_terms`, for the log of one opponent's chance to have a lineup. To refit them:
# python -m benchmarks lineups --only duplicates
_WEIGHTS = (-4.496, 1.418, 0.514, -1.391)
# The most popular lineup that they were fitted on. Beyond it the regression overshoots tenfold.
_MOST_POPULAR = -4.066


def duplicate_terms(ownership: Ownership, kind: ContestKind, lineups: Sequence[Lineup]) -> Floats:
    """Describe each lineup by a constant, the kind of contest, its ownership and salary left."""
    market = ownership.market
    picks = market.picks(lineups)
    popularity = np.log(ownership.expected()[picks] + 1e-4).sum(axis=1)
    unspent = (market.slate.format.cap - market.salaries[picks].sum(axis=1)).clip(0)
    constants = np.tile([1, kind == "double-up"], (len(picks), 1))
    return np.column_stack([constants, popularity, np.log1p(unspent / 100)])


def duplicate_shares(terms: Floats, weights: ArrayLike, most_popular: float) -> Floats:
    """Turn lineups' terms into one opponent's chance to have each."""
    return np.asarray(np.exp(np.minimum(terms, [1, 1, most_popular, np.inf]) @ np.array(weights)))


def expected_duplicates(
    ownership: Ownership, kind: ContestKind, lineups: Sequence[Lineup], opponents: int
) -> Sequence[float | None]:
    """Estimate each lineup's copies among the opponents, by a regression on real contests.

    None of those was a single game, so there the estimates are None.
    """
    if ownership.market.slate.format.has_captain:
        return [None] * len(lineups)
    shares = duplicate_shares(duplicate_terms(ownership, kind, lineups), _WEIGHTS, _MOST_POPULAR)
    return [opponents * float(share) for share in shares]
