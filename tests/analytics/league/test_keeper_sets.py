from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.league.keeper_sets import backup_shares, count_for_best_set
from analytics.league.legal import Situation
from analytics.league.nfl import Player
from tests.support.seasons import playoffs, season

IDS = ["QB1", "QB2", "QB3", "RB1", "RB2", "WR1", "TE1", "TE2", "TE3", "K1", "K2"]
PLAYERS = {id_: Player(id_, id_, (id_[:-1],)) for id_ in IDS}


def league(slots, **rules):
    return Situation(season([{}, {}], playoffs(2, 5), tuple(slots.split()), **rules), PLAYERS)


@pytest.mark.parametrize(
    ("slots", "best_first", "shares"),
    [
        ("QB RB FLEX", "QB1 QB2 QB3", {"QB2": 0.4, "QB3": 0}),
        ("QB QB RB", "QB1 QB2 QB3", {"QB3": 0.4}),
        ("QB RB SUPER_FLEX", "QB1 QB2 RB1 RB2", {}),
        ("RB TE FLEX", "TE1 RB1 TE2", {}),
        ("RB TE FLEX", "TE1 RB1 RB2 TE2", {"TE2": 0.4}),
        ("RB K", "RB1 RB2 K1 K2", {"K2": 0}),
    ],
)
def test_a_keeper_who_cannot_start_counts_as_a_backup(slots, best_first, shares):
    assert backup_shares(league(slots), best_first.split()) == shares


@settings(max_examples=100, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(IDS),
        st.tuples(st.integers(1, 60), st.integers(0, 20)),
        min_size=5,
        max_size=8,
    ),
    st.sampled_from(["QB RB TE K", "QB RB TE FLEX K", "QB TE FLEX SUPER_FLEX K", "QB QB REC_FLEX"]),
    st.dictionaries(st.sampled_from(["QB", "RB", "TE"]), st.integers(1, 2)),
    st.integers(1, 7),
)
def test_the_best_two_sets_match_brute_force(players, slots, limits, most):
    situation = league(slots, position_limits=limits)
    worths, costs = ({p: each[side] for p, each in players.items()} for side in (0, 1))

    def choose(counted):
        gains = Counter({p: worth - costs[p] for p, worth in counted.items()})
        return dict((+gains).most_common(most))

    def total(kept):
        shares = backup_shares(situation, sorted(kept, key=lambda p: (-worths[p], p)))
        return sum(worths[p] * shares.get(p, 1) - costs[p] for p in kept)

    totals = {
        frozenset(kept): total(kept)
        for size in range(most + 1)
        for kept in combinations(players, size)
        if all(situation.positions(kept)[position] <= n for position, n in limits.items())
    }
    best = choose(count_for_best_set(situation, worths, choose))
    assert sum(best.values()) == pytest.approx(totals[frozenset(best)])
    assert sum(best.values()) == pytest.approx(max(totals.values()))
    second = choose(count_for_best_set(situation, worths, choose, without_one_of=best))
    others = [each for kept, each in totals.items() if not kept.issuperset(best)]
    assert sum(second.values()) == pytest.approx(max(others, default=0))
    # The quick search finds a legal set too, and never overrates it.
    quick = choose(count_for_best_set(situation, worths, choose, may_promote=False))
    assert sum(quick.values()) <= totals[frozenset(quick)] + 1e-9
