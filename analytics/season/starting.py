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

# A sort key holds the projection in steps of 1/_STEPS, then the positions, then the member.
_STEPS = 128.0
_LOWEST = -64.0
_TOP = 2.0**19 - 1
_FULL = np.uint64(0x8080808080808080)
# For a player's positions, a 1 in the byte of each set that confines him.
_DEMAND = np.array(
    [[positions & ~chosen == 0 for chosen in range(16)] for positions in range(16)], np.uint8
).view(np.uint64)


def room_for(slots: list[int]) -> NDArray[np.uint64]:
    """The two words for slots given as bits of positions: a byte overflows when its set is full."""
    taken = [127 - min(sum(bool(slot & chosen) for slot in slots), 127) for chosen in range(16)]
    return np.array(taken, np.uint8).view(np.uint64)


@njit(nogil=True, cache=True)
def by_player(draws: NDArray[np.float32]) -> NDArray[np.float32]:
    """From [simulation, week, player] to [week, player, simulation]."""
    simulations, weeks, players = draws.shape
    turned = np.empty((weeks, players, simulations), np.float32)
    for w in range(weeks):
        for block in range(0, simulations, 16):
            for p in range(players):
                for s in range(np.uint64(block), np.uint64(min(block + 16, simulations))):
                    turned[w, p, s] = draws[s, w, p]
    return turned


@njit(nogil=True, cache=True)
def start(
    points: NDArray[np.float32],
    projected: NDArray[np.float32],
    best_ball: bool,
    tasks: Integers,
    rooms: NDArray[np.uint64],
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
    most = max(1, (tasks[:, 4] - tasks[:, 3]).max())
    keys = np.empty((most, simulations), np.int32)
    scored = np.empty((most, simulations), np.float32)
    low, high = np.empty(simulations, np.uint64), np.empty(simulations, np.uint64)
    spare = stand_ins.shape[1] - simulations
    for task in range(len(tasks)):
        roster, first_week, end_week, first, end = tasks[task]
        for week in range(first_week, end_week):
            for m in range(end - first):
                player, positions, seat = members[first + m]
                label = np.int32(positions << 8 | m)
                if player < 0:
                    # The same seat gets the same draws in every alternative roster.
                    offset = (salt + seat * 7919 + week * 104729) % spare
                    source = stand_ins[-1 - player, offset : offset + simulations]
                    keys[m] = _key(bars[first + m], label)
                else:
                    source = points[week, player]
                    hopes = source if best_ball else projected[week, player]
                    plays = projected[week, player]
                    for s in range(simulations):
                        keys[m, s] = _key(hopes[s], label) if plays[s] > 0 else label
                for s in range(simulations):
                    scored[m, s] = source[s]
            _sort(keys, end - first)
            low[:], high[:] = rooms[task, 0], rooms[task, 1]
            total = scores[roster, week]
            for m in range(end - first):
                for s in range(simulations):
                    key = np.uint32(keys[m, s])
                    kind = np.uint64(key >> 8 & 15)
                    next_low, next_high = low[s] + _DEMAND[kind, 0], high[s] + _DEMAND[kind, 1]
                    fits = (next_low | next_high) & _FULL == 0
                    low[s] = next_low if fits else low[s]
                    high[s] = next_high if fits else high[s]
                    total[s] += scored[np.uint64(key & 255), s] * np.float32(fits)


@njit(nogil=True, cache=True, inline="always")
def _key(hope: np.float32, label: np.int32) -> np.int32:
    steps = (hope - np.float32(_LOWEST)) * np.float32(_STEPS)
    return np.int32(np.int32(min(max(steps, np.float32(1)), np.float32(_TOP))) << 12 | label)


@njit(nogil=True, cache=True)
def _sort(keys: NDArray[np.int32], rows: int) -> None:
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
