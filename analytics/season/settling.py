"""The compiled loop that turns weekly scores into standings, seeds and a champion.

It is written in plain loops, since array expressions take numba several seconds to compile.
A team below 0 is nobody.
"""

import numpy as np
from numba import njit
from numpy import uint64
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# Simulations side by side. Rows a power of two apart would evict each other from the cache.
_LANES = 96

_helper = njit(error_model="numpy", forceinline=True)


@njit(nogil=True, cache=True)
def settle(
    scores: NDArray[np.float32],
    rows: Integers,
    records: Integers,
    opponents: Integers,
    median_game: bool,
    divisions: Integers,
    entered: Integers,
    places: int,
    seed_line: Integers,
    drawn_line: Integers,
    drawn_round: int,
    round_starts: Integers,
    reseed: bool,
    playoff_points: Integers,
    final_seeds: NDArray[np.int16],
    half_wins: NDArray[np.int16],
    champions: NDArray[np.bool_],
) -> None:
    """`Standings.settle` describes the arguments. The last three are filled in."""
    teams, simulations = rows.shape[1], scores.shape[2]
    # Whole hundredths, as on the platform, so that equal scores are ties.
    cents = np.zeros((len(scores), scores.shape[1], _LANES), np.int64)
    totals, seeds = np.empty((4, teams, _LANES), np.int64), np.empty((teams, _LANES), np.int64)
    order, line = np.empty(teams, np.int64), np.empty(len(seed_line), np.int64)
    for block, a in np.ndindex((simulations + _LANES - 1) // _LANES, len(rows)):
        done = block * _LANES
        lanes = min(_LANES, simulations - done)
        for roster in range(len(scores) if a == 0 else 0):
            for week in range(scores.shape[1]):
                for s in range(lanes):
                    cents[roster, week, s] = np.rint(100.0 * scores[roster, week, uint64(done + s)])
        _add_weeks(cents, rows[a], records, opponents, median_game, totals)
        _seed(totals, divisions, entered, seeds)
        for team in range(teams):
            for s in range(lanes):
                final_seeds[a, team, uint64(done + s)] = seeds[team, s]
                half_wins[a, team, uint64(done + s)] = totals[0, team, s]
        for s in range(lanes):
            for team in range(teams):
                order[seeds[team, s]] = team
            size = len(drawn_line) or len(seed_line)
            for i in range(size):
                if len(drawn_line):
                    line[i] = drawn_line[i]
                else:
                    line[i] = order[seed_line[i]] if seed_line[i] < max(places, 1) else -1
            for round_ in range(drawn_round, len(round_starts) - 1):
                if reseed and round_ > drawn_round:
                    for i in range(size):
                        order[i] = line[i]
                    for i in range(size):
                        place = 0
                        for j in range(size):
                            place += seeds[order[j], s] < seeds[order[i], s]
                        line[min(2 * place, 2 * (size - place) - 1)] = order[i]
                size //= 2
                for i in range(size):
                    first, second = line[2 * i], line[2 * i + 1]
                    if min(first, second) < 0:
                        line[i] = max(first, second)
                        continue
                    lead = 0
                    for week in range(round_starts[round_], round_starts[round_ + 1]):
                        if week < len(playoff_points):
                            lead += playoff_points[week, first] - playoff_points[week, second]
                        else:
                            w = len(opponents) + week - len(playoff_points)
                            lead += cents[rows[a, first], w, s] - cents[rows[a, second], w, s]
                    # A tie goes to the better seed.
                    through = 2 * lead + (seeds[first, s] < seeds[second, s]) > 0
                    line[i] = first if through else second
            champions[a, line[0], done + s] = True


@_helper
def _add_weeks(
    cents: Integers,
    rows: Integers,
    records: Integers,
    opponents: Integers,
    median_game: bool,
    totals: Integers,
) -> None:
    teams = totals.shape[1]
    for column in range(4):
        for team in range(teams):
            for s in range(_LANES):
                totals[column, team, s] = records[column, team]
    below, above = np.empty(_LANES, np.int64), np.empty(_LANES, np.int64)
    for week in range(len(opponents)):
        playing = [team for team in range(teams) if opponents[week, team] >= 0]
        for team in playing:
            own, other = cents[rows[team], week], cents[rows[opponents[week, team]], week]
            for s in range(_LANES):
                totals[0, team, s] += (own[s] > other[s]) + (own[s] >= other[s])
            for s in range(_LANES):
                totals[1, team, s] += 1 + median_game
                totals[2, team, s] += own[s]
                totals[3, team, s] += other[s]
            if median_game:
                for s in range(_LANES):
                    below[s], above[s] = 0, 0
                for rival in playing:
                    other = cents[rows[rival], week]
                    for s in range(_LANES):
                        below[s] += other[s] < own[s]
                        above[s] += other[s] > own[s]
                # Above the median is ahead of half the teams; level with it is a tie.
                half = len(playing) // 2
                for s in range(_LANES):
                    totals[0, team, s] += (below[s] >= half) + (above[s] < half)


@_helper
def _seed(totals: Integers, divisions: Integers, entered: Integers, seeds: Integers) -> None:
    """By share of wins, points for, then points against; division winners first."""
    teams = totals.shape[1]
    shares = np.empty((teams, _LANES))
    work = np.empty((3, teams, _LANES), np.int64)
    points, rank, trails_in_division = work[0], work[1], work[2]
    for team in range(teams):
        for s in range(_LANES):
            shares[team, s] = totals[0, team, s] / max(totals[1, team, s], 1)
            points[team, s] = (totals[2, team, s] << 31) + totals[3, team, s]
            rank[team, s], trails_in_division[team, s], seeds[team, s] = 0, 0, 0
    for team in range(teams):
        for rival in range(teams):
            same = divisions[rival] == divisions[team]
            for s in range(_LANES):
                ahead = (shares[rival, s] > shares[team, s]) | (
                    (shares[rival, s] == shares[team, s])
                    & (points[rival, s] + (rival < team) > points[team, s])
                )
                rank[team, s] += ahead
                trails_in_division[team, s] |= ahead & same
    for team in range(teams):
        for s in range(_LANES):
            rank[team, s] += teams * (trails_in_division[team, s] - 2 * entered[team])
    for team in range(teams):
        for rival in range(teams):
            for s in range(_LANES):
                seeds[team, s] += rank[rival, s] < rank[team, s]
