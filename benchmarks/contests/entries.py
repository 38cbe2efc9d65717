"""Choosing entries on a recorded slate: ours, and the plain ones that they are compared with."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from analytics.dfs.arena import Arena, usual_overlap
from analytics.dfs.contest import Contest
from analytics.dfs.slate import Lineup, Wishes
from analytics.dfs.solver import Solver
from analytics.players.calibration import Floats
from benchmarks.contests.data import Recorded
from benchmarks.contests.fits import crowd_without, players_without

PAPERS_ENTRIES = {"tournament": 50, "multiplier": 25, "double-up": 10}


def arena_of(
    data: Path, each: Recorded, contest: Contest, entries: int, upload: Floats | None = None
) -> Arena:
    """Set up the contest by fits that did not see its week, for someone with that upload."""
    market = each.plain
    if upload is not None:
        market = replace(market, points=upload, independent=each.independent)
    crowd = crowd_without(data, each.week, contest.kind)
    return Arena(market, contest, entries, crowd, players_without(data, each.week))


def best_by(each: Recorded, points: Floats, count: int, stack: int = 0) -> list[Lineup]:
    """Find the lineups with the most of these points, under the usual overlap limit."""
    slate, unpicked = each.market.slate, frozenset(np.flatnonzero(points <= 0).tolist())
    wishes = Wishes(banned=unpicked, stack=stack, overlap=usual_overlap(slate.format.size))
    return Solver(slate, wishes).best(points, count).lineups
