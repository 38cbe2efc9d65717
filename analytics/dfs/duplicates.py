"""How many opponents can be expected to enter the very same lineup."""

from collections.abc import Sequence

import numpy as np

from analytics.dfs.contest import Kind
from analytics.dfs.ownership import Ownership
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats

# Of `duplicate_terms`, for the log of one opponent's chance to have a lineup. To refit them:
# python -m benchmarks lineups --only duplicates
_WEIGHTS = (-4.496, 1.418, 0.514, -1.391)
# No recorded lineup was in a larger share of its field.
_LARGEST_SHARE = 0.12


def duplicate_terms(ownership: Ownership, kind: Kind, lineups: Sequence[Lineup]) -> Floats:
    """Describe each lineup by a constant, the kind of contest, its ownership and salary left."""
    market = ownership.market
    picks = market.picks(lineups)
    popularity = np.log(ownership.expected()[picks] + 1e-4).sum(axis=1)
    unspent = (market.slate.format.cap - market.salaries[picks].sum(axis=1)).clip(0)
    constants = np.tile([1, kind == "double-up"], (len(picks), 1))
    return np.column_stack([constants, popularity, np.log1p(unspent / 100)])


def expected_duplicates(
    ownership: Ownership, kind: Kind, lineups: Sequence[Lineup], opponents: int
) -> Floats:
    """Estimate each lineup's copies among the opponents, by a regression on real contests."""
    share = np.exp(duplicate_terms(ownership, kind, lineups) @ _WEIGHTS)
    return np.asarray(opponents * np.minimum(share, _LARGEST_SHARE))
