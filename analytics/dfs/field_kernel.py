"""The compiled loop that draws opponents' lineups. `field.py` lays out its arrays."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Picks = NDArray[np.int16]

_TICKETS = 4096
_LINK_TICKETS = 64
# The last slot is drawn from those who fit the salary left, and kept for sure if they hold this
# many tickets. That saves most rejections.
_SURE = 300
_PATIENCE = 60
_GIVE_UP = 1500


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
            while dealt < min(int(reach), len(tickets)):
                tickets[dealt] = pick
                dealt += 1
    for rest in range(dealt, len(tickets)):
        tickets[rest] = tickets[dealt - 1] if dealt else -1


@njit(nogil=True, cache=True)
def draw_lineups(
    rng: np.random.Generator,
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
    by_salary = np.argsort(salary)
    tickets = np.empty((size, _TICKETS), np.int16)
    for slot in range(size):
        _deal(weights, by_salary[fits[slot][by_salary]], rng.random(), tickets[slot])
        if tickets[slot, 0] < 0:
            return False
    mates = np.empty((len(linked), linked.shape[1], _LINK_TICKETS), np.int16)
    for link in range(len(linked)):
        for side in range(linked.shape[1]):
            _deal(weights, np.flatnonzero(linked[link, side]), rng.random(), mates[link, side])
    # How many of the last slot's tickets cost less than each multiple of 50 dollars.
    cheaper, count = np.empty(cap // 50 + 2, np.int64), 0
    for step in range(len(cheaper)):
        while count < _TICKETS and salary[tickets[closer, count]] < 50 * step:
            count += 1
        cheaper[step] = count

    wants = np.zeros(len(linked), np.bool_)
    usual = unspent
    for lineup in lineups:
        unspent = max(usual, 0.95 * unspent)
        # Drawn before the rejections, which therefore leave the share of stackers as it is.
        for link in range(len(wants)):
            wants[link] = rng.random() < link_chances[link]
        thrift = rng.standard_exponential()
        for attempt in range(1, _GIVE_UP + 1):
            if attempt == _GIVE_UP:
                return False
            if attempt % _PATIENCE == 0:
                # The floor is hard to reach with these weights, so it is lowered for a while.
                unspent = min(2 * unspent + 50, cap)
                thrift = max(thrift, 0.5)
                wants &= attempt < 4 * _PATIENCE
            left = cap
            for slot in range(size):
                if slot == closer:
                    continue
                for _ in range(8):
                    luck, pick = rng.random(), -1
                    if links[slot] >= 0 and wants[links[slot]]:
                        pick = mates[links[slot], team[lineup[0]], int(luck * _LINK_TICKETS)]
                    if pick < 0:
                        pick = tickets[slot, int(luck * _TICKETS)]
                    twice = False
                    for other in range(slot):
                        twice |= other != closer and person[lineup[other]] == person[pick]
                    if not twice:
                        break
                lineup[slot] = pick
                left -= salary[pick]
            if left < 0:
                continue
            floor = max(left - int(unspent * (0.6 + 1.8 * thrift)), 0)
            first, end = cheaper[(floor + 49) // 50], cheaper[left // 50 + 1]
            ticket = first + int(rng.random() * max(end - first, _SURE))
            if ticket >= end or salary[tickets[closer, ticket]] > left:
                continue
            lineup[closer] = tickets[closer, ticket]
            legal = True
            for one in lineup:
                same = teammates = in_game = 0
                for other in lineup:
                    same += person[one] == person[other]
                    teammates += team[one] == team[other]
                    in_game += game[one] == game[other]
                legal &= same == 1 and teammates <= most_per_team and in_game <= most_per_game
            if legal:
                break
    return True
