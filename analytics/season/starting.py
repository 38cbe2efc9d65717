"""The compiled loop that sets lineups, for all simulations of a week at once.

A manager takes his players in order of projection and starts each one who still fits. By Hall's
theorem a set of players fits if, for every set of positions, those confined to it are no more than
the slots open to it. A unit has at most four positions, so its 16 counts fit in two machine words,
and the test is two additions. With a sorting network before it, nothing depends on a branch.

Rosters that differ in one newcomer share the work: he starts if he is ahead of the first starter
after whom he would no longer fit, and in that player's place.
"""

from functools import cache
from typing import Any

import numpy as np
from numba import njit
from numpy import uint64
from numpy.typing import NDArray

Integers = NDArray[np.int64]

MOST_MEMBERS = 256
# Simulations side by side: few enough that a unit's keys stay in the processor's nearest cache.
_LANES = 128

# From the top, a sort key holds the projection (19 bits), the member (8), his positions (4) and his
# points (32), so that one number carries all through the sort and points never break a tie.
_HOPE_STEPS, _LOWEST_HOPE, _TOP_STEP = np.float32(128), np.float32(-64), np.float32(2**19 - 1)
_POINT_STEPS = np.float32(4096)
_UNBEATABLE = 2**63 - 1
# Each byte counts one set of positions; these mark all sets, and those with a given position.
_EVERY, _WITH_1, _WITH_2, _WITH_4 = (
    sum(1 << 8 * chosen for chosen in range(8) if chosen & bit == bit) for bit in (0, 1, 2, 4)
)

_helper = njit(forceinline=True)


def room_for(slots: list[int]) -> Integers:
    """Pack slots, given as bits of positions, into two words. A byte hits 128 when overfull."""
    taken = [127 - min(sum(bool(slot & chosen) for slot in slots), 127) for chosen in range(16)]
    return np.array(taken, np.uint8).view("<i8")


@cache
def network(rows: int) -> Integers:
    """List in order the pairs of rows that Batcher's merge exchange sort compares."""
    pairs = []
    bits = [1 << power for power in reversed(range((rows - 1).bit_length()))]
    for at, bit in enumerate(bits):
        for side, gap in [(0, bit), *((bit, higher - bit) for higher in bits[:at])]:
            pairs += [(row, row + gap) for row in range(rows - gap) if row & bit == side]
    return np.array(pairs, np.int64).reshape(-1, 2)


@njit(nogil=True, cache=True)
def start(
    points: NDArray[np.float32],
    projected: NDArray[np.float32],
    best_ball: bool,
    tasks: Integers,
    rooms: Integers,
    members: Integers,
    bars: NDArray[np.float32],
    users: Integers,
    pairs: Integers,
    stand_ins: NDArray[np.float32],
    salt: int,
    scores: NDArray[np.float32],
) -> None:
    """Add each task's starters to `scores`, [roster, week, simulation].

    A task is one unit: the first and the end of its weeks, of its `members`, of its `users` (the
    rosters that field it) and of its `network` in `pairs`. A member is (player, positions, 0), or
    for a free agent (-1 - row of `stand_ins`, positions, the number of his seat). A free agent
    starts ahead of anyone projected below his entry in `bars`. A user is (roster, player,
    positions), with a newcomer whom that roster has besides the members, or else (roster, 0, 0).
    """
    weeks, _, simulations = points.shape
    space = np.zeros((MOST_MEMBERS + 5) * _LANES, np.int64)
    # Vectors that straddle two cache lines take half as long again.
    space = space[-np.int64(space.ctypes.data) % 64 // 8 :]
    totals, keys = space[: 4 * _LANES], space[4 * _LANES :]
    for week in range(weeks):
        for task in range(len(tasks)):
            first_week, end_week, first, end, first_user, end_user, first_pair, end_pair = tasks[
                task
            ]
            if not first_week <= week < end_week:
                continue
            for done in range(0, simulations, _LANES):
                lanes = min(_LANES, simulations - done)
                for m in range(first, end):
                    player, row = members[m, 0], m - first
                    label = row << 4 | members[m, 1]
                    if player < 0:
                        # The same seat gets the same draws in every alternative roster.
                        offset = salt + members[m, 2] * 7919 + week * 104729
                        offset = offset % (stand_ins.shape[1] - simulations) + done
                        bar = bars[m]
                        for s in range(lanes):
                            scored = stand_ins[-1 - player, uint64(offset + s)]
                            keys[_at(row, s)] = _key(bar, True, label, scored)
                    else:
                        for s in range(lanes):
                            scored = points[week, player, uint64(done + s)]
                            hope = projected[week, player, uint64(done + s)]
                            worth = scored if best_ball else hope
                            keys[_at(row, s)] = _key(worth, hope > 0, label, scored)
                _sort(keys, pairs, first_pair, end_pair)
                seated = -1
                for user in range(first_user, end_user):
                    roster, player, positions = users[user, 0], users[user, 1], users[user, 2]
                    if positions != seated:
                        _seat(keys, end - first, rooms[task, 0], rooms[task, 1], positions, totals)
                        seated = positions
                    if not positions:
                        for s in range(lanes):
                            total = np.float32(totals[_at(2, s)]) / _POINT_STEPS
                            scores[roster, week, uint64(done + s)] += total
                        continue
                    label = (end - first) << 4 | positions
                    for s in range(lanes):
                        scored = points[week, player, uint64(done + s)]
                        hope = projected[week, player, uint64(done + s)]
                        key = _key(scored if best_ball else hope, hope > 0, label, scored)
                        rival = totals[_at(3, s)]
                        steps = totals[_at(2, s)] + _points(max(key, rival)) - _points(rival)
                        scores[roster, week, uint64(done + s)] += np.float32(steps) / _POINT_STEPS


@_helper
def _at(row: int, lane: int) -> Any:
    """Unsigned, since allowing for a negative index would keep a loop from being vectorised."""
    return uint64(row * _LANES + lane)


@_helper
def _key(hope: np.float32, plays: bool, label: int, points: np.float32) -> int:
    step = min(max((hope - _LOWEST_HOPE) * _HOPE_STEPS, np.float32(1)), _TOP_STEP)
    rank = int(np.int32(step)) if plays else 0
    return (rank << 12 | label) << 32 | int(np.int32(points * _POINT_STEPS)) & 0xFFFFFFFF


@_helper
def _points(key: int) -> int:
    return key << 32 >> 32


@_helper
def _counted(positions: int) -> tuple[int, int]:
    """What a player of these positions adds to the two words of counts."""
    confining = (
        (_WITH_1 if positions & 1 else _EVERY)
        & (_WITH_2 if positions & 2 else _EVERY)
        & (_WITH_4 if positions & 4 else _EVERY)
    )
    return 0 if positions & 8 else confining, confining


@_helper
def _is_overfull(low: int, high: int) -> bool:
    return (low | high) >> 7 & _EVERY != 0


@_helper
def _seat(
    keys: Integers, rows: int, low_room: int, high_room: int, newcomer: int, totals: Integers
) -> None:
    """Fill the rows of `totals`: the two words of counts, the points, and a rival's key.

    The rival is the starter whom a player of the positions in `newcomer`, if any, would replace.
    """
    new_low, new_high = _counted(newcomer)
    nobody = _UNBEATABLE if _is_overfull(low_room + new_low, high_room + new_high) else 0
    for s in range(_LANES):
        totals[_at(0, s)], totals[_at(1, s)] = low_room, high_room
        totals[_at(2, s)], totals[_at(3, s)] = 0, nobody
    for row in range(rows):
        for s in range(_LANES):
            key, low, high = keys[_at(row, s)], totals[_at(0, s)], totals[_at(1, s)]
            more_low, more_high = _counted(key >> 32)
            fits = 0 if _is_overfull(low + more_low, high + more_high) else -1
            totals[_at(0, s)] = low + (more_low & fits)
            totals[_at(1, s)] = high + (more_high & fits)
            totals[_at(2, s)] += _points(key) & fits
        if newcomer:
            for s in range(_LANES):
                shut_out = _is_overfull(totals[_at(0, s)] + new_low, totals[_at(1, s)] + new_high)
                totals[_at(3, s)] = max(totals[_at(3, s)], keys[_at(row, s)] if shut_out else 0)


@_helper
def _sort(keys: Integers, pairs: Integers, first: int, end: int) -> None:
    for pair in range(first, end):
        upper, lower = pairs[pair, 0], pairs[pair, 1]
        for s in range(_LANES):
            a, b = keys[_at(upper, s)], keys[_at(lower, s)]
            keys[_at(upper, s)], keys[_at(lower, s)] = max(a, b), min(a, b)
