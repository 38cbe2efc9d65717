"""Late swap: the open slots that suit an entry's standing once some games have begun."""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.dfs.play import Played, Portfolio
from analytics.dfs.quadratic import MeanVariance, Session
from analytics.dfs.slate import Lineup
from analytics.dfs.solver import Picker, Solution, Solver

# From shunning variance and following the field, to seeking it where the field is not.
_RISKS = (-0.1, -0.03, 0.0, 0.03, 0.08, 0.2, 0.5)
_LISTED = 4
# A swap must raise the simulated prize by this share, since less could be the simulations' luck.
_WORTH_A_SWAP = {"double-up": 0.02, "tournament": 0.05}


def late_swap(played: Played, problem: MeanVariance, held: Lineup | None) -> Picker:
    """Make the picker of one entry's lineup, by its prize given the points on the board.

    Candidates range from safe to bold, so an entry that is behind chases and one that is ahead
    protects. The lineup that it `held` stays unless one is clearly better.
    """
    prize = Portfolio(played, 1).gain

    def pick(
        solver: Solver,
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution:
        session = Session(solver, list(earlier), lambda: progress(0), steps)
        if not (candidates := session.best(problem.means)):
            return Solution([held]) if held else session.solution(len(earlier), count)
        for risk in _RISKS:
            # The second tangent knows of the players that the first brought in.
            around = held or candidates[0]
            for _ in range(2):
                found = session.best(problem.tangent(around, risk), _LISTED)
                candidates += found
                around = found[0] if found else around
        candidates = list(dict.fromkeys(candidates))
        prizes = np.array([prize(lineup) for lineup in candidates])
        # Where no simulation tells them apart, all are hopeless or all are safe.
        risk = 0.0 if prizes.any() else _RISKS[-2]
        best = candidates[int(np.lexsort((problem.values(candidates, risk), prizes))[-1])]
        if held and prizes.any():
            is_better = prizes.max() > (1 + _WORTH_A_SWAP[played.contest.kind]) * prize(held)
            best = best if is_better else held
        elif held and (prize(held) or np.diff(problem.values([held, best], risk))[0] <= 0):
            best = held
        return Solution([best], steps=session.used)

    return pick
