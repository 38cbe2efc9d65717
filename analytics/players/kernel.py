"""The compiled loop behind `Forecast.draw`."""

import numpy as np
from numba import njit


@njit(nogil=True, cache=True)
def play(rng, levels, spread, onset, first, teams, loads, points, projected):  # type: ignore[no-untyped-def]
    simulations, weeks, players = points.shape
    if not weeks * players:
        return
    for s in range(simulations):
        fit = rng.random(players) < first
        drift = np.ones(players)
        for w in range(weeks):
            factors = rng.standard_normal(teams.max() + 1)
            for p in range(players):
                if fit[p] and levels[w, p] > 0:
                    mean = levels[w, p] * drift[p]
                    own, against = loads[p, 0], loads[p, 1]
                    z = own * factors[teams[w, p, 0]] + against * factors[teams[w, p, 1]]
                    z += np.sqrt(1 - own**2 - against**2) * rng.standard_normal()
                    shape = z + 0.15 * (z * z - 1)
                    points[s, w, p] = mean + spread[p] * np.sqrt(mean) * shape
                    projected[s, w, p] = mean
                    drift[p] *= max(1 + 0.08 * z, 0.1)
                fit[p] = rng.random() < (1 - onset[p] if fit[p] else 0.3)
