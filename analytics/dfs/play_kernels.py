"""The compiled loops that play contests. Scores are small whole numbers, so that ties are exact.

An entry's finish is one number: the sampled opponents above it times 65,536, plus those level.

A field's ranking in one simulation is a run of `ahead`, from its place in `starts`: how many scored
at least its floor, at least a step more, and so on down to two zeros.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Counts = NDArray[np.uint16]
FinishCodes = NDArray[np.uint32]
Floats = NDArray[np.float64]

LANES = 128
HIGHEST = 1535

_helper = njit(error_model="numpy", forceinline=True)
_kernel = njit(nogil=True, cache=True, error_model="numpy")


@_kernel
def tally(
    lineups: Shorts,
    counts: NDArray[np.int64],
    scores: Shorts,
    depth: int,
    floors: Shorts,
    lengths: Ints,
) -> Counts:
    """Rank the best `depth` of one field in each simulation of `scores`, and return the runs.

    `floors` gets the score of the last of those opponents, and `lengths` each run's length.
    """
    tallies = np.empty((HIGHEST + 3, LANES), np.uint16)
    totals = np.empty(LANES, np.int16)
    block = np.empty((len(scores), LANES), np.int16)
    ahead, filled = np.empty(len(floors) * len(tallies), np.uint16), 0
    for first in range(0, len(floors), LANES):
        for pick in range(len(scores)):
            for lane in range(LANES):
                block[pick, lane] = scores[pick, first + lane]
        tallies[:] = 0
        for row in range(len(lineups)):
            for lane in range(LANES):
                totals[lane] = 0
            for slot in range(lineups.shape[1]):
                player = np.uint64(lineups[row, slot])
                for lane in range(LANES):
                    totals[lane] += block[player, lane]
            for lane in range(LANES):
                totals[lane] = min(max(totals[lane], np.int16(0)), np.int16(HIGHEST))
            count = np.uint16(counts[row])
            for lane in range(LANES):
                tallies[np.uint16(totals[lane]), lane] += count
        for score in range(HIGHEST, -1, -1):
            above, here = tallies[score + 1], tallies[score]
            for lane in range(LANES):
                here[lane] += above[lane]
        for lane in range(LANES):
            floor, beyond = 0, HIGHEST + 1
            while beyond - floor > 1:
                middle = (floor + beyond) // 2
                if tallies[middle, lane] >= depth:
                    floor = middle
                else:
                    beyond = middle
            length = 0
            while length < 2 or ahead[filled + length - 2]:
                ahead[filled + length] = tallies[floor + length, lane]
                length += 1
            floors[first + lane], lengths[first + lane] = floor, length
            filled += length
    return ahead[:filled].copy()


@_kernel
def steps_to(rank: int, starts: Ints, ahead: Counts) -> Shorts:
    """Find how far above the floor the opponent of that rank is, in each simulation."""
    steps = np.empty(len(starts) - 1, np.int16)
    for simulation in range(len(steps)):
        reached, beyond = starts[simulation], starts[simulation + 1]
        while beyond - reached > 1:
            middle = (reached + beyond) // 2
            if ahead[middle] >= rank:
                reached = middle
            else:
                beyond = middle
        steps[simulation] = reached - starts[simulation]
    return steps


@_kernel
def margins_over(floors: Shorts, lineup: Shorts, scores: Shorts) -> Shorts:
    """Add up a lineup's score in each simulation, less the floor."""
    margins = np.int16(0) - floors
    for pick in lineup:
        row = scores[pick]
        for simulation in range(len(margins)):
            margins[simulation] += row[simulation]
    return margins


@_helper
def _finish(margin: int, start: int, end: int, ahead: Counts) -> Any:
    """The finish of a score `margin` above the floor. Below that, it is behind all the ranked."""
    if margin < 0:
        return np.int64(ahead[start]) << 16
    at = np.uint32(min(start + margin, end - 2))
    above = np.int64(ahead[at + np.uint32(1)])
    return above << 16 | np.int64(ahead[at]) - above


@_helper
def _won_by(places: float, cumulative: Floats) -> float:
    whole = np.uint32(min(int(places), len(cumulative) - 2))
    prize = cumulative[whole + np.uint32(1)] - cumulative[whole]
    return float(cumulative[whole] + min(places - whole, 1.0) * prize)


@_helper
def _won(finish: int, before: int, level: int, weight: float, cumulative: Floats) -> float:
    """What `level` of the user's entries with one finish win, behind `before` others of his.

    Each sampled opponent stands for `weight` real ones. Tied places are added up and split.
    """
    first = weight * (finish >> 16) + before
    places = weight * ((finish & 0xFFFF) + 1) + max(level - 1, 0)
    return level * (_won_by(first + places, cumulative) - _won_by(first, cumulative)) / places


@_kernel
def settle(
    margins: Ints,
    handicaps: Ints,
    starts: Ints,
    ahead: Counts,
    weight: float,
    cumulative: Floats,
    sure: Shorts,
) -> Floats:
    """Work out what a user's entries win together, from [simulation, entry] of rising margins.

    An entry that is more than `sure` above the floor wins the first prize, whatever the others do.
    """
    prizes, entries = np.empty(len(margins)), margins.shape[1]
    for simulation in range(len(margins)):
        start, end, handicap = starts[simulation], starts[simulation + 1], handicaps[simulation]
        before, bar = 0, np.int32(sure[simulation] + handicap)
        for entry in range(entries):
            before += margins[simulation, entry] > bar
        total, last, level = before * cumulative[1], -1, 0
        for entry in range(entries - before - 1, -1, -1):
            finish = _finish(margins[simulation, entry] - handicap, start, end, ahead)
            if finish != last and level:
                total += _won(last, before, level, weight, cumulative)
                before, level = before + level, 0
            if weight * (finish >> 16) + before >= len(cumulative) - 1:
                break
            last, level = finish, level + 1
        prizes[simulation] = total + (_won(last, before, level, weight, cumulative) if level else 0)
    return prizes


@_kernel
def added_prize(
    margins: Shorts,
    least: int,
    starts: Ints,
    ahead: Counts,
    weight: float,
    cumulative: Floats,
    contested: int,
    own: FinishCodes,
    held: Ints,
    at_stake: NDArray[np.float32],
    keep: bool,
) -> float:
    """Work out the mean prize that one more entry adds, less what it takes from the user's others.

    It wins nothing with a margin under `least`. The others compete only within the `contested` top
    places. `own` has the `held` that finished there in each simulation, in order, and `at_stake`
    what each and those behind it lose by dropping a place. `keep` adds this entry to them.
    """
    # Each pass lists what the next needs without a branch, so that its reads from memory overlap.
    listed, finishes = np.empty(len(margins), np.uint32), np.empty(len(margins), np.uint32)
    paid = 0
    for simulation in range(len(margins)):
        listed[paid] = simulation
        paid += margins[simulation] >= least
    for index in range(paid):
        simulation = listed[index]
        start, end = starts[simulation], starts[simulation + np.uint32(1)]
        finishes[index] = _finish(margins[simulation], start, end, ahead)
    gain, crowded = 0.0, 0
    for index in range(paid):
        is_crowded = weight * (finishes[index] >> 16) < contested
        gain += (not is_crowded) * _won(finishes[index], 0, 1, weight, cumulative)
        listed[crowded], finishes[crowded] = listed[index], finishes[index]
        crowded += is_crowded
    for index in range(crowded):
        simulation, new = listed[index], finishes[index]
        count, before, level = held[simulation], 0, 0
        for other in range(count):
            before += own[simulation, other] < new
            level += own[simulation, other] == new
        gain += _won(new, before, level + 1, weight, cumulative)
        if level:
            gain -= _won(new, before, level, weight, cumulative)
        if before + level < count:
            gain -= at_stake[simulation, before + level]
        if keep and count < own.shape[1]:
            for other in range(count, before, -1):
                own[simulation, other] = own[simulation, other - 1]
            own[simulation, before], held[simulation] = new, count + 1
            earlier = at_stake[simulation, before] if before < count else 0.0
            loss, level = 0.0, 0
            for other in range(count, before - 1, -1):
                finish, level = own[simulation, other], level + 1
                if other == before or own[simulation, other - 1] != finish:
                    loss += _won(finish, other, level, weight, cumulative)
                    loss -= _won(finish, other + 1, level, weight, cumulative)
                    at_stake[simulation, other], level = loss, 0
            # Those ahead keep their places, so only the part for those behind them changes.
            for other in range(before):
                at_stake[simulation, other] += loss - earlier
    return gain / len(margins)
