from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.draft.keepers import DraftWorth, best_bargains, best_keepers
from analytics.league.keepers import KeeperRules, seat

ROUNDS, TEAMS = 5, 3
SHIFTS = st.sampled_from(["earlier", "later", "refuse"])
STEPS = {"earlier": -1, "later": 1, "refuse": 0}


@st.composite
def problems(draw):
    rules = KeeperRules(draw(st.integers(0, 5)), same_round=draw(SHIFTS), traded_round=draw(SHIFTS))
    costs = dict(zip("abcdefg", draw(st.lists(st.integers(1, ROUNDS), max_size=7)), strict=False))
    hand = {}
    for round_ in range(1, ROUNDS + 1):
        places = draw(st.none() | st.sets(st.integers(1, TEAMS), max_size=2))
        if places is not None:
            hand[round_] = tuple((round_ - 1) * TEAMS + place for place in places)
    points = st.integers(0, 60)
    picks = draw(st.lists(points, min_size=ROUNDS * TEAMS, max_size=ROUNDS * TEAMS))
    players = {player: draw(st.integers(0, 100)) for player in costs}
    return rules, costs, hand, DraftWorth(players, tuple(sorted(picks, reverse=True)))


def walk(start, shift):
    step = STEPS[shift]
    return range(start, ROUNDS + 1 if step > 0 else 0, step) if step else [start]


def spent_one_by_one(rules, costs, hand):
    """The picks that a commissioner would cross off, keeper after keeper; None if he cannot."""
    spent = set()
    for cost in costs:
        home = next((r for r in walk(cost, rules.traded_round) if r in hand), None)
        rounds = walk(home, rules.same_round) if home else ()
        free = [n for r in rounds for n in sorted(hand.get(r, ()), reverse=True) if n not in spent]
        if not free:
            return None
        spent.add(free[0])
    return spent


@settings(max_examples=400)
@given(problems())
def test_no_legal_set_beats_the_best(problem):
    rules, costs, hand, worth = problem
    totals = [
        sum(worth.players[p] for p in kept) - sum(worth.picks[n - 1] for n in spent)
        for size in range(rules.most + 1)
        for kept in combinations(costs, size)
        if (spent := spent_one_by_one(rules, [costs[p] for p in kept], hand)) is not None
    ]
    best = best_keepers(rules, costs, hand, worth)
    assert len(best) <= rules.most
    assert sorted(best.values()) == sorted(spent_one_by_one(rules, map(costs.get, best), hand))
    assert sum(worth.surplus(*kept) for kept in best.items()) == pytest.approx(max(totals))


@given(problems())
def test_the_picks_spent_do_not_depend_on_who_is_seated_first(problem):
    rules, costs, hand, _ = problem
    costs = dict(list(costs.items())[:4])
    seated = seat(rules, costs, hand)
    expected = set(seated.values()) if len(seated) == len(costs) else None
    assert all(spent_one_by_one(rules, o, hand) == expected for o in permutations(costs.values()))


def test_the_two_best_alone_are_not_always_the_best_pair():
    worth = DraftWorth({"a": 60, "b": 55, "c": 20}, (100, 10, 5))
    hand = {1: (1,), 2: (2,), 3: (3,)}
    assert best_keepers(KeeperRules(2), {"a": 2, "b": 2, "c": 3}, hand, worth) == {"a": 2, "c": 3}


@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 60)), max_size=7),
    st.integers(0, 5),
    st.integers(0, 80),
)
def test_no_affordable_set_saves_more_in_an_auction(players, most, spare):
    prices, going = ({str(n): each[side] for n, each in enumerate(players)} for side in (0, 1))
    savings = {
        frozenset(kept): sum(going[p] - prices[p] for p in kept)
        for size in range(most + 1)
        for kept in combinations(prices, size)
        if sum(prices[p] - 1 for p in kept) <= spare
    }
    assert savings[frozenset(best_bargains(most, prices, spare, going))] == max(savings.values())
