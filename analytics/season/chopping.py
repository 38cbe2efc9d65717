"""The compiled loop that plays out a guillotine league."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Integers = NDArray[np.int64]


@njit(nogil=True, cache=True)
def chop(
    scores: NDArray[np.float32],
    rows: Integers,
    points_for: Integers,
    order: Integers,
    alive: int,
    chops: Integers,
    places: NDArray[np.int16],
) -> None:
    """Fill in each team's finishing place, from 0, as [alternative, team, simulation].

    `order` has the teams by their places so far, the `alive` first. `chops` says how many go in
    each week to come. Of two with the lowest score, the one with fewer points in the season goes.
    """
    teams = len(order)
    line, week_cents, totals = order.copy(), np.zeros(teams, np.int64), points_for.copy()
    for a, s in np.ndindex(len(rows), scores.shape[2]):
        for i in range(teams):
            line[i], totals[i] = order[i], points_for[i]
        left = alive
        for week in range(len(chops)):
            for team in line[:left]:
                week_cents[team] = np.rint(100.0 * scores[rows[a, team], week, s])
                totals[team] += week_cents[team]
            for _ in range(chops[week]):
                left -= 1
                for i in range(left):
                    team, last = line[i], line[left]
                    if (week_cents[team], totals[team]) < (week_cents[last], totals[last]):
                        line[i], line[left] = last, team
        for i in range(teams):
            places[a, line[i], s] = i
