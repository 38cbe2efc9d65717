from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.dfs import search
from analytics.dfs.sites import FORMATS
from analytics.dfs.slate import Wishes
from analytics.dfs.solver import Solver
from analytics.errors import InputError
from testbed.slates import DEPTH, averages, invent_slate
from tests.support.highs import SMALL, highs_best, random_control


@pytest.mark.parametrize("kind", FORMATS)
@settings(max_examples=20)
@given(seed=st.integers(0, 10**6))
def test_each_lineup_is_the_one_that_highs_would_add(kind, seed):
    rng = np.random.default_rng(seed)
    slate = invent_slate(kind, int(rng.integers(2, 4)), seed, SMALL, int(rng.choice([100, 100, 1])))
    points = np.array(averages(slate)) - rng.choice([0, 0, 20])
    if rng.random() < 0.4:
        points += [12 * (p.team == "KC" or (seed % 2 and p.team == "DET")) for p in slate.players]
    if rng.random() < 0.3:
        points = (points / 5).round()
    order = rng.permutation(len(points)).tolist()
    wishes = Wishes(
        locked=frozenset(order[: rng.choice([0, 0, 1, 2])]),
        banned=frozenset(order[3 : 3 + rng.integers(4)]),
        stack=int(rng.choice([0, 0, 1, 2, 3])),
        bring_back=int(rng.choice([0, 0, 1, 2])),
        overlap=rng.choice([None, None, 1, 3, 4, 6]),
        appearances=rng.choice([None, None, 1, 2]),
    )
    if rng.random() < 0.7:
        wishes = replace(wishes, **random_control(slate, points, rng))
    pinned = {}
    if rng.random() < 0.3:
        [old] = Solver(slate).best(rng.random(len(points))).lineups
        pinned = {int(p): old[p] for p in rng.choice(len(old), rng.integers(1, 4), replace=False)}
    with pytest.MonkeyPatch.context() as patch:
        # Tiny chunks make small slates resume their search, reorder it and tighten its bounds.
        patch.setattr(search, "_CHUNK_STEPS", int(rng.choice([20, 500_000])))
        patch.setattr("analytics.dfs.solver._MOST_VERTICES", int(rng.choice([0, 20_000, 20_000])))
        patch.setattr(search, "_MOST_CELLS", int(rng.choice([20_000, 12_000_000, 12_000_000])))
        try:
            lineups = Solver(slate, wishes, pinned).best(points, 3).lineups
        except InputError:
            lineups = []
    for rank, lineup in enumerate(lineups):
        expected = pytest.approx(slate.points_of(lineup, points), abs=1e-4)
        assert highs_best(slate, wishes, points, lineups[:rank], pinned) == expected
        assert highs_best(slate, wishes, points, lineups[:rank], pinned, lineup) == expected
        assert all(lineup[place] == index for place, index in pinned.items())
    if len(lineups) < 3:
        assert highs_best(slate, wishes, points, lineups, pinned) is None


@pytest.mark.parametrize("kind", ["dk-classic", "fd-classic", "dk-showdown"])
@pytest.mark.parametrize(
    "wishes", [Wishes(stack=2), Wishes(overlap=4), Wishes(stack=1, overlap=5, appearances=25)]
)
def test_a_batch_is_as_good_as_one_lineup_at_a_time(kind, wishes):
    slate = invent_slate(kind, games=4)
    points = averages(slate) + np.random.default_rng(1).random(len(slate.players))
    solver = Solver(slate, wishes)
    lineups = solver.best(points, 40).lineups
    assert len(lineups) == 40
    for rank, lineup in enumerate(lineups):
        [alone] = solver.best(points, earlier=lineups[:rank]).lineups
        assert slate.points_of(alone, points) == pytest.approx(slate.points_of(lineup, points))


def test_draftkings_takes_exactly_one_player_from_another_game():
    slate = invent_slate(games=4, depth=DEPTH * 2)
    points = [20 if player.game == ("DET", "KC") else 1 for player in slate.players]
    lineups = Solver(slate).best(points, 20).lineups
    assert [sorted(points[i] for i in lineup) for lineup in lineups] == [[1] + [20] * 8] * 20


def test_fanduel_takes_four_from_one_team_counting_its_defence():
    slate = invent_slate("fd-classic", games=4, depth=DEPTH * 2)
    points = [30 if player.team == "KC" else 5 for player in slate.players]
    defence = next(i for i, p in enumerate(slate.players) if (p.team, p.position) == ("KC", "DEF"))
    for wishes in (Wishes(), Wishes(locked=frozenset({defence}))):
        [lineup] = Solver(slate, wishes).best(points).lineups
        teams = Counter(slate.players[index].team for index in lineup)
        assert teams["KC"] == 4
        assert len(teams) >= 3


def test_a_missing_position_is_named():
    slate = invent_slate()
    slate = replace(slate, players=tuple(p for p in slate.players if p.position != "TE"))
    with pytest.raises(InputError, match="no tight end"):
        Solver(slate)


@pytest.mark.parametrize(
    ("kind", "salary", "locked", "message"),
    [
        ("fd-classic", 12_200, {0, 2, 3, 18, 19}, r"cost \$61,000, which is \$1,000 over the cap"),
        ("dk-classic", 12_000, {0, 2, 3, 5}, "cheapest lineup with the locked players"),
        ("dk-classic", 3000, {0, 1}, "no room for all of Det Qba and Det Qbb"),
        ("fd-classic", 3000, {0, 2, 3, 5, 6}, "at most 4 players from one team, and 5 from DET"),
    ],
)
def test_impossible_locks_are_explained(kind, salary, locked, message):
    slate = invent_slate(kind)
    players = [replace(p, salary=salary) if i in locked else p for i, p in enumerate(slate.players)]
    with pytest.raises(InputError, match=message):
        Solver(replace(slate, players=tuple(players)), Wishes(locked=frozenset(locked)))


def test_running_out_of_lineups_names_the_rule():
    slate = invent_slate()
    solution = Solver(slate, Wishes(overlap=0)).best(averages(slate), 50)
    assert 0 < len(solution.lineups) <= 6
    assert "Loosen the overlap limit" in solution.shortfall


def test_hard_rules_stop_at_the_limit_of_work_with_what_is_proven():
    slate = invent_slate(games=4)
    solver = Solver(slate, Wishes(overlap=3))
    solution = solver.best(averages(slate), 500, steps=2_000_000)
    assert "limit of work" in solution.shortfall
    assert solution.steps < 3_000_000
    points = [slate.points_of(lineup, averages(slate)) for lineup in solution.lineups]
    assert len(points) > 1
    assert np.diff(points).max() < 1e-6


@pytest.mark.parametrize("kind", ["dk-classic", "fd-classic"])
@pytest.mark.parametrize("stack", [0, 1])
def test_the_most_used_players_first_proves_the_same_lineups_with_less_work(
    monkeypatch, kind, stack
):
    slate = invent_slate(kind, games=4)
    points = averages(slate) + np.random.default_rng(1).random(len(slate.players))
    solver = Solver(slate, Wishes(stack=stack, overlap=3))
    plain = solver.best(points, 25)
    monkeypatch.setattr(search, "_CHUNK_STEPS", 5000)
    reordered = solver.best(points, 25)
    assert (reordered.lineups, reordered.unproven) == (plain.lineups, 0)
    assert reordered.steps < plain.steps / 2


def test_150_lineups_that_share_two_players_are_all_proven():
    slate = invent_slate(games=12)
    solution = Solver(slate, Wishes(overlap=2)).best(averages(slate), 150)
    assert (len(solution.lineups), solution.unproven) == (150, 0)
    assert max(len({*a} & {*b}) for a, b in combinations(solution.lineups, 2)) == 2


def test_past_the_work_of_proving_lineups_still_come_and_keep_the_rules():
    slate = invent_slate(games=4)
    points, solver = averages(slate), Solver(slate, Wishes(stack=1, overlap=3, appearances=12))
    exact, quick = solver.best(points, 25), solver.best(points, 25, proving=100_000)
    assert (len(quick.lineups), quick.shortfall, exact.unproven) == (25, None, 0)
    assert 0 < quick.unproven < 25
    assert quick.lineups[: -quick.unproven] == exact.lineups[: -quick.unproven]
    assert max(len({*a} & {*b}) for a, b in combinations(quick.lineups, 2)) <= 3
    assert max(Counter(np.ravel(quick.lineups)).values()) <= 12
    ours, best = ([slate.points_of(row, points) for row in s.lineups] for s in (quick, exact))
    assert ours == sorted(ours, reverse=True)
    assert sum(ours) > 0.97 * sum(best)


def test_progress_can_cancel():
    def cancel(found):
        if found:
            raise KeyboardInterrupt

    slate = invent_slate(games=4)
    with pytest.raises(KeyboardInterrupt):
        Solver(slate, Wishes(overlap=3)).best(averages(slate), 500, progress=cancel)


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_the_scale_of_the_points_does_not_matter(scale):
    slate = invent_slate()
    points = np.random.default_rng(0).normal(size=len(slate.players))
    assert Solver(slate).best(points * scale, 5).lineups == Solver(slate).best(points, 5).lineups


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("steps", [30, 200_000])
def test_many_vectors_at_once_get_lineups_as_good_as_one_at_a_time(kind, steps, monkeypatch):
    # With few steps, some of the vectors need the full search.
    monkeypatch.setattr(search, "_EASY_STEPS", steps)
    slate, rng = invent_slate(kind, games=3), np.random.default_rng(2)
    points = averages(slate) + rng.normal(0, 4, (130, len(slate.players)))
    points[::2] += [15 * (player.team == "KC") for player in slate.players]
    solver = Solver(slate, Wishes(banned=frozenset({0, 3})))
    for row, lineup in zip(points, solver.best_of_each(points).tolist(), strict=True):
        [alone] = solver.best(row).lineups
        assert slate.points_of(lineup, row) == pytest.approx(slate.points_of(alone, row))
        assert sorted(lineup) == sorted(alone)
    with pytest.raises(ValueError, match="one finite number"):
        solver.best(points)
