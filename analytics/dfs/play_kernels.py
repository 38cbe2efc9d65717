"""The compiled loops that play contests. Scores are small whole numbers, so that ties are exact.

An entry's finish is one number: the sampled opponents above it times 65,536, plus those level.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Shorts = NDArray[np.int16]
Counts = NDArray[np.uint16]
FinishCodes = NDArray[np.uint32]
Floats = NDArray[np.float64]

LANES = 128
HIGHEST = 1535


@njit(nogil=True, cache=True)
def tally(
    lineups: Shorts,
    counts: NDArray[np.int64],
    scores: Shorts,
    start: int,
    paid: int,
    lines: Shorts,
    ahead: Counts,
) -> None:
    """Rank one field in the simulations from `start` on, as many as `lines` has room for.

    `lines` gets the score of the `paid`th opponent, and `ahead[simulation, step]` the number who
    scored at least so many steps above that.
    """
    tallies = np.empty((HIGHEST + 2, LANES), np.uint16)
    totals = np.empty(LANES, np.int16)
    block = np.empty((len(scores), LANES), np.int16)
    for first in range(0, len(lines), LANES):
        for pick in range(len(scores)):
            for lane in range(LANES):
                block[pick, lane] = scores[pick, start + first + lane]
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
            line, beyond = 0, HIGHEST + 1
            while beyond - line > 1:
                middle = (line + beyond) // 2
                line, beyond = (middle, beyond) if tallies[middle, lane] >= paid else (line, middle)
            lines[first + lane] = line
            for step in range(min(ahead.shape[1] - 1, HIGHEST + 1 - line)):
                ahead[first + lane, step] = tallies[line + step, lane]


@njit(nogil=True, cache=True)
def finish(lineup: Shorts, scores: Shorts, paid: int, lines: Shorts, ahead: Counts) -> FinishCodes:
    """A lineup's finish in each simulation. Below the line, it is just behind the `paid`."""
    margins = np.int16(0) - lines
    for pick in lineup:
        row = scores[pick]
        for simulation in range(len(margins)):
            margins[simulation] += row[simulation]
    # Listed first and without a branch, so that their reads from memory overlap.
    reached, count = np.empty(len(margins), np.uint32), 0
    for simulation in range(len(margins)):
        reached[count] = simulation
        count += margins[simulation] >= 0
    finishes = np.full(len(margins), paid << 16, np.uint32)
    for simulation in reached[:count]:
        step = min(margins[simulation], ahead.shape[1] - 2)
        above = np.uint32(ahead[simulation, step + 1])
        finishes[simulation] = above << 16 | np.uint32(ahead[simulation, step]) - above
    return finishes


@njit(error_model="numpy", forceinline=True)
def _won_by(places: float, cumulative: Floats) -> float:
    whole = int(places)
    if whole >= len(cumulative) - 1:
        return float(cumulative[-1])
    return float(cumulative[whole] + (places - whole) * (cumulative[whole + 1] - cumulative[whole]))


@njit(error_model="numpy", forceinline=True)
def _share(finish: int, before: int, level: int, weight: float, cumulative: Floats) -> float:
    """One entry's prize, with `before` of the user's own above it and `level` sharing its finish.

    Each sampled opponent stands for `weight` real ones. Tied places are added up and split.
    """
    first = weight * (finish >> 16) + before
    if first >= len(cumulative) - 1:
        return 0.0
    places = weight * ((finish & 0xFFFF) + 1) + level - 1
    return (_won_by(first + places, cumulative) - _won_by(first, cumulative)) / places


@njit(error_model="numpy", forceinline=True)
def _total(ordered: FinishCodes, count: int, weight: float, cumulative: Floats) -> float:
    total, start = 0.0, 0
    while start < count:
        end = start + 1
        while end < count and ordered[end] == ordered[start]:
            end += 1
        total += (end - start) * _share(ordered[start], start, end - start, weight, cumulative)
        start = end
    return total


@njit(nogil=True, cache=True)
def settle(ordered: FinishCodes, weight: float, cumulative: Floats, prizes: Floats) -> None:
    """What a user's entries win together, from [simulation, entry] of their finishes in order."""
    for simulation in range(len(ordered)):
        prizes[simulation] = _total(ordered[simulation], ordered.shape[1], weight, cumulative)


@njit(nogil=True, cache=True)
def added_prize(
    finishes: FinishCodes,
    weight: float,
    cumulative: Floats,
    contested: int,
    own: FinishCodes,
    held: NDArray[np.int64],
    won: Floats,
    keep: bool,
) -> float:
    """The mean prize that one more entry adds, less what it takes from the user's others.

    Those compete only within the `contested` top places. `own` has the `held` that finished there
    in each simulation, in order, and `won` their prizes; `keep` adds this entry to them.
    """
    gain = 0.0
    merged = np.empty(own.shape[1] + 1, np.uint32)
    for simulation in range(len(finishes)):
        new = finishes[simulation]
        above = weight * (new >> 16)
        if above >= len(cumulative) - 1:
            continue
        if above >= contested:
            gain += _share(new, 0, 1, weight, cumulative)
            continue
        count = place = held[simulation]
        for other in range(count):
            merged[other] = own[simulation, other]
        while place and merged[place - 1] > new:
            merged[place] = merged[place - 1]
            place -= 1
        merged[place] = new
        total = _total(merged, count + 1, weight, cumulative)
        gain += total - won[simulation]
        if keep and count < own.shape[1]:
            for other in range(count + 1):
                own[simulation, other] = merged[other]
            held[simulation], won[simulation] = count + 1, total
    return gain / len(finishes)
