from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from analytics.dfs.late_swap import late_swap
from analytics.dfs.live_points import live_points
from analytics.dfs.market import Live
from analytics.dfs.play import Portfolio
from analytics.dfs.slate import Wishes
from analytics.dfs.solver import MOST_STEPS, Solver
from analytics.league.scoring import StatLines
from testbed.contests import arena_for, invent_market
from testbed.slates import invent_slate


def test_an_entry_that_is_behind_chases_and_one_that_is_ahead_protects():
    market = invent_market()
    # Prices are nearly fair, as on a real slate, so that being different costs few points.
    market = replace(market, points=0.9 * market.points_by_salary + 0.1 * market.points)
    early = {i for i, p in enumerate(market.slate.players) if p.game == ("DET", "KC")}
    # Two backs whom the field hardly has, at one price, so that both entries have the same choice.
    boom, bust = sorted(
        (i for i in early if market.slate.players[i].position == "RB"),
        key=lambda index: market.points[index] / market.slate.players[index].salary,
    )[:2]
    players = list(market.slate.players)
    players[bust] = replace(players[bust], salary=players[boom].salary)
    live = {i: Live(market.points[i], 0) for i in early} | {boom: Live(45, 0), bust: Live(-25, 0)}
    slate = replace(market.slate, players=tuple(players))
    arena = arena_for("double-up", 1000, 2, replace(market, slate=slate, live=live))
    played = arena.play(12_000, np.random.default_rng(0))
    problem, chosen = arena.problem(played, "double-up"), {}
    for back in (boom, bust):
        solver = Solver(slate, Wishes(banned=frozenset(early)), {1: back})
        [held] = solver.best(problem.means).lineups
        pick = late_swap(played, problem, held)
        [chosen[back]] = pick(solver, 1, (), lambda found: None, MOST_STEPS).lineups
    assert chosen[bust][1] == bust
    prize = Portfolio(played, 1).gain
    assert prize(chosen[bust]) > prize(held)
    assert problem.leads([chosen[bust]]) < problem.leads([held]) < 0
    # The variance of the lead over the cash line, and the share of the field with the same players.
    spread = {b: problem.values([x], 1)[0] - problem.leads([x])[0] for b, x in chosen.items()}
    followed = {b: arena.owned[[i for i in x if i != b]].sum() for b, x in chosen.items()}
    assert spread[bust] > spread[boom]
    assert followed[bust] < followed[boom]


@pytest.mark.parametrize(("minutes", "left", "defence"), [(200, 0, 2 + 4), (39, 0.8, 2 - 0.8)])
def test_live_stats_are_scored_by_the_sites_rules(minutes, left, defence):
    kickoff = datetime(2026, 11, 15, 18, tzinfo=UTC)
    slate = invent_slate()
    slate = replace(slate, players=tuple(replace(p, kickoff=kickoff) for p in slate.players))
    stats = StatLines.of({"0": {"pass_yd": 300, "pass_td": 1}, "12": {"sack": 2, "pts_allow": 10}})
    ids = {index: str(index) for index in (0, 2, 12, 26)}
    live = live_points(slate, ids, stats, [], kickoff + timedelta(minutes=minutes))
    # Nobody on the last one's team has a stat, so his game is not taken for a scoreless one.
    expected = {0: (12 + 4 + 3, left), 2: (0, left), 12: (defence, left)}
    assert live == {index: pytest.approx(each) for index, each in expected.items()}
