import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from analytics.dfs.arena import TO_CHOOSE, Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.market import Live
from analytics.dfs.portfolio import DoubleUp
from analytics.dfs.quadratic import Session
from analytics.dfs.slate import Wishes
from analytics.dfs.solver import MOST_STEPS, Solver
from analytics.players.model import shipped_model
from testbed.contests import arena_for, invent_market


def rng(seed=0):
    return np.random.default_rng(seed)


@pytest.mark.parametrize("risk", [-0.1, 0.02, 0.2])
def test_the_quadratic_solver_agrees_with_enumeration_in_a_single_game(risk):
    arena = arena_for("tournament", 500, 1, invent_market("dk-showdown"))
    problem = replace(arena.problem(arena.play(1000, rng()), "tournament"), target=0)
    solver = Solver(
        arena.market.slate, Wishes(banned=frozenset(range(28)) - {*range(0, 28, 3), 14})
    )
    session = Session(solver)
    problem.extend(session, risk, 1)
    everyone = solver.best(problem.means, 3000).lineups
    assert len(everyone) < 3000
    best = problem.values(everyone, risk).max()
    assert problem.values(session.lineups, risk)[0] == pytest.approx(best)


def test_lineups_that_trail_do_not_give_up_points_for_less_variance():
    arena = arena_for("double-up", 500, 5)
    problem = replace(arena.problem(arena.play(1000, rng()), "double-up"), target=1000)
    solver = Solver(arena.market.slate, Wishes(overlap=6))
    session = Session(solver)
    problem.extend(session, -0.2, 5)
    assert session.lineups == solver.best(problem.means, 5).lineups


@pytest.mark.parametrize(
    ("goal", "method"),
    [("double-up", "simulated"), ("tournament", "simulated"), ("tournament", "paper")],
)
def test_every_rule_holds_for_every_goal(goal, method):
    arena = arena_for(goal, 500, 12, invent_market("fd-classic"))
    slate, banned = arena.market.slate, int(arena.owned.argmax())
    wishes = Wishes(frozenset({3}), frozenset({banned}), 1, 1, overlap=5, appearances=6)
    pick = arena.picker(goal, rng(), method, played=arena.play(1000, rng()))
    lineups = pick(Solver(slate, wishes), 12, (), lambda found: None, MOST_STEPS).lineups
    uses = Counter(index for lineup in lineups for index in lineup)
    assert (len(lineups), uses.pop(3), uses[banned]) == (12, 12, 0)
    assert max(uses.values()) <= 6
    assert max(len({*a} & {*b}) for a, b in combinations(lineups, 2)) <= 5
    for lineup in lineups:
        passer, *others = (slate.players[index] for index in lineup)
        assert slate.fault_in(lineup) is None
        assert any(p.team == passer.team and p.position in ("WR", "TE") for p in others)
        assert any(p.team == passer.opponent and p.position != "DEF" for p in others)


@pytest.mark.parametrize("method", ["simulated", "paper"])
def test_too_few_lineups_come_with_the_reason(method):
    arena = arena_for("tournament", 500, 30)
    pick = arena.picker("tournament", rng(), method, played=arena.play(500, rng()))
    solver = Solver(arena.market.slate, Wishes(appearances=1))
    solution = pick(solver, 30, (), lambda found: None, MOST_STEPS)
    assert 0 < len(solution.lineups) <= 8
    assert "exposure" in solution.shortfall


def test_playing_the_field_beats_playing_the_projections():
    arena = arena_for("tournament", 3000, 20)
    market, fresh = arena.market, arena.play(50_000, rng(1))
    plain = Solver(market.slate, Wishes(overlap=6)).best(market.points, 20).lineups
    for method in ("simulated", "paper"):
        ours = arena.choose("tournament", rng(), method)
        assert fresh.outcomes(ours).prizes.mean() > 1.015 * fresh.outcomes(plain).prizes.mean()


def test_a_double_up_takes_the_most_expected_points_unless_a_method_is_named():
    market = invent_market()
    [plain] = Solver(market.slate).best(market.points).lineups
    arena = arena_for("double-up", 1000, 1, replace(market, injuries={plain[1]: "Doubtful"}))
    [best] = Solver(market.slate).best(arena.calibrated).lineups
    assert plain[1] not in best
    assert arena.choose("double-up", rng(0)) == arena.choose("double-up", rng(1)) == [best]
    played = arena.play(500, rng())
    assert isinstance(arena.picker("double-up", rng(), "paper", played=played), DoubleUp)
    multiplier = arena_for("quintuple-up", 1000, 1)
    assert isinstance(multiplier.picker("double-up", rng(), played=played), DoubleUp)


def test_a_large_tournament_takes_little_memory():
    arena = arena_for("large-tournament", 200_000, 20)
    arena.play(1, rng())
    tracemalloc.start()
    played = arena.play(TO_CHOOSE["tournament"], rng())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert played.simulations >= 16_000
    assert peak < 35e6


def test_the_shown_edge_is_shrunk():
    arena = arena_for("fifty-fifty", 100, 1)
    lineups = arena.choose("double-up", rng())

    def shown(**trust):
        arena.trust = replace(arena.trust, **trust)
        return arena.judge(lineups, rng(1)).cash_chance

    trusting, against_a_wise_crowd = shown(crowd=0, edge=1), shown(crowd=5, edge=1)
    assert trusting > against_a_wise_crowd + 0.02
    assert shown(crowd=0, edge=0) == 0.5


def test_askers_share_the_simulations_that_judge_them_until_anything_differs():
    market = invent_market(games=2)

    def ranked(market, entries=1, fee=5):
        contest = PRESETS["fifty-fifty"].contest(20 + entries, fee)
        arena = Arena(market.public, contest, entries, shipped_crowd(), shipped_model())
        return arena.play_as_for_all().ranked

    shared = ranked(market)
    assert ranked(replace(market, points=market.points + 1, vendor={0: 0.5}), 2, 20) is shared
    in_doubt = ranked(replace(market, injuries={0: "Doubtful"}))
    assert in_doubt.means[0] < 0.8 * shared.means[0]
    Arena._rank_once.cache_clear()
    assert np.array_equal(ranked(market).ahead, shared.ahead)


@pytest.mark.parametrize("has_independent", [True, False])
def test_points_already_scored_count_for_us_and_for_the_field(has_independent):
    market = invent_market()
    [lineup] = Solver(market.slate).best(market.points).lineups
    others = set(range(len(market.points))) - set(lineup)
    independent = market.points if has_independent else None

    def chance(live):
        known = replace(market, live=live, independent=independent)
        return arena_for("fifty-fifty", 100, 1, known).judge([lineup], rng()).cash_chance

    assert chance({i: Live(0, 0) for i in lineup[:5]}) < 0.1
    assert chance({i: Live(30, 0.5) for i in lineup[:5]}) > 0.9
    assert chance({i: Live(60, 0.5) for i in others}) < 0.1


@pytest.mark.parametrize("method", ["simulated", "paper"])
def test_single_game_lineups_give_up_few_points_and_claim_no_edge(method):
    arena = arena_for("tournament", 2000, 8, invent_market("dk-showdown"))
    market, means = arena.market, arena.forecast.means[0].tolist()
    lineups = arena.choose("tournament", rng(), method, arena.play(2000, rng()))
    eighth_best = Solver(market.slate).best(means, 8).lineups[-1]
    least = market.slate.points_of(eighth_best, means) - 0.06 * market.best_points
    assert len(lineups) == 8
    assert min(market.slate.points_of(lineup, means) for lineup in lineups) >= least
    verdict = arena.judge(lineups, rng())
    assert verdict.cash_chance <= arena.contest.cash_chance
    assert verdict.no_edge == "single game"


def test_without_an_edge_the_simulations_return_no_more_than_the_usual_entry():
    arena = arena_for("tournament", 3000, 5, replace(invent_market(), independent=None))
    verdict = arena.judge(arena.choose("tournament", rng(), played=arena.play(1000, rng())), rng())
    usual_return = 1 - arena.contest.rake
    assert verdict.cash_chance == arena.contest.cash_chance
    assert verdict.outcomes.prizes.mean() / (5 * arena.contest.fee) <= usual_return + 0.005
