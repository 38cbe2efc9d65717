"""The compiled loop that turns weekly scores into standings, seeds and a champion.

It is written in plain loops, since array expressions take numba several seconds to compile.
A team below 0 is nobody.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy import uint64
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# Simulations side by side. Rows a power of two apart would evict each other from the cache.
_LANES = 96

# Tiebreaks, numbered as in `analytics.league.rules.Tiebreak`.
_POINTS_FOR, _POINTS_AGAINST, _HEAD_TO_HEAD, _DIVISION_RECORD = range(4)

_helper = njit(error_model="numpy", forceinline=True)


@njit(nogil=True, cache=True)
def settle(
    scores: NDArray[np.float32],
    rows: Integers,
    records: Integers,
    opponents: Integers,
    median_game: bool,
    divisions: Integers,
    tiebreaks: Integers,
    meetings: Integers,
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
    """Finish each simulated season, filling in `final_seeds`, `half_wins` and `champions`.

    The other arguments are the fields of `Standings`, and the league's rules.
    """
    teams, simulations = rows.shape[1], scores.shape[2]
    # Whole hundredths, as on the platform, so that equal scores are ties.
    cents = np.zeros((len(scores), scores.shape[1], _LANES), np.int64)
    totals, seeds = np.empty((4, teams, _LANES), np.int64), np.empty((teams, _LANES), np.int64)
    order, line = np.empty(teams, np.int64), np.empty(len(seed_line), np.int64)
    # Each team's rank, whether it trails in its division, and whether points fail to part it.
    ranks, space = np.empty((3, teams, _LANES), np.int64), np.empty((5, teams), np.int64)
    for block, a in np.ndindex((simulations + _LANES - 1) // _LANES, len(rows)):
        done = block * _LANES
        lanes = min(_LANES, simulations - done)
        for roster in range(len(scores) if a == 0 else 0):
            for week in range(scores.shape[1]):
                for s in range(lanes):
                    cents[roster, week, s] = np.rint(100.0 * scores[roster, week, uint64(done + s)])
        _add_weeks(cents, rows[a], records, opponents, median_game, totals)
        _rank_by_points(totals, divisions, ranks)
        league = (cents, rows[a], opponents, meetings, totals, divisions, tiebreaks)
        for s in range(lanes):
            undecided = tiebreaks[0] != _POINTS_FOR
            for team in range(teams):
                undecided |= ranks[2, team, s] > 0
            if undecided:
                _break_ties(league, s, ranks, space)
        _seed(ranks, entered, seeds)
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
    """Fill `totals`, [column, team, simulation], with the records plus the weeks left.

    The columns are half-wins, games, and cents for and against.
    """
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
def _rank_by_points(totals: Integers, divisions: Integers, ranks: Integers) -> None:
    """Rank by share of wins, then points for. In most leagues that is all that it takes."""
    teams = totals.shape[1]
    shares, points = np.empty((teams, _LANES)), totals[2]
    rank, trails_in_division, level = ranks[0], ranks[1], ranks[2]
    for team in range(teams):
        for s in range(_LANES):
            shares[team, s] = totals[0, team, s] / max(totals[1, team, s], 1)
            rank[team, s], trails_in_division[team, s], level[team, s] = 0, 0, 0
    for team in range(teams):
        for rival in range(teams):
            same = divisions[rival] == divisions[team]
            for s in range(_LANES):
                tied = shares[rival, s] == shares[team, s]
                ahead = (shares[rival, s] > shares[team, s]) | (
                    tied & (points[rival, s] + (rival < team) > points[team, s])
                )
                rank[team, s] += ahead
                trails_in_division[team, s] |= ahead & same
                level[team, s] |= tied & (rival < team) & (points[rival, s] == points[team, s])


@_helper
def _break_ties(league: Any, s: int, ranks: Integers, space: Integers) -> None:
    """Rank one simulation's tied teams by the league's tiebreaks, division winners first.

    Each place is given on its own, and the tiebreaks start again for the teams that are left.
    """
    totals, divisions = league[4], league[5]
    teams = len(divisions)
    order, placed, group = space[0], space[1], space[2]
    for team in range(teams):
        order[ranks[0, team, s]], placed[team] = team, 0
    # `placed` is 1 for a division winner, and 2 once a team has its rank.
    winners = 0
    for leader in range(teams):
        if not ranks[1, leader, s]:
            size = 0
            for team in range(teams):
                if divisions[team] == divisions[leader] and _same_record(totals, team, leader, s):
                    group[size] = team
                    size += 1
            placed[_best(league, s, size, space)] = 1
            winners += 1
    for rank in range(teams):
        size, wanted = 0, int(rank < winners)
        for team in order:
            if placed[team] == wanted:
                if size and not _same_record(totals, team, group[0], s):
                    break
                group[size] = team
                size += 1
        best = group[0] if size == 1 else _best(league, s, size, space)
        ranks[0, best, s], ranks[1, best, s], placed[best] = rank, 1 - wanted, 2


@_helper
def _same_record(totals: Integers, a: int, b: int, s: int) -> Any:
    return totals[0, a, s] * max(totals[1, b, s], 1) == totals[0, b, s] * max(totals[1, a, s], 1)


@njit(error_model="numpy")
def _best(league: Any, s: int, size: int, space: Integers) -> Any:
    """Of the first `size` teams in `space[2]`, the one that the tiebreaks put first."""
    cents, rows, opponents, meetings, totals, divisions, tiebreaks = league
    group, merit, counts = space[2], space[3], space[4]
    for tiebreak in tiebreaks:
        if size == 1:
            break
        # Head to head counts only among teams that have all met equally often.
        even = True
        for i in range(size):
            for j in range(i):
                even &= meetings[1, group[i], group[j]] == meetings[1, group[0], group[1]]
        if tiebreak == _HEAD_TO_HEAD and not even:
            continue
        for i in range(size):
            team = group[i]
            if tiebreak in (_POINTS_FOR, _POINTS_AGAINST):
                merit[i] = totals[2 + tiebreak, team, s]
                continue
            for rival in range(len(divisions)):
                counts[rival] = tiebreak == _DIVISION_RECORD and divisions[rival] == divisions[team]
            for j in range(size if tiebreak == _HEAD_TO_HEAD else 0):
                counts[group[j]] = 1
            half_wins = games = 0
            for rival in range(len(divisions)):
                half_wins += counts[rival] * meetings[0, team, rival]
                games += counts[rival] * meetings[1, team, rival]
            for week in range(len(opponents)):
                rival = opponents[week, team]
                if rival >= 0 and counts[rival]:
                    own, other = cents[rows[team], week, s], cents[rows[rival], week, s]
                    half_wins += (own > other) + (own >= other)
            merit[i] = (half_wins << 20) // max(games, 1)
        top, kept = merit[0], 0
        for i in range(size):
            top = max(top, merit[i])
        for i in range(size):
            if merit[i] == top:
                group[kept] = group[i]
                kept += 1
        size = kept
    return group[0]


@_helper
def _seed(ranks: Integers, entered: Integers, seeds: Integers) -> None:
    """Teams in the platform's bracket come first, then division winners, then the rest."""
    teams, rank = len(entered), ranks[0]
    for team in range(teams):
        for s in range(_LANES):
            rank[team, s] += teams * (ranks[1, team, s] - 2 * entered[team])
            seeds[team, s] = 0
    for team in range(teams):
        for rival in range(teams):
            for s in range(_LANES):
                seeds[team, s] += rank[rival, s] < rank[team, s]
