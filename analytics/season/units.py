"""Rosters split into units, such as offence and defence, laid out for `starting.start`.

Alternatives to a roster leave most of its units as they are, and equal units are played once.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analytics.errors import InputError
from analytics.league.slots import SLOT_POSITIONS
from analytics.season.starting import MOST_MEMBERS, Integers, network, room_for
from analytics.season.state import SeasonState

# Positions that share slots.
_UNITS = (("QB", "RB", "WR", "TE"), ("DL", "LB", "DB"), ("K", "DEF"))
# This week's roster is taken as it stands: a free agent only fills what is nearly a hole.
_BAR_THIS_WEEK = 0.5

_Member = tuple[int, int, int]


class _Seating(NamedTuple):
    team: int
    weeks: range
    positions: tuple[str, ...]
    # Places in the league's lineup that are open, whatever their unit.
    seats: tuple[int, ...]
    # Whether free agents may take them.
    fills: bool


class Units:
    """Collects the distinct units of many rosters, for the loop that sets lineups."""

    def __init__(self, state: SeasonState, columns: Sequence[str]) -> None:
        self._state = state
        self._members: dict[tuple[str, ...], dict[int | None, _Member]] = defaultdict(dict)
        for column, player in enumerate(columns):
            positions = state.players[player].positions
            # A two-way player counts on his main side only.
            main = next((p for p in positions if p in state.stand_ins), None)
            for unit in (unit for unit in _UNITS if main in unit):
                self._members[unit][column] = (column, _bits(unit, positions), 0)
        # The rows of the rosters that field each unit.
        self._users: dict[_Seating, dict[tuple[int | None, ...], list[int]]] = defaultdict(dict)

    def add(
        self,
        row: int,
        team: int,
        weeks: range,
        players: Sequence[int | None],
        seats: tuple[int, ...],
        fills: bool,
    ) -> None:
        """Add the columns of the players who fill these seats of roster `row` in these weeks."""
        for unit in _UNITS:
            own = tuple(filter(self._members[unit].__contains__, players))
            self._users[_Seating(team, weeks, unit, seats, fills)].setdefault(own, []).append(row)

    def arrays(
        self,
    ) -> tuple[Integers, Integers, Integers, NDArray[np.float32], Integers, Integers]:
        """Lay the units out as the lineup loop's tasks, rooms, members, bars, users and pairs."""
        tasks, rooms, members, bars, users = [], [], list[_Member](), list[float](), list[int]()
        pairs, networks = network(0), dict[int, tuple[int, int]]()
        slots = self._state.rules.slots
        for seating, units in self._users.items():
            unit, weeks = seating.positions, seating.weeks
            seats = [seat for seat in seating.seats if SLOT_POSITIONS[slots[seat]][0] in unit]
            room = _room(unit, tuple(slots[seat] for seat in seats))
            free = dict(self._stand_in(seating, seat) for seat in seats if seating.fills)
            for players, rows in units.items() if seats else ():
                size = len(free) + len(players)
                if size > MOST_MEMBERS:
                    raise InputError("Rosters of over 200 players are more than I can simulate.")
                if size not in networks:
                    networks[size] = (len(pairs), len(pairs) + len(network(size)))
                    pairs = np.concatenate([pairs, network(size)])
                spans = (len(members), len(members) + size, len(users), len(users) + len(rows))
                tasks.append((weeks.start, weeks.stop, *spans, *networks[size]))
                rooms.append(room)
                members += [*free, *map(self._members[unit].__getitem__, players)]
                bars += [*free.values(), *[0.0] * len(players)]
                users += rows
        return (
            np.array(tasks, np.int64).reshape(-1, 8),
            np.array(rooms, np.int64).reshape(-1, 2),
            np.array(members, np.int64).reshape(-1, 3),
            np.array(bars, np.float32),
            np.array(users, np.int64),
            pairs,
        )

    def _stand_in(self, seating: _Seating, seat: int) -> tuple[_Member, float]:
        """Return the free agent for a seat, and the projection that keeps him out."""
        state, levels, slots = self._state, self._state.stand_ins, self._state.rules.slots
        position = max(SLOT_POSITIONS[slots[seat]], key=levels.__getitem__)
        number = state.index[seating.team] * len(slots) + seat
        member = (-1 - list(levels).index(position), _bits(seating.positions, (position,)), number)
        return member, levels[position] * (1 if seating.weeks.start else _BAR_THIS_WEEK)


@lru_cache(maxsize=256)
def _bits(unit: tuple[str, ...], positions: tuple[str, ...]) -> int:
    return sum(1 << bit for bit, position in enumerate(unit) if position in positions)


@lru_cache(maxsize=256)
def _room(unit: tuple[str, ...], slots: tuple[str, ...]) -> Integers:
    return room_for([_bits(unit, SLOT_POSITIONS[slot]) for slot in slots])
