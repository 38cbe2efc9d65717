"""Rosters split into units, such as offence and defence, laid out for `starting.start`.

Alternatives to a roster leave most of its units as they are, and equal units are played once.
So are those that differ only in their last player, so list a roster's newcomers last.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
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

_Unit = tuple[str, ...]
_Member = tuple[int, int, int]
_User = tuple[int, int, int]


class Seating(NamedTuple):
    """The seats that a team has to fill in some weeks."""

    team: int
    weeks: range
    # Places in the league's lineup that are open, whatever their unit.
    seats: tuple[int, ...]
    # Whether free agents may take them.
    fills: bool


class Units:
    """Collects the distinct units of many rosters, for the loop that sets lineups."""

    def __init__(self, state: SeasonState, columns: Sequence[str]) -> None:
        self._state = state
        # By column, the player's unit and his positions in it.
        self._unit_of: dict[int, _Unit] = {}
        self._members: dict[int, _Member] = {}
        for column, player in enumerate(columns):
            positions = state.players[player].positions
            # A two-way player counts on his main side only.
            main = next((p for p in positions if p in state.stand_ins), None)
            for unit in (unit for unit in _UNITS if main in unit):
                self._unit_of[column] = unit
                self._members[column] = (column, _bits(unit, positions), 0)
        # The rows of the rosters that field each unit.
        self._users: dict[tuple[Seating, _Unit], dict[tuple[int, ...], list[int]]] = {}

    def add(
        self, seating: Seating, rosters: Mapping[int, Sequence[str]], columns: Mapping[str, int]
    ) -> None:
        """Have each roster, by its row, fill some seats from its players who have `columns`."""
        for unit in _UNITS:
            if not self._seats(seating, unit):
                continue
            able = {p: column for p, column in columns.items() if self._unit_of.get(column) is unit}
            users = self._users.setdefault((seating, unit), {})
            for row, players in rosters.items():
                users.setdefault(tuple([able[p] for p in players if p in able]), []).append(row)

    def arrays(
        self,
    ) -> tuple[Integers, Integers, Integers, NDArray[np.float32], Integers, Integers]:
        """Lay the units out as the lineup loop's tasks, rooms, members, bars, users and pairs."""
        tasks, rooms, members, bars, users = [], [], list[_Member](), list[float](), list[_User]()
        pairs, networks = network(0), dict[int, tuple[int, int]]()
        slots = self._state.rules.slots
        for (seating, unit), units in self._users.items():
            seats, weeks = self._seats(seating, unit), seating.weeks
            room = _room(unit, tuple(slots[seat] for seat in seats))
            free = dict(self._stand_in(seating, unit, seat) for seat in seats if seating.fills)
            if len(free) + max(map(len, units)) > MOST_MEMBERS:
                raise InputError("Rosters of over 200 players are more than I can simulate.")
            for players, own in self._with_newcomers(units).items():
                size = len(free) + len(players)
                if size not in networks:
                    networks[size] = (len(pairs), len(pairs) + len(network(size)))
                    pairs = np.concatenate([pairs, network(size)])
                spans = (len(members), len(members) + size, len(users), len(users) + len(own))
                tasks.append((weeks.start, weeks.stop, *spans, *networks[size]))
                rooms.append(room)
                members += [*free, *map(self._members.__getitem__, players)]
                bars += [*free.values(), *[0.0] * len(players)]
                users += sorted(own, key=itemgetter(2))
        return (
            np.array(tasks, np.int64).reshape(-1, 8),
            np.array(rooms, np.int64).reshape(-1, 2),
            np.array(members, np.int64).reshape(-1, 3),
            np.array(bars, np.float32),
            np.array(users, np.int64).reshape(-1, 3),
            pairs,
        )

    def _with_newcomers(
        self, units: Mapping[tuple[int, ...], Sequence[int]]
    ) -> dict[tuple[int, ...], list[_User]]:
        """Group the units that differ only in their last player, who is then a newcomer."""
        alike = Counter(players[:-1] for players in units)
        groups: dict[tuple[int, ...], list[_User]] = defaultdict(list)
        for players, rows in units.items():
            others = players[:-1]
            if players and (alike[others] > 1 or others in units):
                column, positions, _ = self._members[players[-1]]
                groups[others] += [(row, column, positions) for row in rows]
            else:
                groups[players] += [(row, 0, 0) for row in rows]
        return groups

    def _seats(self, seating: Seating, unit: _Unit) -> list[int]:
        slots = self._state.rules.slots
        return [seat for seat in seating.seats if SLOT_POSITIONS[slots[seat]][0] in unit]

    def _stand_in(self, seating: Seating, unit: _Unit, seat: int) -> tuple[_Member, float]:
        """Return the free agent for a seat, and the projection that keeps him out."""
        state, levels, slots = self._state, self._state.stand_ins, self._state.rules.slots
        position = max(SLOT_POSITIONS[slots[seat]], key=levels.__getitem__)
        number = state.index[seating.team] * len(slots) + seat
        member = (-1 - list(levels).index(position), _bits(unit, (position,)), number)
        return member, levels[position] * (1 if seating.weeks.start else _BAR_THIS_WEEK)


@lru_cache(maxsize=256)
def _bits(unit: tuple[str, ...], positions: tuple[str, ...]) -> int:
    return sum(1 << bit for bit, position in enumerate(unit) if position in positions)


@lru_cache(maxsize=256)
def _room(unit: tuple[str, ...], slots: tuple[str, ...]) -> Integers:
    return room_for([_bits(unit, SLOT_POSITIONS[slot]) for slot in slots])
