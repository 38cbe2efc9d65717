"""Three ways to choose entries against a simulated field. Each is a `solver.Picker`."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from analytics.dfs.play import Played, Portfolio
from analytics.dfs.quadratic import LAMBDAS, MeanVariance, Session
from analytics.dfs.slate import Lineup
from analytics.dfs.solver import Solution, Solver

# The search over lambda stops after so many values in a row that did no better.
_PATIENCE = 4
# Under tight overlap limits one lineup takes long, so a round of candidates ends at this much work.
_ROUND_STEPS = 30_000_000
# Entries between two rounds of candidates.
_ROUND = 10
# The candidates tried around the quarterbacks, and then in each round around the best so far.
_OPENING, _FIRST_ROUND, _LATER_ROUND = 400, 200, 70
_LEADERS = 15
# The ranges of a candidate's lambda, and of its jolts as shares of the players' spreads.
_RISKS, _JOLTS = (0.0, 0.1), (0.02, 0.1)


class DoubleUp:
    """The paper's Algorithm 3: both branches for each lambda, judged by simulated prize.

    Further entries, and those of other rules, keep the lambda that won.
    """

    def __init__(self, played: Played, problem: MeanVariance) -> None:
        self._played, self._problem = played, problem
        self.risk: float | None = None

    def __call__(
        self,
        solver: Solver,
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution:
        session = Session.after(earlier, solver, progress, steps)
        if self.risk is None:
            self.risk = self._best_risk(session)
        self._problem.extend(session, self.risk or 0.0, count)
        return session.solution(len(earlier), count)

    def _best_risk(self, session: Session) -> float | None:
        alone, prizes = Portfolio(self._played, 1), {}
        for sign in (-1, 1):
            # Neighbouring lambdas have much the same answers, so each starts from the last's.
            last: Lineup = ()
            for size in LAMBDAS:
                climbs = [self._problem.climb(session, s, sign * size, 8) for s in {(), last}]
                if any(climbs):
                    last = max(filter(None, climbs))[1]
                    prizes[sign * size] = alone.gain(last)
        return max(prizes, key=lambda risk: (prizes[risk], -abs(risk)), default=None)


class PaperPortfolio:
    """The paper's Algorithm 7: a greedy portfolio for each lambda, judged by simulated prize."""

    def __init__(self, played: Played, problem: MeanVariance) -> None:
        self._played, self._problem = played, problem
        self.risk: float | None = None

    def __call__(
        self,
        solver: Solver,
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution:
        tried: list[tuple[int, float, float, Session]] = []
        used = 0
        for risk in LAMBDAS if self.risk is None else [self.risk]:
            done = int(count * risk / LAMBDAS[-1])
            session = Session(solver, list(earlier), partial(progress, done), steps - used)
            self._problem.extend(session, risk, count)
            used += session.used
            prize = self._played.outcomes(session.lineups).prizes.mean() if session.lineups else 0
            tried.append((len(session.lineups), float(prize), risk, session))
            best = max(tried, key=lambda each: each[:2])
            if len(tried) - tried.index(best) > _PATIENCE:
                break
        *_, self.risk, session = best
        session.used = used
        return session.solution(len(earlier), count)


class MarginalPrize:
    """Greedy by the simulated prize that each candidate adds to the entries before it.

    Candidates are the best lineups for jolted tangents of the paper's objective: first around each
    quarterback, then around whichever candidates have done best.
    """

    def __init__(
        self, played: Played, problem: MeanVariance, most: int, rng: np.random.Generator
    ) -> None:
        self._played, self._problem, self._rng = played, problem, rng
        self._portfolio = Portfolio(played, most)
        self._entered: Counter[Lineup] = Counter()
        self._spread = np.sqrt(problem.variances.clip(0))
        self._most = most

    def __call__(
        self,
        solver: Solver,
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution:
        if self._entered - Counter(earlier):
            # Some entries were taken back.
            self._portfolio, self._entered = Portfolio(self._played, self._most), Counter()
        for lineup in (Counter(earlier) - self._entered).elements():
            self._enter(lineup)
        session = Session.after(earlier, solver, progress, steps)
        # Each candidate's gain when last worked out, how many entries there were then, and itself.
        queue: list[tuple[float, int, Lineup]] = []
        seen: set[Lineup] = set()
        # Entries that must be solved one by one, as in a late swap, share the effort.
        effort = max(count / self._most, 0.04)
        starts = self._problem.starts(solver)
        self._propose(session, queue, seen, starts, round(_OPENING * effort))
        due = len(earlier)
        while (made := len(session.lineups)) < len(earlier) + count:
            if made >= due or not queue:
                leaders = [lineup for *_, lineup in heapq.nsmallest(_LEADERS, queue)]
                number = round((_FIRST_ROUND if made == len(earlier) else _LATER_ROUND) * effort)
                self._propose(session, queue, seen, leaders or starts, number)
                due = made + _ROUND
                if not queue:
                    break
            _, when, lineup = heapq.heappop(queue)
            if not session.allows(lineup):
                continue
            # Gains only shrink, so one that is up to date and still ahead is the best.
            if when == made:
                session.enter(lineup)
                self._enter(lineup)
            else:
                heapq.heappush(queue, (-self._portfolio.gain(lineup), made, lineup))
            session.pause()
        return session.solution(len(earlier), count)

    def _enter(self, lineup: Lineup) -> None:
        self._portfolio.gain(lineup, keep=True)
        self._entered[lineup] += 1

    def _propose(
        self,
        session: Session,
        queue: list[tuple[float, int, Lineup]],
        seen: set[Lineup],
        starts: Sequence[Lineup],
        number: int,
    ) -> None:
        rng, until = self._rng, session.used + _ROUND_STEPS
        least, safest = self._problem.least_lead(session)
        for _ in range(number):
            start, risk = starts[int(rng.integers(len(starts)))], rng.uniform(*_RISKS)
            worth = self._problem.tangent(start, risk)
            worth += rng.uniform(*_JOLTS) * self._spread * rng.standard_normal(len(worth))
            if start:
                worth[start[0]] += self._spread[start[0]]
            if not (found := session.best(worth)):
                return
            if self._problem.leads(found)[0] < least:
                found = safest
            if found[0] not in seen:
                seen.add(found[0])
                gain = self._portfolio.gain(found[0])
                heapq.heappush(queue, (-gain, len(session.lineups), found[0]))
            if session.used > until and queue:
                return
