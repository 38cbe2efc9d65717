"""Tiers: groups of players whom it is not worth telling apart."""

import numpy as np

from analytics.draft.seats import Floats, Integers

# In points a season: a further tier must remove this much squared, so about this gap between two.
_WORTH_A_TIER = 14.0


def tiers(worths: Floats) -> Integers:
    """Number each player's tier from 1, by the exact split with the least spread within tiers."""
    order = np.argsort(-worths, kind="stable")
    sums, squares = (np.cumsum(np.append(0, worths[order] ** power)) for power in (1, 2))
    costs, starts = np.zeros(len(sums)), np.zeros(len(sums), np.int64)
    for end in range(1, len(sums)):
        spread = (
            squares[end] - squares[:end] - (sums[end] - sums[:end]) ** 2 / np.arange(end, 0, -1)
        )
        starts[end] = np.argmin(costs[:end] + spread)
        costs[end] = costs[starts[end]] + spread[starts[end]] + _WORTH_A_TIER**2
    opens, end = np.zeros(len(worths), np.int64), len(worths)
    while end:
        end = int(starts[end])
        opens[end] = 1
    found: Integers = opens.cumsum()[np.argsort(order, kind="stable")]
    return found
