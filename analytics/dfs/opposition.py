"""One user's entries in one contest, chosen with seeds that make answers repeatable."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from analytics.dfs.arena import TO_CHOOSE, Arena, Method, ShareDone, usual_overlap
from analytics.dfs.contest import PRESETS, ContestKind
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.entries import Approach
from analytics.dfs.late_swap import late_swap
from analytics.dfs.market import Market
from analytics.dfs.play import Played, Portfolio
from analytics.dfs.quadratic import MeanVariance
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import Picker, Solution, Solver
from analytics.players.model import shipped_model
from analytics.seeds import fingerprint, generator_for


def approach_for(
    arena: Arena,
    numbers: Sequence[int],
    usual: Wishes,
    aim: ContestKind,
    method: Method | None,
    asker: Sequence[str],
    progress: ShareDone,
) -> Approach:
    """Say how a contest's entries are chosen. The field is simulated only once one needs it."""
    seed = fingerprint(arena.market.points, arena.owned.round(6), arena.contest, arena.entries)
    # Members who ask the same must not all be sent to the same few lineups.
    who = () if aim == "double-up" else asker

    @cache
    def picker() -> Picker:
        return arena.picker(aim, generator_for(seed, "choosing", *who), method, progress)

    @cache
    def simulated() -> tuple[Played, MeanVariance]:
        played = arena.play(TO_CHOOSE[aim], generator_for(seed, "swapping", *who), progress)
        return played, arena.problem(played, aim)

    def pick(
        solver: Solver,
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution:
        return picker()(solver, count, earlier, progress, steps)

    overlap = usual_overlap(arena.market.slate.format.size)
    return Approach(numbers, pick, usual, lambda held: late_swap(*simulated(), held), overlap)


def compile_simulator() -> None:
    """Play a tiny contest, so that the simulator is compiled before anybody waits for it."""
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 8300, "BA"[i % 2]) for i in range(8)]
    slate = Slate("dk-showdown", tuple(players))
    market, rng = Market(slate, np.arange(1.0, len(slate.players) + 1)), generator_for()
    arena = Arena(market, PRESETS["fifty-fifty"].contest(), 1, shipped_crowd(), shipped_model())
    played, lineup = arena.play(1, rng), tuple(range(slate.format.size))
    played.outcomes([lineup])
    Portfolio(played, 1).gain(lineup)
