"""How strong each team is from here on, and how likely it is to finish last."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analytics.season.certainty import Chance, games_to_try, seed_bounds
from analytics.season.play import Replay, present_rosters
from analytics.season.state import SeasonState

SIMULATIONS = 4_000


@dataclass(frozen=True)
class TeamPower:
    """One team's prospects, by its roster."""

    # Its chance to beat a team drawn at random, in a week to come. None once it is chopped.
    power: float | None
    # Of the regular season's worst record.
    last_place: Chance


def power_ranks(
    state: SeasonState, check: Callable[[], object] = lambda: None
) -> dict[int, TeamPower]:
    """Simulate the weeks that are left, and rate each team by its id.

    `check` is called between chunks, and may raise to stop the work.
    """
    standings, teams = state.standings, state.season.teams
    alive, bottom = standings.survivors, len(teams) - 1
    # Points that are on the board already say nothing of the weeks after.
    first = 1 if state.so_far.left and len(state.weeks) > 1 else 0
    beaten, last = np.zeros(len(teams)), np.zeros(len(teams))
    for chunk in Replay(state, present_rosters(state)).chunks(SIMULATIONS):
        check()
        scores = chunk.scores[alive, first:]
        for row, own in zip(alive, scores, strict=True):
            # A tie counts half, and so the game against itself is taken off below.
            beaten[row] += np.count_nonzero(own > scores) + np.count_nonzero(own == scores) / 2
        last += (standings.settle(chunk.scores).seed[0] == bottom).sum(axis=1)
    weeks = SIMULATIONS * (len(state.weeks) - first)
    power = (beaten / weeks - 0.5) / max(len(alive) - 1, 1)

    is_last: list[bool | None] = [bool(times) for times in last]
    if len(standings.opponents):
        best, worst = seed_bounds(standings, games_to_try(standings))
        is_open = (best.min(axis=0) < bottom) & (worst.max(axis=0) == bottom)
        is_last = [None if open_ else known for open_, known in zip(is_open, is_last, strict=True)]
    return {
        team.id: TeamPower(
            float(power[row]) if row in alive else None,
            Chance.of(last[row] / SIMULATIONS, is_last[row]),
        )
        for row, team in enumerate(teams)
    }
