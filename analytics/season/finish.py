"""Each team's chance of each final place."""

import numpy as np

from analytics.season.play import Replay, present_rosters
from analytics.season.state import SeasonState

_SIMULATIONS = 512


def finish_chances(state: SeasonState) -> dict[int, list[float]]:
    """Simulate each team's chance of each place, last first: by seed, with the champion on top."""
    teams = state.season.teams
    counts = np.zeros((len(teams), len(teams)))
    for chunk in Replay(state, present_rosters(state)).chunks(_SIMULATIONS):
        found = state.standings.settle(chunk.scores)
        best_first = np.argsort(
            np.where(found.champion[0], -1, found.seed[0]), axis=0, kind="stable"
        )
        for place, rows in enumerate(best_first[::-1]):
            counts[:, place] += np.bincount(rows, minlength=len(teams))
    return {team.id: (row / row.sum()).tolist() for team, row in zip(teams, counts, strict=True)}
