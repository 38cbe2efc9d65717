"""Haugh and Singal's binary quadratic programme: the mean of a lineup's lead over the opponents'
score at one place, plus lambda times the lead's variance.

It is solved by local search. From each of several starts the objective is replaced by its tangent,
the exact linear solver lists the best lineups for that, and the best of them by the true objective
is the next start. Every lineup is legal and exactly scored, but none is proven to be the best.
"""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from analytics.dfs.slate import Lineup, Slate
from analytics.dfs.solver import MOST_STEPS, Solution, Solver
from analytics.players.calibration import Floats

LAMBDAS = tuple(step / 100 for step in range(21))
_TANGENTS = 4
_LISTED = 60
# Puts a lineup that is expected to trail below any that leads.
_TRAILING = 1e6
# A tangent is only a guide, so its very best lineup is not worth a long search.
_PROVING_STEPS = 5_000_000


@dataclass
class Session:
    """Many questions to one solver, within one limit of work."""

    solver: Solver
    lineups: list[Lineup] = field(default_factory=list)
    pause: Callable[[], None] = lambda: None
    steps: int = MOST_STEPS
    used: int = 0
    shortfall: str | None = None
    proving: int = _PROVING_STEPS

    @classmethod
    def after(
        cls, earlier: Sequence[Lineup], solver: Solver, progress: Callable[[int], None], steps: int
    ) -> Self:
        """Begin a session whose pauses report how many lineups have followed the `earlier`."""
        # A pause that named its session would keep the simulations until a full garbage collection.
        lineups = list(earlier)
        return cls(solver, lineups, lambda: progress(len(lineups) - len(earlier)), steps)

    def best(self, values: Floats, count: int = 1) -> list[Lineup]:
        """Find the best lineups for these values that may follow those so far."""
        solution = self.solver.best(
            values,
            count,
            earlier=self.lineups,
            progress=lambda found: self.pause(),
            steps=self.steps - self.used,
            proving=self.proving,
        )
        self.used += solution.steps
        if solution.unproven:
            # Further lineups only make it harder.
            self.proving = _PROVING_STEPS // 10
        if not solution.lineups:
            self.shortfall = solution.shortfall
        return solution.lineups

    def allows(self, lineup: Lineup) -> bool:
        """Tell whether a lineup may follow those so far."""
        return self.solver.allows(lineup, self._rows)

    def enter(self, lineup: Lineup) -> None:
        """Add a lineup to those so far."""
        self.lineups.append(lineup)
        vars(self).pop("_rows", None)

    def solution(self, start: int, count: int) -> Solution:
        """Give the lineups from `start` on, and the reason if they are fewer than `count`."""
        found = self.lineups[start:]
        return Solution(found, self.shortfall if len(found) < count else None, self.used)

    @cached_property
    def _rows(self) -> np.ndarray:
        return np.array(self.lineups, np.int64).reshape(-1, self.solver.slate.format.size)


@dataclass(frozen=True, eq=False)
class MeanVariance:
    """A lineup's expected lead over the field, and its variance."""

    slate: Slate
    means: Floats
    covariance: Floats
    # The opponents' score: its mean, and its covariance with each player's.
    target: float
    with_target: Floats
    # The most expected points that a lineup may give up against the best that could be entered.
    most_given_up: float = np.inf

    @cached_property
    def _multipliers(self) -> Floats:
        return np.array([slot.multiplier for slot in self.slate.format.slots])

    @cached_property
    def variances(self) -> Floats:
        """Each player's own variance."""
        return np.diagonal(self.covariance).copy()

    def leads(self, lineups: ArrayLike) -> Floats:
        """Give each lineup's expected lead over the opponents' score."""
        lead: Floats = self.means[np.asarray(lineups)] @ self._multipliers - self.target
        return lead

    def least_lead(self, session: Session) -> tuple[float, list[Lineup]]:
        """Give the lead that the next lineup must have, and the best lineup, which has it."""
        if np.isinf(self.most_given_up) or not (best := session.best(self.means)):
            return -np.inf, []
        return float(self.leads(best)[0]) - self.most_given_up, best

    def values(self, lineups: ArrayLike, risk: float) -> Floats:
        """Score lineups by the objective, less the opponents' variance, which none changes."""
        rows, times = np.asarray(lineups), self._multipliers
        variance = self.covariance[rows[:, :, None], rows[:, None, :]] @ times @ times
        value: Floats = self.leads(rows) + risk * (variance - 2 * self.with_target[rows] @ times)
        return value

    def tangent(self, around: Sequence[int], risk: float) -> Floats:
        """Give each player's worth beside those `around`, which may be part of a lineup."""
        rows, times = list(around), self._multipliers[: len(around)]
        own = self.variances
        shared = times @ self.covariance[rows]
        shared[rows] -= times * own[rows]
        worth: Floats = self.means + risk * (own + 2 * shared - 2 * self.with_target)
        return worth

    def starts(self, solver: Solver) -> list[Lineup]:
        """List starts for a search: nobody, and each quarterback with up to two partners."""
        players, usable = self.slate.players, self.means.copy()
        usable[list(solver.wishes.banned)] = 0
        starts: list[Lineup] = [()]
        passers = [
            i for i in np.argsort(-usable, kind="stable").tolist() if players[i].position == "QB"
        ]
        for passer in {players[i].team: i for i in reversed(passers) if usable[i] > 0}.values():
            rising = np.argsort(-self.covariance[passer] * (usable > 0), kind="stable").tolist()
            mates = [index for index in rising[:3] if index != passer]
            starts += [(passer,), (passer, *mates[:2])]
        return starts

    def climb(
        self, session: Session, start: Lineup, risk: float, listed: int
    ) -> tuple[float, Lineup] | None:
        """Search from one start for the best lineup and its value.

        Averse to risk, it keeps to lineups that are expected to lead wherever it finds any.
        """
        best: tuple[float, Lineup] | None = None
        worth, (least, safest) = self.tangent(start, risk), self.least_lead(session)
        if start and len(start) < len(self._multipliers):
            worth[start[0]] += np.ptp(worth)
        for _ in range(_TANGENTS if risk else 1):
            if not (lineups := session.best(worth, listed)):
                break
            lineups = [*compress(lineups, self.leads(lineups) >= least), *safest]
            values = self.values(lineups, risk)
            if risk < 0:
                values = values - _TRAILING * (self.leads(lineups) < 0)
            found = float(values.max()), lineups[int(values.argmax())]
            if best and found[0] <= best[0]:
                break
            best, worth = found, self.tangent(found[1], risk)
        if risk < 0 and best and self.leads([best[1]])[0] < 0:
            # Less variance only hurts a lineup that trails, so the best mean takes its place.
            [lineup] = session.best(self.means) or [best[1]]
            lead = float(self.leads([lineup])[0])
            best = float(self.values([lineup], risk)[0]) if lead >= 0 else lead - _TRAILING, lineup
        return best

    def extend(
        self, session: Session, risk: float, count: int, starts: Sequence[Lineup] | None = None
    ) -> None:
        """Enter up to `count` more lineups, each the best found that those before it allow."""
        is_limited = session.solver.wishes.overlap is not None
        starts = self.starts(session.solver) if starts is None else starts
        # What a start led to can only get worse as lineups are entered, so it is climbed again
        # only once it heads the queue.
        queue: list[tuple[float, Lineup, Lineup]] = [(-np.inf, (), start) for start in starts]
        wanted = len(session.lineups) + count
        while queue and len(session.lineups) < wanted:
            _, lineup, start = queue[0]
            if lineup and session.allows(lineup):
                session.enter(lineup)
            elif found := self.climb(session, start, risk, 1 if is_limited else _LISTED):
                taken = any(found[1] == other for _, other, _ in queue)
                if taken and len(queue) > 4:
                    heapq.heappop(queue)
                else:
                    heapq.heapreplace(queue, (-found[0], found[1], start))
            else:
                heapq.heappop(queue)
