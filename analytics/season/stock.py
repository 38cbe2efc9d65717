"""A league's simulated seasons, kept so that later questions play only the teams that change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from analytics.season.odds import SIMULATIONS, Odds, count_odds, present_scores
from analytics.season.play import Float32Array
from analytics.season.state import SeasonState

# Any one rival's luck hardly bears on what a move changes, so a large league or a long season can
# make do with fewer seasons: as many as fit in so many scores (5 MB), but never under the least.
_SCORES_KEPT, _LEAST_KEPT = 1_300_000, 4_000


@dataclass(frozen=True, eq=False)
class Stock:
    """The rest of the season as played by the present rosters. Any thread may read it."""

    odds: Odds
    # [team, week, simulation], of the first simulations.
    scores: Float32Array

    @property
    def seasons(self) -> int:
        """How many seasons' scores are kept."""
        return int(self.scores.shape[2])

    def copy_seasons(self, row: int, first: int, into: Float32Array) -> None:
        """Fill [week, simulation] with a team's seasons from the `first` on, round and round."""
        done = 0
        while done < into.shape[1]:
            part = self.scores[row, :, first : first + into.shape[1] - done]
            into[:, done : done + part.shape[1]] = part
            done, first = done + part.shape[1], 0


def stock_of(
    state: SeasonState,
    simulations: int = SIMULATIONS,
    check: Callable[[], object] = lambda: None,
) -> Stock:
    """Simulate the rest of the season, and keep the scores beside the odds of `season_odds`.

    `check` is called between chunks, and may raise to stop the work.
    """
    teams, weeks = len(state.season.teams), len(state.weeks)
    most = max(_SCORES_KEPT // max(teams * weeks, 1), _LEAST_KEPT)
    kept = np.zeros((teams, weeks, min(simulations, most)), np.float32)

    def keeping() -> Iterator[Float32Array]:
        done = 0
        for scores in present_scores(state, simulations, check):
            room = kept[:, :, done : done + scores.shape[2]]
            room[:] = scores[:, :, : room.shape[2]]
            done += scores.shape[2]
            yield scores

    odds = count_odds(state, keeping(), simulations)
    kept.flags.writeable = False
    return Stock(odds, kept)
