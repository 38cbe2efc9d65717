"""The quadratic programme's local search against HiGHS, which proves its answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import highspy
import numpy as np

from analytics.dfs.contest import PRESETS
from analytics.dfs.quadratic import MeanVariance, Session
from analytics.dfs.slate import Lineup, Wishes
from analytics.dfs.solver import Solver
from analytics.seeds import generator_for
from benchmarks.contests.data import Recorded
from benchmarks.contests.entries import arena_of
from benchmarks.figures import Figure, at_least

_SMALL = {"QB": 4, "RB": 7, "WR": 10, "TE": 4, "DEF": 3}
_RISKS = (-0.2, -0.05, -0.02, 0.02, 0.05, 0.2)
_SECONDS = 4


def highs_best(problem: MeanVariance, players: list[int], risk: float) -> tuple[Lineup, bool]:
    """The best classic lineup of these players, and whether that is proven.

    Each product of two players' variables is one more variable. It leaves out the risk-averse
    branch's condition on the mean, so give it a target that every lineup beats.
    """
    slate, rules = problem.slate, problem.slate.format
    model = highspy.Highs()
    model.silent()
    model.setOptionValue("threads", 1)
    model.setOptionValue("mip_rel_gap", 0.0)
    model.setOptionValue("time_limit", float(_SECONDS))
    alone = problem.tangent((), risk)
    picked = {index: model.addBinary(obj=alone[index]) for index in players}
    for one, other in combinations(players, 2):
        if abs(worth := 2 * risk * problem.covariance[one, other]) > 1e-9:
            both = model.addVariable(0, 1, worth)
            if worth > 0:
                model.addConstrs(both <= picked[one], both <= picked[other])
            else:
                model.addConstr(both >= picked[one] + picked[other] - 1)

    def by(label: str) -> dict:
        groups: dict = {}
        for index in players:
            groups.setdefault(getattr(slate.players[index], label), []).append(picked[index])
        return {name: model.qsum(members) for name, members in groups.items()}

    for position, total in by("position").items():
        model.addConstr(total >= sum(slot.positions == (position,) for slot in rules.slots))
        model.addConstr(total <= sum(position in slot.positions for slot in rules.slots))
    for label, most in (("team", rules.most_per_team), ("game", rules.most_per_game)):
        model.addConstrs(total <= most for total in by(label).values())
    model.addConstr(model.qsum(picked.values()) == rules.size)
    model.addConstr(model.qsum(slate.players[i].salary * picked[i] for i in players) <= rules.cap)
    model.maximize()
    values = model.vals(list(picked.values()))
    lineup = tuple(index for index, value in zip(players, values, strict=True) if value > 0.5)
    return lineup, model.getModelStatus() == highspy.HighsModelStatus.kOptimal


def shortfall(problem: MeanVariance, players: list[int], risk: float) -> tuple[float, bool]:
    """How far our answer is below HiGHS's, in points, and whether HiGHS proved its own."""
    problem = replace(problem, target=0.0)
    banned = frozenset(range(len(problem.means))) - set(players)
    session = Session(Solver(problem.slate, Wishes(banned=banned)))
    problem.extend(session, risk, 1)
    theirs, is_proven = highs_best(problem, players, risk)
    ours, best = problem.values([session.lineups[0], theirs], risk)
    return float(best - ours), is_proven


def against_highs(data: Path, each: Recorded) -> Iterator[Figure]:
    rng, market = generator_for("quadratic"), each.market
    arena = arena_of(data, each, PRESETS["tournament"].contest(), 1)
    problem = arena.problem(arena.play(2000, rng), "tournament")
    usable = np.flatnonzero(market.points >= 4)
    gaps = []
    for risk in _RISKS * 4:
        games = [market.slate.games[game] for game in rng.permutation(len(market.slate.games))[:3]]
        near = [
            i for i in rng.permutation(usable).tolist() if market.slate.players[i].game in games
        ]
        players = [
            index
            for position, count in _SMALL.items()
            for index in [i for i in near if market.positions[i] == position][:count]
        ]
        gaps.append(shortfall(problem, players, risk)[0])
    title = f"quadratic solver: share of {len(gaps)} small slates on which it equals HiGHS"
    yield at_least(title, np.mean(np.abs(gaps) < 1e-4), 1)
    gaps, proven = np.array([shortfall(problem, usable.tolist(), risk) for risk in _RISKS]).T
    title = f"quadratic solver, {len(usable)} players, {len(gaps)} lambdas"
    yield Figure(f"{title}: answers that HiGHS proved in {_SECONDS} seconds", proven.sum())
    yield Figure(f"{title}: times that HiGHS found a better lineup", (gaps > 1e-4).sum())
    yield Figure(f"{title}: the most points by which it did", gaps.max())
