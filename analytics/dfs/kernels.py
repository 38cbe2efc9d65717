"""The solver's inner loops. `diagram.py` explains what they walk."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Ints = NDArray[np.int32]

# A lineup's worth is a whole number from 0 up to RANGE, so anything that includes -RANGE is
# negative, and no sum overflows.
RANGE = 2**30
DEAD, DONE = 0, 1
# The places in a search's `status`.
DEPTH, FLOOR, FILLED, BEST_CUT = range(4)
# Limits are checked eight at a time, a byte each. A byte of room has its top bit set, and loses it
# when more is taken than there is.
TOP_BITS = np.uint64(0x8080808080808080)


@njit(nogil=True, cache=True)
def fill_bounds(
    picks: Ints, take: Ints, skip: Ints, worth: Ints, columns: Ints, bounds: Ints
) -> None:
    """bounds[v, s]: the most worth on any path from vertex v that costs at most s columns."""
    width = bounds.shape[1]
    for column in range(width):
        bounds[DEAD, column] = -RANGE
        bounds[DONE, column] = 0
    for vertex in range(2, len(picks)):
        gain = worth[picks[vertex]]
        cost = min(columns[picks[vertex]], width) if gain >= 0 else width
        row, without, after = bounds[vertex], bounds[skip[vertex]], bounds[take[vertex]]
        for column in range(cost):
            row[column] = without[column]
        # Slices that start together let the compiler use vector instructions.
        row, without = row[cost:], without[cost:]
        for column in range(width - cost):
            row[column] = max(without[column], np.int32(after[column] + gain))


@njit(nogil=True, cache=True)
def search(
    picks: Ints,
    take: Ints,
    skip: Ints,
    bounds: Ints,
    unit: int,
    worth: Ints,
    cost: Ints,
    person: Ints,
    uses: NDArray[np.uint64],
    room: NDArray[np.uint64],
    trail: Ints,
    pool: Ints,
    pool_worth: Ints,
    status: Ints,
    steps: int,
) -> int:
    """Depth-first search for the best paths worth at least the floor; returns the steps taken.

    A path holds nobody twice and keeps within each limit's `room`. All state is in the arguments,
    so a call that runs out of steps can be resumed. The depth is -1 at the end.
    """
    at, money, earned, chosen = trail[0], trail[1], trail[2], trail[3]
    depth, floor, filled, best_cut = status[DEPTH], status[FLOOR], status[FILLED], status[BEST_CUT]
    step = 0
    while depth >= 0 and step < steps:
        step += 1
        vertex, column = np.uint32(at[depth]), np.uint32(money[depth]) // np.uint32(unit)
        hope = earned[depth] + bounds[vertex, column]
        if hope < floor:
            best_cut = max(best_cut, hope)
            depth -= 1
            continue
        if vertex == DONE:
            place = filled if filled < len(pool) else _worst(pool_worth)
            pool_worth[place] = earned[depth]
            for each in range(depth):
                pool[place, each] = chosen[each]
            filled = min(filled + 1, len(pool))
            if filled == len(pool):
                floor = pool_worth[_worst(pool_worth)] + 1
            depth -= 1
            continue
        at[depth] = skip[vertex]
        pick = np.uint32(picks[vertex])
        left = money[depth] - cost[pick]
        if left < 0 or worth[pick] < 0:
            continue
        after, column = np.uint32(take[vertex]), np.uint32(left) // np.uint32(unit)
        hope = earned[depth] + worth[pick] + bounds[after, column]
        if hope < floor:
            best_cut = max(best_cut, hope)
            continue
        signs = TOP_BITS
        for word in range(uses.shape[1]):
            rest = room[depth, word] - uses[pick, word]
            room[depth + 1, word] = rest
            signs &= rest
        allowed = signs == TOP_BITS
        for each in range(depth):
            allowed &= person[chosen[each]] != person[pick]
        if allowed:
            chosen[depth] = pick
            earned[depth + 1] = earned[depth] + worth[pick]
            depth += 1
            at[depth], money[depth] = take[vertex], left
    status[DEPTH], status[FLOOR], status[FILLED], status[BEST_CUT] = depth, floor, filled, best_cut
    return step


@njit(nogil=True, cache=True)
def search_each(
    graph: tuple[Ints, Ints, Ints, Ints, int],
    worths: Ints,
    rules: tuple[Ints, Ints, NDArray[np.uint64], NDArray[np.uint64]],
    money: int,
    most_steps: int,
    found: Ints,
) -> None:
    """Put in each row of `found` the best path for that row of `worths`.

    A row gets -1 where there is no path, or none is proven best within `most_steps`.
    """
    (picks, take, skip, bounds, unit), (cost, person, uses, room) = graph, rules
    columns = (cost // unit).astype(np.int32)
    trail, status = np.zeros((4, len(room)), np.int32), np.zeros(4, np.int32)
    for row, worth in enumerate(worths):
        fill_bounds(picks, take, skip, worth, columns, bounds)
        floor, stride, steps = bounds[-1, -1], worth.max() // 200 + 1, most_steps
        path, path_worth = found[row : row + 1], np.zeros(1, np.int32)
        status[FILLED] = 0
        while floor >= 0 and steps > 0 and not status[FILLED]:
            trail[0, 0], trail[1, 0] = len(picks) - 1, money
            status[DEPTH], status[FLOOR], status[BEST_CUT] = 0, floor, -1
            given = (picks, take, skip, bounds, unit, worth, cost, person, uses)
            steps -= search(*given, room, trail, path, path_worth, status, steps)
            floor, stride = min(max(floor - stride, 0), status[BEST_CUT]), 2 * stride
        if status[DEPTH] >= 0 or not status[FILLED]:
            path[:] = -1


@njit(nogil=True, cache=True)
def _worst(worths: Ints) -> int:
    place, least = 0, worths[0]
    for other in range(1, len(worths)):
        if worths[other] < least:
            place, least = other, worths[other]
    return place
