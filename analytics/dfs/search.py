"""The best paths through a diagram, under a salary cap and upper limits."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.dfs import kernels
from analytics.dfs.diagram import Diagram, with_limit
from analytics.dfs.kernels import BEST_CUT, DEPTH, DONE, FILLED, RANGE, Ints

# A few milliseconds' work. The caller can cancel between two chunks.
_CHUNK_STEPS = 500_000
# The table of bounds has at most so many columns, and is not tightened past so many cells.
_MOST_COLUMNS = 1200
_MOST_CELLS = 12_000_000
_TAX_ROUNDS = 150


class TooHardError(Exception):
    """The search has used all its steps."""


@dataclass(frozen=True, eq=False)
class Limits:
    """In each column, the `uses` of a lineup's picks add up to at most that column's `room`."""

    uses: NDArray[np.int8]
    room: NDArray[np.int8]

    def __add__(self, other: "Limits") -> "Limits":
        return Limits(np.hstack([self.uses, other.uses]), np.hstack([self.room, other.room]))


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


class LineupSearch:
    """Hands out the best remaining paths in batches, while the caller adds limits between them.

    Each pass gathers what is worth at least a floor, and the floor sinks as the best are used up.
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
    ) -> None:
        self._diagram, self._prices, self._worth = diagram, prices, worth
        self._person, self._spread, self._size = person, spread, size
        self.steps_left = steps
        self._bounds = np.empty((0, 0), np.int32)
        # A second table of bounds, for worths less taxes, with those worths and the refund.
        self._taxed: tuple[Ints, Ints, int] | None = None
        self._taxes = np.zeros(len(spread.room))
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
        shape = (len(self._diagram), self._prices.money // self._prices.unit + 1)
        if self._bounds.shape != shape:
            self._bounds = np.empty(shape, np.int32)
        self._fill(self._worth, self._bounds)
        self._stale = False

    def _fill(self, worth: Ints, bounds: Ints) -> None:
        diagram, columns = self._diagram, self._prices.cost // self._prices.unit
        kernels.fill_bounds(diagram.picks, diagram.take, diagram.skip, worth, columns, bounds)

    def _tax(self, limits: Limits, pause: Callable[[], None]) -> None:
        """Bounds that know of all the limits: Lagrangian relaxation, by subgradient steps.

        Each pick pays a tax for each limit that he uses, and the tax on all the room is refunded.
        Any taxes give true bounds, and these are the ones found to give the lowest.
        """
        self._taxed = None
        bounds, uses = np.empty_like(self._bounds), limits.uses.astype(float)
        taxes = np.pad(self._taxes, (0, len(limits.room) - len(self._taxes)))
        lowest, rate = np.inf, 0.03 * int(self._worth.max())
        for _ in range(_TAX_ROUNDS):
            pause()
            whole = taxes.round()
            worth = np.maximum(self._worth - uses @ whole, 0).astype(np.int32)
            worth[self._worth < 0] = -1
            self._fill(worth, bounds)
            self.steps_left -= bounds.size // 50
            refund = int(whole @ limits.room)
            if (bound := int(bounds[-1, -1]) + refund) < lowest:
                lowest, self._taxes, self._taxed = bound, whole, (bounds, worth, refund)
            excess = uses[self._favourite(bounds)].sum(axis=0) - limits.room
            excess[(taxes == 0) & (excess < 0)] = 0
            if not excess.any():
                break
            taxes = np.maximum(taxes + rate * excess / np.linalg.norm(excess), 0)
            rate *= 0.98
        if self._taxed:
            self._fill(self._taxed[1], bounds)

    def _pass(
        self, limits: Limits, most: int, pause: Callable[[], None]
    ) -> tuple[Ints, int] | None:
        """What reaches the floor, and the best bound that did not. None asks for a fresh start."""
        diagram, prices = self._diagram, self._prices
        trail = np.zeros((5, self._size + 2), np.int32)
        trail[:2, 0] = len(diagram) - 1, prices.money
        room = np.tile(limits.room, (self._size + 2, 1))
        pool, pool_worth = np.empty((most, self._size + 1), np.int32), np.empty(most, np.int32)
        status = np.array([0, self._floor, 0, -1], np.int32)
        graph = (diagram.picks, diagram.take, diagram.skip, self._bounds, prices.unit)
        taxed = self._taxed or (self._bounds, self._worth, 0)
        rules = (self._worth, prices.cost, self._person, np.ascontiguousarray(limits.uses))
        given, chunks = (*graph, *taxed, *rules), 0
        while status[DEPTH] >= 0:
            pause()
            if self.steps_left <= 0:
                raise TooHardError
            if chunks == 4 and self._tighten():
                return None
            if chunks == 4 and len(limits.room) > len(self._taxes):
                self._tax(limits, pause)
                return None
            chunks += 1
            self.steps_left -= kernels.search(
                *given, room, trail, pool, pool_worth, status, _CHUNK_STEPS
            )
        order = np.argsort(-pool_worth[: status[FILLED]], kind="stable")
        return pool[order, 1:], int(status[BEST_CUT])

    def _tighten(self) -> bool:
        """Build into the diagram a limit that the bounds' favourite path breaks.

        Bounds that ignore a limit prune little when it costs many points, as when one team is
        projected far above the rest.
        """
        if not self._may_tighten:
            return False
        path = self._favourite(self._bounds)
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
            self._taxed, self._taxes = None, np.zeros(len(self._spread.room))
        return self._may_tighten

    def _favourite(self, bounds: Ints) -> list[int]:
        diagram = self._diagram
        vertex, column = len(diagram) - 1, bounds.shape[1] - 1
        path = []
        while vertex > DONE:
            if bounds[vertex, column] == bounds[diagram.skip[vertex], column]:
                vertex = diagram.skip[vertex]
            else:
                path.append(int(diagram.picks[vertex]))
                column -= self._prices.cost[path[-1]] // self._prices.unit
                vertex = diagram.take[vertex]
        return path
