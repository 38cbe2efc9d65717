from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.dfs.changes import roles_in
from analytics.dfs.entries import Approach, fill_entries, make_lineups
from analytics.dfs.rules import obeys
from analytics.dfs.slate import Entry, Exposure, PlayerGroup, PlayerRole, Wishes
from analytics.dfs.solver import Solver, most_points
from testbed.slates import averages, invent_slate
from tests.support.highs import SMALL, highs_best, random_control

KINDS = ["dk-classic", "fd-classic", "dk-showdown"]


def repaired(slate, wishes, points, lineups, started=()):
    entries = [Entry((str(number),), lineup) for number, lineup in enumerate(lineups)]
    approach = Approach(range(len(entries)), most_points(points), wishes)
    return fill_entries(
        slate, wishes, [approach], entries, started, "repair", len(entries), lambda done: None
    )


def made(slate, wishes, points, number):
    approach = Approach(range(number), most_points(points), wishes)
    return make_lineups(slate, wishes, approach, lambda done: None)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=20)
@given(seed=st.integers(0, 10**6))
def test_a_repair_keeps_as_many_players_as_highs_can_and_then_scores_as_much(kind, seed):
    rng = np.random.default_rng(seed)
    slate = invent_slate(kind, 3, seed, SMALL)
    points = averages(slate)
    if not (found := Solver(slate).best(points + rng.normal(0, 3, len(points))).lineups):
        return
    [old] = found
    places = rng.permutation(len(old)).tolist()
    pinned = {place: old[place] for place in places[2 : 2 + rng.integers(3)]}
    scratched = {old[place] for place in places[: rng.integers(3)]}
    wishes = Wishes(banned=frozenset({*scratched, *pinned.values()}), stack=int(rng.random() < 0.2))
    if rng.random() < 0.5:
        wishes = replace(wishes, **random_control(slate, points, rng))

    filled = repaired(slate, wishes, points, [old], set(pinned.values()))
    best = highs_best(slate, wishes, points, [], pinned, keeping=old)
    if best is None:
        assert filled.remarks
        return
    new = filled.lineups[0]
    kept = set(roles_in(slate, old)) & set(roles_in(slate, new))
    assert 1000 * len(kept) + slate.points_of(new, points) == pytest.approx(best, abs=1e-3)
    assert highs_best(slate, wishes, points, [], pinned, only=new) is not None
    assert bool(filled.changes) == (len(kept) < len(old))
    # A player leaves his cell only for the FLEX or from it, to make room for another position.
    moved = [place for place, i in enumerate(new) if i in old and old[place] != i]
    assert len(moved) <= 2 * (len(old) - len(kept))
    if slate.players[old[-2]].position == slate.players[new[-2]].position and kind != "dk-showdown":
        assert not moved


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_a_least_exposure_remakes_only_the_last_lineups_as_highs_would(kind, seed):
    rng = np.random.default_rng(seed)
    slate = invent_slate(kind, 3, seed, SMALL)
    points = averages(slate)
    who = PlayerRole(int(rng.integers(len(points))), "captain" if "show" in kind else "any")
    plain = Wishes(overlap=slate.format.size - 2)
    before = Solver(slate, plain).best(points, 4).lineups
    if len(before) < 4:
        return
    filled = made(slate, replace(plain, exposures=(Exposure(who, 2),)), points, 4)
    after = list(filled.lineups.values())
    missing = max(2 - sum(map(who.is_in, before)), 0)
    if filled.remarks:
        assert sum(map(who.is_in, after)) < 2
        return
    stayed = [lineup for lineup in after if lineup in before]
    assert (len(stayed), sum(map(who.is_in, after)) >= 2) == (4 - missing, True)
    with_him = replace(plain, groups=(PlayerGroup(frozenset([who]), 1),))
    for lineup in (lineup for lineup in after if lineup not in before):
        expected = pytest.approx(slate.points_of(lineup, points), abs=1e-4)
        assert highs_best(slate, with_him, points, stayed, {}) == expected
        stayed.append(lineup)


def test_least_exposures_that_fill_a_position_between_them_are_all_met():
    slate = invent_slate(games=4)
    passers = [PlayerRole(i) for i, p in enumerate(slate.players) if p.position == "QB"][:3]
    ends = [PlayerRole(i) for i, p in enumerate(slate.players) if p.position == "TE"][:2]
    limits = [*map(Exposure, passers, (10, 6, 4)), *(Exposure(who, 8, 9) for who in ends)]
    wishes = Wishes(stack=1, overlap=6, appearances=12, exposures=tuple(limits))
    filled = made(slate, wishes, averages(slate), 20)
    lineups = list(filled.lineups.values())
    assert not filled.remarks
    assert [sum(map(who.is_in, lineups)) for who in passers] == [10, 6, 4]
    assert all(8 <= sum(map(who.is_in, lineups)) <= 9 for who in ends)
    assert all(obeys(slate, wishes, lineup, {}) for lineup in lineups)
    assert max(len({*a} & {*b}) for n, a in enumerate(lineups) for b in lineups[:n]) <= 6
    assert np.bincount(np.ravel(lineups)).max() <= 12


def test_a_repair_to_an_exposure_changes_just_the_excess_and_twins_stay_twins():
    slate = invent_slate(games=4)
    points = averages(slate)
    lineups = Solver(slate, Wishes(locked=frozenset({2}))).best(points, 6).lineups
    for limit, changed in ((Exposure(PlayerRole(2), 0, 4), 2), (Exposure(PlayerRole(1), 3), 3)):
        assert len(repaired(slate, Wishes(exposures=(limit,)), points, lineups).changes) == changed
    twins = repaired(slate, Wishes(banned=frozenset({2})), points, [lineups[0]] * 3)
    assert len(twins.changes) == 3
    assert len(set(twins.lineups.values())) == 1
