"""Which of this week's results would settle a team's playoff place or bye, for certain."""

from dataclasses import dataclass
from itertools import combinations, product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from analytics.league.history import Team
from analytics.season.certainty import (
    LAST_WEEKS,
    ScheduledGame,
    decided,
    games_left,
    games_to_try,
    seed_bounds,
)
from analytics.season.standings import Standings

Fate = Literal["in", "bye", "out"]

# More than this is more than anybody would follow.
_MOST_OTHER_GAMES = 2
_MOST_WAYS = 2


@dataclass(frozen=True)
class Way:
    """Results of this week that together settle a team's fate, whatever else happens."""

    # Whether it takes the team's own result: a win for a place or a bye, and a loss to be out.
    own_game: bool = False
    # The same result against the median.
    own_median: bool = False
    # Teams that must lose for it to get a place or a bye, or win for it to be out.
    others: tuple[Team, ...] = ()


@dataclass(frozen=True)
class Scenario:
    """A fate that a team has met already, or the simplest ways in which it can this week."""

    team: Team
    fate: Fate
    # Empty if it is settled already.
    ways: tuple[Way, ...] = ()


def scenarios(standings: Standings) -> list[Scenario]:
    """List what is settled and, in the regular season's last weeks, what this week can settle.

    No scenario counts on a tiebreak, since points can still change.
    """
    season, weeks_left = standings.season, len(standings.opponents)
    is_known = not standings.guessed_schedule and not season.rules.long_games
    if not (weeks_left and standings.places and is_known):
        return []
    known, tried = decided(standings), games_to_try(standings)
    bounds = seed_bounds(standings, tried)
    found = []
    for row, team in enumerate(season.teams):
        settled: Fate | None = None
        open_: list[Fate] = []
        if known.playoffs[row] is None:
            open_ = ["in", "out"]
        elif not known.playoffs[row]:
            settled = "out"
        elif known.bye[row]:
            settled = "bye"
        else:
            settled, open_ = "in", ["bye"]
        if settled:
            found.append(Scenario(team, settled))
        for fate in open_ if weeks_left <= LAST_WEEKS else ():
            if ways := _ways(standings, row, fate, tried, bounds):
                found.append(Scenario(team, fate, ways))
    return found


def _ways(
    standings: Standings,
    row: int,
    fate: Fate,
    tried: list[ScheduledGame],
    bounds: tuple[NDArray[np.int64], NDArray[np.int64]],
) -> tuple[Way, ...]:
    """Find the simplest ways to a fate, given the seeds' `bounds` after the `tried` games."""
    own = [game for game in games_left(standings) if game[0] == 0 and row in game[1:]]
    if not tried:
        tried, bounds = own, seed_bounds(standings, own)
    ways = _smallest_sets(standings, row, fate, tried, bounds)
    if own and standings.season.rules.median_game and Way(own_game=True) not in ways:
        bounds = seed_bounds(standings, own, median_result=(row, fate != "out"))
        with_median = _smallest_sets(standings, row, fate, own, bounds)
        ways = [Way(way.own_game, own_median=True) for way in with_median] + ways
    return tuple(ways[:_MOST_WAYS])


def _smallest_sets(
    standings: Standings,
    row: int,
    fate: Fate,
    tried: list[ScheduledGame],
    bounds: tuple[NDArray[np.int64], NDArray[np.int64]],
) -> list[Way]:
    """List the sets of results that make a fate certain with none to spare, the smallest first."""
    best, worst = (each[:, row].reshape((3,) * len(tried)) for each in bounds)
    if fate == "out":
        is_certain = best >= standings.places
    else:
        is_certain = worst < (standings.byes if fate == "bye" else standings.places)
    if not is_certain.any():
        return []
    # For each game of this week, the results worth naming: (axis, ending, the team that is named).
    own, others = [], []
    for axis, (week, a, b) in enumerate(tried):
        wins, losses = [(axis, 0, a), (axis, 2, b)], [(axis, 2, a), (axis, 0, b)]
        if week == 0 and row in (a, b):
            own = [each for each in (losses if fate == "out" else wins) if each[2] == row]
        elif week == 0:
            others.append(wins if fate == "out" else losses)
    of_others = [
        results
        for size in range(_MOST_OTHER_GAMES + 1)
        for games in combinations(others, size)
        for results in product(*games)
    ]
    candidates = [*((*own, *results) for results in of_others), *of_others]
    kept: list[tuple[tuple[int, int, int], ...]] = []
    for results in sorted(candidates, key=len):
        endings = {axis: ending for axis, ending, _ in results}
        left = is_certain[tuple(endings.get(axis, slice(None)) for axis in range(len(tried)))]
        if left.all() and not any(set(simpler) <= set(results) for simpler in kept):
            kept.append(results)
    teams = standings.season.teams
    return [
        Way(
            own_game=any(named == row for *_, named in results),
            others=tuple(teams[named] for *_, named in results if named != row),
        )
        for results in kept
    ]
