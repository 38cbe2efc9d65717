"""The compiled loop that draws opponents' lineups. `field.py` lays out its arrays."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Picks = NDArray[np.int16]

# A pick is one of 2 ** bits tickets, which are dealt out by weight.
_TICKET_BITS, _LINK_BITS = 12, 6
# The last slot is drawn from those who fit the salary left, and kept for sure if they have this
# share of the weight. That saves most rejections.
_SURE = 0.073
_PATIENCE = 60
_GIVE_UP = 1500


@njit(inline="always")
def _next(state: np.uint64) -> np.uint64:
    """A linear congruential step, whose high bits are good and cost far less than NumPy's."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@njit(inline="always")
def _uniform(state: np.uint64) -> float:
    return float(np.int64(state >> np.uint64(11))) * 2.0**-53


@njit(nogil=True, cache=True)
def _deal(weights: NDArray[np.float64], order: Indices, start: float, tickets: Picks) -> None:
    """Share the tickets among the picks by weight, in the given order; -1 if all weights are 0."""
    total = 0.0
    for pick in order:
        total += weights[pick]
    dealt, reach = 0, start
    for pick in order:
        if weights[pick] > 0:
            reach += weights[pick] / total * len(tickets)
            until = min(int(reach), len(tickets))
            tickets[dealt:until] = pick
            dealt = max(dealt, until)
    for rest in range(dealt, len(tickets)):
        tickets[rest] = tickets[dealt - 1] if dealt else -1


@njit(nogil=True, cache=True, error_model="numpy")
def draw_lineups(
    luck: np.uint64,
    weights: NDArray[np.float64],
    fits: NDArray[np.bool_],
    facts: Indices,
    limits: Indices,
    links: Indices,
    linked: NDArray[np.bool_],
    link_chances: NDArray[np.float64],
    unspent: float,
    lineups: Picks,
) -> bool:
    """Fill `lineups` with legal ones. False if none can be found.

    `fits` is [slot, pick]. `links` gives each slot's link, or -1; `linked` is [link, the first
    slot's team, pick].
    """
    person, salary, team, game = facts[0], facts[1], facts[2], facts[3]
    cap, most_per_team, most_per_game, closer = limits[0], limits[1], limits[2], limits[3]
    size = lineups.shape[1]
    # Older releases of numba know the stable sort only by this name.
    by_salary = np.argsort(salary, kind="mergesort")
    by_weight = np.argsort(-weights, kind="mergesort")
    tickets = np.empty((size, 1 << _TICKET_BITS), np.int16)
    # By slot: those who may fill it, the heaviest first and then -1, and each person's weight.
    queues, mass = np.full((size, len(person) + 1), -1), np.zeros((size, len(person)))
    for slot in range(size):
        count = 0
        for pick in by_weight:
            if fits[slot, pick] and weights[pick] > 0:
                queues[slot, count], mass[slot, person[pick]] = pick, weights[pick]
                count += 1
        if not count:
            return False
        luck = _next(luck)
        _deal(weights, queues[slot, :count], _uniform(luck), tickets[slot])
    totals = mass.sum(axis=1)
    mates = np.empty((len(linked), linked.shape[1], 1 << _LINK_BITS), np.int16)
    for link in range(len(linked)):
        for side in range(linked.shape[1]):
            luck = _next(luck)
            _deal(weights, np.flatnonzero(linked[link, side]), _uniform(luck), mates[link, side])
    # Those who may fill the last slot, the cheapest first: the weight before each, each person's
    # place among them, and how many cost less than each multiple of 50 dollars.
    closers = by_salary[fits[closer][by_salary] & (weights[by_salary] > 0)]
    before, place = np.zeros(len(closers) + 1), np.zeros(len(person), np.int64)
    for index, pick in enumerate(closers):
        before[index + 1], place[person[pick]] = before[index] + weights[pick], index
    cheaper, count = np.empty(cap // 50 + 2, np.int64), 0
    for step in range(len(cheaper)):
        while count < len(closers) and salary[closers[count]] < 50 * step:
            count += 1
        cheaper[step] = count

    wants = np.zeros(size, np.bool_)
    # By person: the last attempt that took him. `people` are this attempt's, so far.
    taken, stamp, people = np.zeros(len(person), np.int64), 0, np.empty(size, np.uint64)
    usual = unspent
    for row in range(len(lineups)):
        unspent = max(usual, 0.95 * unspent)
        # Drawn before the rejections, which therefore leave the share of stackers as it is.
        for slot in range(size):
            luck = _next(luck)
            wants[slot] = links[slot] >= 0 and _uniform(luck) < link_chances[links[slot]]
        luck = _next(luck)
        thrift = -np.log1p(-_uniform(luck))
        for attempt in range(1, _GIVE_UP + 1):
            if attempt == _GIVE_UP:
                return False
            if attempt % _PATIENCE == 0:
                # The floor is hard to reach with these weights, so it is lowered for a while.
                unspent = min(2 * unspent + 50, cap)
                thrift = max(thrift, 0.5)
            stamp += 1
            left, seated = cap, 0
            for slot in range(size):
                if slot == closer:
                    continue
                pick = -1
                for _ in range(8 if wants[slot] and attempt < 4 * _PATIENCE else 0):
                    luck, side = _next(luck), team[lineups[row, 0]]
                    pick = mates[links[slot], side, luck >> np.uint64(64 - _LINK_BITS)]
                    if pick < 0 or taken[person[pick]] != stamp:
                        break
                if pick < 0:
                    luck = _next(luck)
                    pick = tickets[slot, luck >> np.uint64(64 - _TICKET_BITS)]
                if taken[np.uint64(person[np.uint64(pick)])] == stamp:
                    # Where a few players hold most tickets, drawing again would take long.
                    free = totals[slot]
                    for other in range(seated):
                        free -= mass[slot, people[other]]
                    luck, index = _next(luck), 0
                    free = max(free, 0.0) * _uniform(luck)
                    while free >= 0 and queues[slot, index] >= 0:
                        pick, index = queues[slot, index], index + 1
                        free -= weights[pick] * (taken[person[pick]] != stamp)
                    if free >= 0:
                        left = -1
                        break
                people[seated], lineups[row, slot] = person[np.uint64(pick)], pick
                taken[people[seated]] = stamp
                left -= salary[np.uint64(pick)]
                seated += 1
            if left < 0:
                continue
            floor = max(left - int(unspent * (0.6 + 1.8 * thrift)), 0)
            index, end = cheaper[(floor + 49) // 50], cheaper[left // 50 + 1]
            free, fitting = totals[closer], before[end] - before[index]
            for other in range(seated):
                free -= mass[closer, people[other]]
                fitting -= mass[closer, people[other]] * (index <= place[people[other]] < end)
            luck = _next(luck)
            rest = _uniform(luck) * max(fitting, _SURE * free, 0.0)
            if rest >= fitting:
                continue
            while rest >= 0 and index < end:
                pick, index = closers[index], index + 1
                rest -= weights[pick] * (taken[person[pick]] != stamp)
            if rest >= 0 or salary[pick] > left:
                continue
            lineups[row, closer] = pick
            legal = True
            # Any team or game that is over its limit has a player in one of these slots.
            for one in range(size - min(most_per_team, most_per_game)):
                teammates = in_game = 0
                for other in range(size):
                    teammates += team[lineups[row, one]] == team[lineups[row, other]]
                    in_game += game[lineups[row, one]] == game[lineups[row, other]]
                legal &= teammates <= most_per_team and in_game <= most_per_game
            if legal:
                break
    return True
