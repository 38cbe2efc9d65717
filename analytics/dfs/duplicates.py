"""How many opponents can be expected to enter the very same lineup."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analytics.dfs.field import FieldSampler
from analytics.dfs.ownership import Ownership
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats

_SAMPLED = 20_000
_SALARY_STEP = 100


def expected_duplicates(
    ownership: Ownership, lineups: Sequence[Lineup], opponents: int, rng: np.random.Generator
) -> Floats:
    """Estimate each lineup's copies among the opponents.

    A lineup's chance goes with the product of its players' ownership, and with how usual its
    unspent salary is. The scale is that at which two entries of a simulated field coincide.
    """
    market, owned = ownership.market, ownership.expected()
    field = FieldSampler(ownership, rng).draw(_SAMPLED, owned)

    def unspent(picks: NDArray[np.int16]) -> NDArray[np.int64]:
        left = market.slate.format.cap - market.salaries[picks].sum(axis=1)
        return np.asarray(left.clip(0) // _SALARY_STEP)

    steps = market.slate.format.cap // _SALARY_STEP + 1
    spending = np.bincount(unspent(field.lineups), field.counts, steps) + 0.5

    def weight(picks: NDArray[np.int16]) -> Floats:
        return np.asarray(owned[picks].prod(axis=1) * spending[unspent(picks)])

    copies: Counter[bytes] = Counter()
    for picks, number in zip(np.sort(field.lineups), field.counts.tolist(), strict=True):
        copies[picks.tobytes()] += number
    pairs = max(sum(number * (number - 1) for number in copies.values()), 1)
    scale = pairs / (_SAMPLED * (_SAMPLED - 1)) / field.mean_of(weight(field.lineups))
    return np.asarray(opponents * np.minimum(scale * weight(market.picks(lineups)), 1.0))
