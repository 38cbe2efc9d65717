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
# Twice as many of these fit in a vector.
Tallies = NDArray[np.int32]

# Simulations side by side. Rows a power of two apart would evict each other from the cache.
_LANES = 96

# Tiebreaks, numbered as in `analytics.league.rules.Tiebreak`.
_POINTS_FOR, _POINTS_AGAINST, _HEAD_TO_HEAD, _DIVISION_RECORD = range(4)

# The seed of an empty place in the bracket.
_NOBODY = 1 << 20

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
    cents = np.zeros((len(scores), scores.shape[1], _LANES), np.int32)
    totals, seeds = np.empty((4, teams, _LANES), np.int32), np.empty((teams, _LANES), np.int32)
    # The teams by seed, and the seeds that are left in the bracket, in its order.
    order = np.empty((teams, _LANES), np.int32)
    line = np.empty((max(len(seed_line), len(drawn_line)), _LANES), np.int32)
    leads, spare = np.empty(_LANES, np.int64), np.empty_like(line)
    # Each team's rank, whether it trails in its division, and (first) whether points leave a tie.
    ranks, space = np.empty((3, teams, _LANES), np.int32), np.empty((5, teams), np.int64)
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
            if tiebreaks[0] != _POINTS_FOR or ranks[2, 0, s]:
                _break_ties(league, s, ranks, space)
        _seed(ranks, entered, seeds)
        for team in range(teams):
            for s in range(lanes):
                final_seeds[a, team, uint64(done + s)] = seeds[team, s]
                half_wins[a, team, uint64(done + s)] = totals[0, team, s]
            for s in range(_LANES):
                order[uint64(seeds[team, s]), s] = team
        size = len(drawn_line) or len(seed_line)
        for i in range(size):
            if not len(drawn_line):
                seed = seed_line[i] if seed_line[i] < max(places, 1) else _NOBODY
                for s in range(_LANES):
                    line[i, s] = seed
                continue
            for s in range(_LANES):
                line[i, s] = seeds[drawn_line[i], s] if drawn_line[i] >= 0 else _NOBODY
        for round_ in range(drawn_round, len(round_starts) - 1):
            if reseed and round_ > drawn_round:
                _reseed(line, size, spare)
            size //= 2
            for i in range(size):
                for s in range(_LANES):
                    leads[s] = 0
                for week in range(round_starts[round_], round_starts[round_ + 1]):
                    w = len(opponents) + week - len(playoff_points)
                    for s in range(_LANES):
                        first = uint64(order[uint64(min(line[2 * i, s], teams - 1)), s])
                        second = uint64(order[uint64(min(line[2 * i + 1, s], teams - 1)), s])
                        if week < len(playoff_points):
                            leads[s] += playoff_points[week, first] - playoff_points[week, second]
                        else:
                            own, other = uint64(rows[a, first]), uint64(rows[a, second])
                            leads[s] += cents[own, w, s] - cents[other, w, s]
                for s in range(_LANES):
                    upper, lower = line[2 * i, s], line[2 * i + 1, s]
                    # A tie goes to the better seed, and so does a bye.
                    lead = leads[s] if max(upper, lower) < _NOBODY else 0
                    line[i, s] = upper if 2 * lead + (upper < lower) > 0 else lower
        for s in range(lanes):
            champions[a, order[min(line[0, s], teams - 1), s], done + s] = True


@_helper
def _reseed(line: Tallies, size: int, spare: Tallies) -> None:
    """Pair the best seed that is left with the worst, and so on inwards."""
    for i in range(size):
        for j in range(i + 1, size):
            for s in range(_LANES):
                upper, lower = line[i, s], line[j, s]
                line[i, s], line[j, s] = min(upper, lower), max(upper, lower)
        for s in range(_LANES):
            spare[min(2 * i, 2 * (size - i) - 1), s] = line[i, s]
    for i in range(size):
        for s in range(_LANES):
            line[i, s] = spare[i, s]


@_helper
def _add_weeks(
    cents: Tallies,
    rows: Integers,
    records: Integers,
    opponents: Integers,
    median_game: bool,
    totals: Tallies,
) -> None:
    """Fill `totals`, [column, team, simulation], with the records plus the weeks left.

    The columns are half-wins, games, and cents for and against.
    """
    teams = totals.shape[1]
    for column in range(4):
        for team in range(teams):
            for s in range(_LANES):
                totals[column, team, s] = records[column, team]
    below, above = np.empty(_LANES, np.int32), np.empty(_LANES, np.int32)
    for week in range(len(opponents)):
        playing = 0
        for team in range(teams):
            playing += opponents[week, team] >= 0
        for team in range(teams):
            if opponents[week, team] < 0:
                continue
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
                for rival in range(teams):
                    if opponents[week, rival] < 0:
                        continue
                    other = cents[rows[rival], week]
                    for s in range(_LANES):
                        below[s] += other[s] < own[s]
                        above[s] += other[s] > own[s]
                # Above the median is ahead of half the teams; level with it is a tie.
                half = playing // 2
                for s in range(_LANES):
                    totals[0, team, s] += (below[s] >= half) + (above[s] < half)


@_helper
def _rank_by_points(totals: Tallies, divisions: Integers, ranks: Tallies) -> None:
    """Rank by share of wins, then points for. In most leagues that is all that it takes."""
    teams = totals.shape[1]
    shares, points = np.empty((teams, _LANES), np.float32), totals[2]
    rank, trails_in_division, level = ranks[0], ranks[1], ranks[2]
    for team in range(teams):
        for s in range(_LANES):
            games = np.float32(max(totals[1, team, s], 1))
            shares[team, s] = np.float32(totals[0, team, s]) / games
            rank[team, s], trails_in_division[team, s], level[team, s] = 0, 0, 0
    for team in range(teams):
        for rival in range(teams):
            same = divisions[rival] == divisions[team]
            for s in range(_LANES):
                tied = shares[rival, s] == shares[team, s]
                ahead = (shares[rival, s] > shares[team, s]) | (
                    tied & (np.int32(points[rival, s] + (rival < team)) > points[team, s])
                )
                rank[team, s] += ahead
                trails_in_division[team, s] |= ahead & same
                level[team, s] |= tied & (rival < team) & (points[rival, s] == points[team, s])
    for team in range(1, teams):
        for s in range(_LANES):
            level[0, s] |= level[team, s]


@_helper
def _break_ties(league: Any, s: int, ranks: Tallies, space: Integers) -> None:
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
def _same_record(totals: Tallies, a: int, b: int, s: int) -> Any:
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
def _seed(ranks: Tallies, entered: Integers, seeds: Tallies) -> None:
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
