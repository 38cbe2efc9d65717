"""The compiled loop that sets lineups, for all simulations of a week at once.

A manager takes his players in order of projection and starts each one who still fits. By Hall's
theorem a set of players fits if, for every set of positions, those confined to it are no more than
the slots open to it. A unit has at most four positions, so its 16 counts fit in two machine words,
and the test is two additions. With a sorting network before it, nothing depends on a branch.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from analytics.season.standings import Integers

# Positions that share slots.
UNITS = (("QB", "RB", "WR", "TE"), ("DL", "LB", "DB"), ("K", "DEF"))
MOST_MEMBERS = 256

# From the top, a sort key holds the projection (19 bits), the member (8), his positions (4) and his
# points (32), so that one number carries all through the sort and points never break a tie.
_HOPE_STEPS, _LOWEST_HOPE, _TOP_STEP = np.float32(128), np.float32(-64), np.float32(2**19 - 1)
_POINT_STEPS = np.float32(4096)
# Each byte counts one set of positions; these mark all sets, and those with a given position.
_EVERY, _WITH_1, _WITH_2, _WITH_4 = (
    sum(1 << 8 * chosen for chosen in range(8) if chosen & bit == bit) for bit in (0, 1, 2, 4)
)


def room_for(slots: list[int]) -> Integers:
    """The two words for slots given as bits of positions: a byte reaches 128 past its limit."""
    taken = [127 - min(sum(bool(slot & chosen) for slot in slots), 127) for chosen in range(16)]
    return np.array(taken, np.uint8).view("<i8")


@njit(nogil=True, cache=True)
def start(
    points: NDArray[np.float32],
    projected: NDArray[np.float32],
    best_ball: bool,
    tasks: Integers,
    rooms: Integers,
    members: Integers,
    bars: NDArray[np.float32],
    stand_ins: NDArray[np.float32],
    salt: int,
    scores: NDArray[np.float32],
) -> None:
    """Add each task's starters to `scores`, [roster, week, simulation].

    A task is one unit of one roster: (roster, first week, end week, first member, end member). A
    member is (player, positions, 0), or for a free agent (-1 - row of `stand_ins`, positions, the
    number of his seat). A free agent starts ahead of anyone projected below his entry in `bars`.
    """
    simulations = points.shape[2]
    keys = np.empty((MOST_MEMBERS, simulations), np.int64)
    work = np.empty((3, simulations), np.int64)
    for task in range(len(tasks)):
        roster, first, end = tasks[task, 0], tasks[task, 3], tasks[task, 4]
        for week in range(tasks[task, 1], tasks[task, 2]):
            for m in range(first, end):
                player, label, row = (
                    members[m, 0],
                    (m - first) << 4 | members[m, 1],
                    keys[m - first],
                )
                if player < 0:
                    # The same seat gets the same draws in every alternative roster.
                    offset = salt + members[m, 2] * 7919 + week * 104729
                    scored = stand_ins[-1 - player, offset % (stand_ins.shape[1] - simulations) :]
                    bar = bars[m]
                    for s in range(simulations):
                        row[s] = _key(bar, True, label, scored[s])
                else:
                    scored, hopes = points[week, player], projected[week, player]
                    for s in range(simulations):
                        hope = scored[s] if best_ball else hopes[s]
                        row[s] = _key(hope, hopes[s] > 0, label, scored[s])
            _sort(keys, end - first)
            _seat(keys, end - first, rooms[task], work, scores[roster, week])


@njit(nogil=True, cache=True)
def _key(hope: np.float32, plays: bool, label: int, points: np.float32) -> int:
    step = min(max((hope - _LOWEST_HOPE) * _HOPE_STEPS, np.float32(1)), _TOP_STEP)
    rank = int(np.int32(step)) if plays else 0
    return (rank << 12 | label) << 32 | int(np.int32(points * _POINT_STEPS)) & 0xFFFFFFFF


@njit(nogil=True, cache=True)
def _seat(
    keys: Integers, rows: int, room: Integers, work: Integers, scores: NDArray[np.float32]
) -> None:
    low, high, total = work[0], work[1], work[2]
    for s in range(len(scores)):
        low[s], high[s], total[s] = room[0], room[1], 0
    for m in range(rows):
        row = keys[m]
        for s in range(len(scores)):
            positions = row[s] >> 32
            confining = (
                (_WITH_1 if positions & 1 else _EVERY)
                & (_WITH_2 if positions & 2 else _EVERY)
                & (_WITH_4 if positions & 4 else _EVERY)
            )
            confining_low = 0 if positions & 8 else confining
            full = ((low[s] + confining_low) | (high[s] + confining)) >> 7 & _EVERY
            fits = 0 if full else -1
            low[s] += confining_low & fits
            high[s] += confining & fits
            total[s] += (row[s] << 32 >> 32) & fits
    for s in range(len(scores)):
        scores[s] += np.float32(total[s]) / _POINT_STEPS


@njit(nogil=True, cache=True)
def _sort(keys: Integers, rows: int) -> None:
    """Batcher's odd-even merge sort of each column, largest first."""
    run = 1
    while run < rows:
        gap = run
        while gap:
            for block in range(gap & (run - 1), rows - gap, 2 * gap):
                for i in range(block, min(block + gap, rows - gap)):
                    if i ^ (i + gap) < 2 * run:
                        upper, lower = keys[i], keys[i + gap]
                        for s in range(len(upper)):
                            a, b = upper[s], lower[s]
                            upper[s], lower[s] = max(a, b), min(a, b)
            gap //= 2
        run *= 2
