"""The best paths through a diagram, under a salary cap and upper limits."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analytics.cores import side_by_side
from analytics.dfs import kernels
from analytics.dfs.diagram import Diagram, with_limit
from analytics.dfs.kernels import BEST_CUT, DEPTH, DONE, FILLED, RANGE, TOP_BITS, Ints

# A few milliseconds' work. The caller can cancel between two chunks.
_CHUNK_STEPS = 500_000
# The table of bounds has at most so many columns, and at most about so many cells.
_MOST_COLUMNS = 1200
_MOST_CELLS = 12_000_000
# The diagram is changed only after so many chunks, which take about as long as changing it.
_CHUNKS_TO_CHANGE = 4
# It is put in order again once the earlier lineups have grown by this factor.
_GROWTH = 1.15
# Of many vectors of points, a thread takes so many at a time, and gives each so many steps.
_ROWS, _EASY_STEPS = 100, 200_000


class TooHardError(Exception):
    """The search has used all its steps."""


@dataclass(frozen=True, eq=False)
class Limits:
    """In each column, the `uses` of a lineup's picks add up to at most that column's `room`."""

    uses: NDArray[np.int8]
    room: NDArray[np.int8]

    def __add__(self, other: "Limits") -> "Limits":
        return Limits(np.hstack([self.uses, other.uses]), np.hstack([self.room, other.room]))

    @cached_property
    def packed(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """The uses and the room as the kernel takes them, with eight limits to a word."""
        count = len(self.room)
        padded = np.zeros((len(self.uses) + 1, 8 * math.ceil(count / 8)), np.int8)
        padded[:-1, :count], padded[-1, :count] = self.uses, self.room
        words = padded.view(np.uint64)
        return words[:-1], words[-1] | TOP_BITS


@dataclass(frozen=True, eq=False)
class Prices:
    """Salaries and the cap, less what even the cheapest pick costs."""

    cost: Ints
    money: int
    # Dollars to a column of bounds. Costs are rounded down to it, so a bound is never too low.
    unit: int

    @classmethod
    def of(cls, salaries: Ints, cap: int, size: int) -> "Prices":
        """Restate salaries and the cap as amounts above the cheapest player's."""
        cheapest = int(salaries[1:].min())
        cost = np.maximum(salaries - cheapest, 0)
        money = min(cap - size * cheapest, size * int(cost.max()))
        return cls(cost, money, max(int(np.gcd.reduce(cost)), money // _MOST_COLUMNS + 1))


def _table_of_bounds(diagram: Diagram, prices: Prices) -> tuple[int, tuple[int, int]]:
    """Choose the dollars to a column of bounds, and the table's shape."""
    # A diagram that is too large for a column at every price gets wider columns.
    cells = len(diagram) * (prices.money // prices.unit + 1)
    unit = prices.unit * math.ceil(cells / _MOST_CELLS)
    return unit, (len(diagram), prices.money // unit + 1)


def easy_paths(
    diagram: Diagram, prices: Prices, worths: Ints, person: Ints, limits: Limits, size: int
) -> Ints:
    """Find the best path's picks for each row of `worths`, or -1s where that is not quick."""
    unit, shape = _table_of_bounds(diagram, prices)
    uses, whole_room = limits.packed

    def paths_for(rows: Ints) -> Ints:
        graph = (diagram.picks, diagram.take, diagram.skip, np.empty(shape, np.int32), unit)
        rules = (prices.cost, person, uses, np.tile(whole_room, (size + 2, 1)))
        found = np.empty((len(rows), size + 1), np.int32)
        kernels.search_each(graph, rows, rules, prices.money, _EASY_STEPS, found)
        return found[:, 1:]

    parts = [worths[first : first + _ROWS] for first in range(0, len(worths), _ROWS)]
    return np.vstack([*side_by_side(paths_for, parts)])


class LineupSearch:
    """Hands out the best remaining paths in batches, while the caller adds limits between them.

    Each pass gathers what is worth at least a floor, and the floor sinks as the best are used up.

    Bounds know nothing of the limits, so they are loose while a path may still take the picks that
    earlier lineups use most. When the search grows slow, `crowded_first` is given each pick's
    number of uses, and returns a diagram of the same lineups that settles those picks first.
    """

    def __init__(
        self,
        diagram: Diagram,
        prices: Prices,
        worth: Ints,
        person: Ints,
        spread: Limits,
        size: int,
        steps: int,
        crowded_first: Callable[[NDArray[np.int64]], Diagram],
    ) -> None:
        self._diagram, self._prices, self._worth = diagram, prices, worth
        self._person, self._spread, self._size = person, spread, size
        self.steps_left = steps
        self._bounds = np.empty((0, 0), np.int32)
        self._crowded_first = crowded_first
        # How many earlier lineups the diagram's order knows of, and the steps taken in that order.
        self._ordered_for, self._steps_in_order = 0, 0
        self._unit = prices.unit
        self._stale = True
        self._may_tighten = True
        self._floor = RANGE
        self._stride = int(worth.max()) // 200 + 1
        self._last_steps = 0

    def forbid(self, picks: NDArray[np.bool_]) -> None:
        """Take these picks out of any further lineups."""
        if (self._worth[picks] >= 0).any():
            self._worth[picks] = -1
            self._stale = True

    def best(self, limits: Limits, most: int, pause: Callable[[], None]) -> Ints:
        """Find rows of picks, best first, leaving out none that beats the last."""
        while True:
            self._refresh_bounds()
            self._floor = max(0, min(self._floor, int(self._bounds[-1, -1])))
            before = self.steps_left
            if (outcome := self._pass(limits, most, pause)) is None:
                continue
            found, best_cut = outcome
            if len(found) < most:
                if best_cut < 0 and not len(found):
                    return found
                self._lower_floor(best_cut, before - self.steps_left)
            if len(found):
                return found

    def _lower_floor(self, best_cut: int, steps: int) -> None:
        # Work grows exponentially as the floor sinks, so aim to double it from pass to pass.
        if steps < max(1.5 * self._last_steps, 20_000):
            self._stride = min(2 * self._stride, RANGE)
        elif steps > 4 * self._last_steps:
            self._stride = self._stride // 2 + 1
        self._last_steps = steps
        self._floor = min(self._floor - self._stride, best_cut)

    def _refresh_bounds(self) -> None:
        if not self._stale:
            return
        diagram, prices = self._diagram, self._prices
        self._unit, shape = _table_of_bounds(diagram, prices)
        if self._bounds.shape != shape:
            self._bounds = np.empty(shape, np.int32)
        edges, columns = (diagram.picks, diagram.take, diagram.skip), prices.cost // self._unit
        kernels.fill_bounds(*edges, self._worth, columns, self._bounds)
        self._stale = False

    def _pass(
        self, limits: Limits, most: int, pause: Callable[[], None]
    ) -> tuple[Ints, int] | None:
        """What reaches the floor, and the best bound that did not. None asks for a fresh start."""
        diagram, prices = self._diagram, self._prices
        trail = np.zeros((4, self._size + 2), np.int32)
        trail[:2, 0] = len(diagram) - 1, prices.money
        uses, whole_room = limits.packed
        room = np.empty((self._size + 2, len(whole_room)), np.uint64)
        room[0] = whole_room
        pool, pool_worth = np.empty((most, self._size + 1), np.int32), np.empty(most, np.int32)
        status = np.array([0, self._floor, 0, -1], np.int32)
        graph = (diagram.picks, diagram.take, diagram.skip, self._bounds, self._unit)
        rules = (self._worth, prices.cost, self._person, uses)
        given, chunks = (*graph, *rules), 0
        while status[DEPTH] >= 0:
            pause()
            if self.steps_left <= 0:
                raise TooHardError
            if self._reorder(limits) or (chunks == _CHUNKS_TO_CHANGE and self._tighten()):
                return None
            chunks += 1
            steps = kernels.search(*given, room, trail, pool, pool_worth, status, _CHUNK_STEPS)
            self.steps_left -= steps
            self._steps_in_order += steps
        order = np.argsort(-pool_worth[: status[FILLED]], kind="stable")
        return pool[order, 1:], int(status[BEST_CUT])

    def _reorder(self, limits: Limits) -> bool:
        """Put the most used picks first, if the search has been slow and lineups were added."""
        from_lineups = limits.uses[:, len(self._spread.room) :]
        slow = self._steps_in_order >= _CHUNKS_TO_CHANGE * _CHUNK_STEPS
        if not slow or from_lineups.shape[1] <= _GROWTH * self._ordered_for:
            return False
        self._diagram = self._crowded_first(from_lineups.sum(axis=1))
        self._ordered_for, self._steps_in_order = from_lineups.shape[1], 0
        self._stale = self._may_tighten = True
        return True

    def _tighten(self) -> bool:
        """Build into the diagram a limit that the bounds' favourite path breaks.

        Bounds that ignore a limit prune little when it costs many points, as when one team is
        projected far above the rest.
        """
        if not self._may_tighten:
            return False
        path = self._favourite()
        people = self._person[path].tolist()
        excess = self._spread.uses[path].sum(axis=0) - self._spread.room
        if excess.max(initial=0) > 0:
            limit = int(excess.argmax())
            counted, room = self._spread.uses[:, limit], int(self._spread.room[limit])
        elif twice := [person for person in people if people.count(person) > 1]:
            counted, room = (self._person == twice[0]).astype(np.int8), 1
        else:
            return False
        tighter = with_limit(self._diagram, counted.tolist(), room)
        self._may_tighten = len(tighter) * self._bounds.shape[1] <= _MOST_CELLS
        if self._may_tighten:
            self._diagram, self._stale = tighter, True
        return self._may_tighten

    def _favourite(self) -> list[int]:
        diagram, bounds = self._diagram, self._bounds
        vertex, column = len(diagram) - 1, bounds.shape[1] - 1
        path = []
        while vertex > DONE:
            if bounds[vertex, column] == bounds[diagram.skip[vertex], column]:
                vertex = diagram.skip[vertex]
            else:
                path.append(int(diagram.picks[vertex]))
                column -= self._prices.cost[path[-1]] // self._unit
                vertex = diagram.take[vertex]
        return path
