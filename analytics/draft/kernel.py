"""The draft engine: compiled loops that play drafts and value rosters.

A roster's value is the mean, over scenarios, of its best lineup. The lineup is kept as [seat,
scenario]. A newcomer takes each of his seats where he is the better, and pushes the loser on to the
next, so he adds whatever he has over the weakest of them. Every loop over scenarios vectorises.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy import float32, uint64

from analytics.draft.seats import Flags, Floats, Integers, Singles

# What a pick holds besides a player. `BEST_AT - (place * positions + position)` is an order to
# take the player who stands at that place, from 0, in the room's queue for that position.
OPEN, NOBODY, BEST_AT = -1, -2, -3
# How a team picks: at random by pull, the greatest pull, or that among those who would start.
NEAR, STRICT, STARTERS_FIRST = range(3)
NOISE_DRAWS = 1024

_helper = njit(fastmath=True, error_model="numpy", forceinline=True)
_kernel = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")


class Room(NamedTuple):
    """How the other managers pick, as arrays that the compiled loops can read."""

    kinds: Integers
    masks: Integers
    seats: int
    # The players who may be drafted, by position and then by falling pull.
    queue: Integers
    pulls: Floats
    # Equally likely factors on a player's pull, of which each draft draws one for him.
    noise: Floats
    # [team, position, how many it holds]: a factor on the pull of one more.
    needs: Floats
    styles: Integers
    # [team, position]: the most that it may hold.
    limits: Integers


class Drafter(NamedTuple):
    """The team that picks for its lineup's sake; -1 for none."""

    team: int
    scenarios: Singles
    # What each seat yields from free agents.
    floors: Singles
    # What each player brings in later seasons, on the scale of points a week in this one.
    later: Floats
    # As `Room.queue`, by falling points.
    queue: Integers
    # [pick, position]: who can be had by waiting (-1 for nobody), and how far to count on him.
    fallbacks: Integers
    patience: float


@_helper
def _random(seed: Any, counter: Any) -> Any:
    """Hash a seed and a counter to 53 bits, so that rival plans meet the same luck."""
    word = (uint64(seed) + uint64(counter)) * uint64(0xD1342543DE82EF95)
    for _ in range(2):
        word = (word ^ (word >> uint64(32))) * uint64(0xDABA0B6EB09322E3)
    return np.int64(word >> uint64(11))


@_helper
def _seat(lineup: Singles, mask: int, player: Singles, pushed: Singles) -> None:
    """Put a player into the lineup in each scenario where he beats a starter."""
    for s in range(len(pushed)):
        pushed[s] = player[s]
    for seat in range(len(lineup)):
        if mask >> seat & 1:
            held = lineup[seat]
            for s in range(len(pushed)):
                one, other = held[s], pushed[s]
                held[s] = one if one > other else other
                pushed[s] = other if one > other else one


@_helper
def _weakest(lineup: Singles, mask: int, bar: Singles) -> None:
    """Write into `bar` each scenario's weakest starter among the seats in `mask`."""
    bar[:] = 1e9
    for seat in range(len(lineup)):
        if mask >> seat & 1:
            for s in range(len(bar)):
                bar[s] = lineup[seat, s] if lineup[seat, s] < bar[s] else bar[s]


@_helper
def _last_of_each_slot(masks: Integers) -> int:
    """Find the bits of the seats that end a run of like seats, and so hold its weakest starter."""
    last = 0
    for mask in masks:
        last |= mask ^ (mask >> 1)
    return last


@_helper
def _gain(player: Singles, bar: Singles) -> Any:
    """Average a player's points over `bar`, counting 0 where he is below it."""
    total = float32(0)
    for s in range(len(bar)):
        over = player[s] - bar[s]
        total += over if over > 0 else float32(0)
    return total / float32(len(bar))


@_helper
def _add(teams: Integers, counts: Integers, team: int, kind: int, mask: int) -> None:
    """Count one more player of a position on a team.

    `teams` is [team, (bits of its empty seats, their number, picks left)].
    """
    options = teams[team, 0] & mask
    teams[team, 0] ^= options & -options
    teams[team, 1] -= options != 0
    counts[team, kind] += 1


@_helper
def _filling(allowed: int, empty: int, masks: Integers) -> int:
    """Narrow the bits of the allowed positions to those that fill an empty seat, if any does."""
    filling = 0
    for kind in range(len(masks)):
        if masks[kind] & empty:
            filling |= 1 << kind
    return allowed & filling or allowed


@_helper
def _draw(luck: float, odds: Floats, heads: Integers, behind: Floats) -> tuple[int, Any]:
    """Find the position, and the place in its queue, at which `luck` falls among the odds.

    `odds` are running totals over the positions, from 0, and `luck` is less than the last.
    """
    kind = 0
    for other in range(1, len(odds) - 1):
        kind += odds[other] <= luck
    place = uint64(heads[kind])
    within = (luck - odds[kind]) * behind[place] / (odds[kind + 1] - odds[kind])
    while behind[place + uint64(1)] > within:
        place += uint64(1)
    return kind, np.int64(place)


@_kernel
def gains(
    scenarios: Singles, floors: Singles, kinds: Integers, masks: Integers, roster: Integers
) -> tuple[float, Floats]:
    """Work out a roster's points a week, and what each player would add to them."""
    lineup = np.empty((len(floors), scenarios.shape[1]), float32)
    bars = np.empty((len(masks), scenarios.shape[1]), float32)
    for seat in range(len(floors)):
        lineup[seat] = floors[seat]
    for player in roster:
        _seat(lineup, masks[kinds[player]], scenarios[player], bars[0])
    for kind in range(len(masks)):
        _weakest(lineup, masks[kind], bars[kind])
    added = np.empty(len(kinds))
    for player in range(len(kinds)):
        added[player] = _gain(scenarios[player], bars[kinds[player]])
    return _total(lineup), added


@_helper
def _total(lineup: Singles) -> float:
    """Average a lineup's points over the scenarios."""
    total = 0.0
    for seat in range(len(lineup)):
        for s in range(lineup.shape[1]):
            total += lineup[seat, s]
    return total / int(lineup.shape[1])


@_kernel
def play(
    drafts: Integers, owners: Integers, stop: int, seeds: Integers, room: Room, me: Drafter
) -> Floats:
    """Make the picks before `stop` in each row of `drafts`; return the drafter's points a week.

    Players already in a row are their owners' from the start. An owner of -1 passes.
    """
    kinds, masks, needs, scenarios = room.kinds, room.masks, room.needs, me.scenarios
    order, pulls, noise, styles, liked = room.queue, room.pulls, room.noise, room.styles, me.queue
    limits = room.limits
    count, positions, most = len(kinds), len(masks), needs.shape[2] - 1
    ends = np.zeros(positions + 1, np.int64)
    for player in order:
        ends[kinds[player] + 1 :] += 1
    taken = np.empty(count, np.bool_)
    # Each position's queue ends in a blank, and `behind` sums the pull from each place onwards.
    queue = np.empty(len(order) + positions, np.int64)
    pull, behind = np.zeros(len(queue)), np.zeros(len(queue))
    heads, best = np.empty(positions, np.int64), np.empty(positions, np.int64)
    teams = np.empty((len(needs), 3), np.int64)
    counts = np.empty((len(needs), positions), np.int64)
    odds = np.zeros(positions + 1)
    lineup = np.empty((room.seats, scenarios.shape[1]), float32)
    work = np.empty(scenarios.shape[1], float32)
    bars, last_seats = np.empty((positions, len(work)), float32), _last_of_each_slot(masks)
    # [team, position]: the factor on the pull of one more. By team, the bits of the positions at
    # which it is under its limit.
    wants, under_limit = np.empty(limits.shape), np.empty(len(needs), np.int64)
    values = np.zeros(len(drafts))

    for row in range(len(drafts)):
        seed = _random(seeds[row], 0)
        taken[:], counts[:] = False, 0
        teams[:, 0], teams[:, 1], teams[:, 2] = (1 << room.seats) - 1, room.seats, 0
        for seat in range(room.seats):
            lineup[seat] = me.floors[seat]
        for pick in range(len(owners)):
            team, player = owners[pick], drafts[row, pick]
            if player >= 0:
                taken[player] = True
                if team >= 0:
                    _add(teams, counts, team, kinds[player], masks[kinds[player]])
                    if team == me.team:
                        _seat(lineup, masks[kinds[player]], scenarios[player], work)
            elif player != NOBODY and team >= 0:
                teams[team, 2] += 1
        under_limit[:] = 0
        for team in range(len(needs)):
            for kind in range(positions):
                wants[team, kind] = needs[team, kind, min(counts[team, kind], most)]
                under_limit[team] |= (counts[team, kind] < limits[team, kind]) << kind
        # The bits of the positions that have players left, and of those whose bar is up to date.
        stocked, barred = 0, 0
        for kind in range(positions):
            head = ends[kind + 1] + kind
            for place in range(ends[kind + 1] - 1, ends[kind] - 1, -1):
                player = order[place]
                if not taken[player]:
                    head -= 1
                    queue[head] = player
                    pull[head] = pulls[player] * noise[_random(seed, player) & (NOISE_DRAWS - 1)]
                    behind[head] = behind[head + 1] + pull[head]
            heads[kind], best[kind] = head, ends[kind]
            stocked |= (behind[head] > 0) << kind

        for pick in range(stop):
            team, given = owners[pick], drafts[row, pick]
            if given >= 0 or given == NOBODY or team < 0:
                continue
            allowed = under_limit[team] & stocked
            if teams[team, 2] <= teams[team, 1] or styles[team] == STARTERS_FIRST:
                allowed = _filling(allowed, teams[team, 0], masks)
            teams[team, 2] -= 1
            if not allowed:
                drafts[row, pick] = NOBODY
                continue

            at_random = given == OPEN and team != me.team and styles[team] == NEAR
            total = 0.0
            for kind in range(positions if at_random else 0):
                total += (allowed >> kind & 1) * wants[team, kind] * behind[uint64(heads[kind])]
                odds[kind + 1] = total
            if total > 0:
                luck = total * (_random(seed, count + pick) * 2.0**-53)
                chosen, place = _draw(luck, odds, heads, behind)
            else:
                top, chosen = -1.0, 0
                for kind in range(positions):
                    if not allowed >> kind & 1:
                        continue
                    if given != OPEN:
                        score = 1.0 if kind == (BEST_AT - given) % positions else 0.0
                    elif team == me.team:
                        while taken[liked[best[kind]]]:
                            best[kind] += 1
                        if not barred >> kind & 1:
                            _weakest(lineup, masks[kind] & last_seats, bars[kind])
                            barred |= 1 << kind
                        first, fallback = liked[best[kind]], me.fallbacks[pick, kind]
                        score = _gain(scenarios[first], bars[kind]) + me.later[first]
                        if fallback >= 0:
                            instead = _gain(scenarios[fallback], bars[kind]) + me.later[fallback]
                            score -= me.patience * min(instead, score)
                    else:
                        score = wants[team, kind] * pulls[queue[heads[kind]]]
                    if score > top:
                        top, chosen = score, kind
                place = heads[chosen]
                if given != OPEN:
                    place += (BEST_AT - given) // positions
                    place = min(place, ends[chosen + 1] + chosen - 1)
                elif team == me.team:
                    while queue[place] != liked[best[chosen]]:
                        place += 1

            player, rest = queue[place], behind[place + 1]
            for ahead in range(place, heads[chosen], -1):
                to, before = uint64(ahead), uint64(ahead - 1)
                rest += pull[before]
                queue[to], pull[to], behind[to] = queue[before], pull[before], rest
            heads[chosen] += 1
            stocked &= ~((rest <= 0) << chosen)
            drafts[row, pick], taken[player] = player, True
            _add(teams, counts, team, chosen, masks[chosen])
            wants[team, chosen] = needs[team, chosen, min(counts[team, chosen], most)]
            under_limit[team] &= ~((counts[team, chosen] >= limits[team, chosen]) << chosen)
            if team == me.team:
                _seat(lineup, masks[chosen], scenarios[player], work)
                for kind in range(positions):
                    barred &= ~((masks[kind] & masks[chosen] != 0) << kind)
        values[row] = _total(lineup)
    return values


@_kernel
def follow(
    picks: Integers, owners: Integers, kept: Flags, room: Room, agreement: float, news: float
) -> tuple[Floats, Floats]:
    """Replay a draft; return the chance given to each pick, and what is left of each pull.

    A player who keeps being passed over is one whom this room likes less than the market does,
    and in the end one of whom it has heard bad news.
    """
    kinds, masks, needs, pulls = room.kinds, room.masks, room.needs, room.pulls
    teams = np.zeros((len(needs), 3), np.int64)
    teams[:, 0], teams[:, 1] = (1 << room.seats) - 1, room.seats
    counts = np.zeros((len(needs), len(masks)), np.int64)
    left, passed, faith = np.zeros(len(kinds)), np.zeros(len(kinds)), np.ones(len(kinds))
    for player in room.queue:
        left[player] = pulls[player]
    for pick in range(len(picks)):
        team, player = owners[pick], picks[pick]
        if kept[pick] and player >= 0:
            left[player] = 0
            if team >= 0:
                _add(teams, counts, team, kinds[player], masks[kinds[player]])
        elif player != NOBODY and team >= 0:
            teams[team, 2] += 1
    chances, need = np.full(len(picks), np.nan), np.empty(len(masks))
    for pick in range(len(picks)):
        team, player = owners[pick], picks[pick]
        if kept[pick] or player < 0 or team < 0:
            continue
        for kind in range(len(masks)):
            barred = teams[team, 2] <= teams[team, 1] and not teams[team, 0] & masks[kind]
            held = min(counts[team, kind], needs.shape[2] - 1)
            need[kind] = needs[team, kind, held] * (1e-9 if barred else 1)
        total = 1e-300
        for other in range(len(kinds)):
            total += need[kinds[other]] * left[other] * faith[other]
        chances[pick] = need[kinds[player]] * left[player] * faith[player] / total
        left[player] = 0
        for other in range(len(kinds)):
            passed[other] += min(need[kinds[other]] * left[other] / (total * agreement), 1e9)
            faith[other] = 1 / (1 + passed[other] * (1 + news * passed[other]))
        teams[team, 2] -= 1
        _add(teams, counts, team, kinds[player], masks[kinds[player]])
    return chances, faith
