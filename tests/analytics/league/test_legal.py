from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.nfl import Player
from analytics.season.moves import RosterMoves
from tests.support.seasons import SUNDAY, playoffs, season, state_of

POINTS = {f"{p}{n}": 20.0 - 2 * n for p in ("QB", "RB") for n in range(1, 7)}
PLAYERS = {id_: Player(id_, id_, (id_[:2],)) for id_ in POINTS}
HELD = {"players": ("QB1", "RB1", "RB2"), "starters": ("QB1",)}


def league(team=None, scored=3, **rules):
    return season([HELD | (team or {}), {}], playoffs(2, 5, (2, 2)), scored=scored, **rules)


def kinds(situation, move):
    return [obstacle.kind for obstacle in why_illegal(situation, move)]


@pytest.mark.parametrize(
    ("tag", "allowed", "legal"),
    [("IR", (), True), ("Out", (), False), ("Out", ("Out",), True), (None, ("Out",), False)],
)
def test_reserve_takes_only_the_tags_that_the_league_allows(tag, allowed, legal):
    players = PLAYERS | {"RB2": replace(PLAYERS["RB2"], injury=tag)}
    situation = Situation(league(reserve=1, reserve_tags=("IR", *allowed)), players)
    assert (not why_illegal(situation, Move(1, "add", ("RB3",), to_reserve=("RB2",)))) == legal


@pytest.mark.parametrize("locks", [False, True])
def test_a_benched_player_who_has_played_is_stuck_only_where_benches_lock(locks):
    state = state_of(league(bench_locks=locks), POINTS, now=SUNDAY + timedelta(hours=1))
    assert kinds(state.situation, Move(1, "add", ("RB3",), drops=("RB2",))) == ["stuck"] * locks
    assert kinds(state.situation, Move(1, "add", ("RB3",), drops=("QB1",))) == ["stuck"]
    assert not kinds(state.situation, Move(1, "trade", ("RB3",), drops=("RB2",)))


def test_lineups_can_lock_at_the_first_kickoff():
    now = SUNDAY + timedelta(hours=1)
    for together in (False, True):
        state = state_of(league(lineups_lock_together=together), POINTS, now=now, late=["RB2"])
        assert ("RB2" in state.so_far.left) == together


def test_a_deadline_with_a_moment_holds_to_that_moment():
    late = league(trade_deadline_week=3, trade_deadline=SUNDAY)
    hour = timedelta(hours=1)
    assert not kinds(Situation(late, PLAYERS, SUNDAY - hour), Move(1, "trade"))
    assert kinds(Situation(late, PLAYERS, SUNDAY + hour), Move(1, "trade")) == ["closed"]


@pytest.mark.parametrize(("scored", "closed"), [(3, False), (4, True), (5, True), (6, False)])
def test_a_two_week_playoff_round_shares_one_limit_on_adds(scored, closed):
    spent = league({"adds_by_matchup": {5: 2}}, scored, most_adds_a_matchup=2)
    assert kinds(Situation(spent, PLAYERS), Move(1, "add")) == ["closed"] * closed


def test_a_taxi_squad_spares_a_cut_until_it_closes():
    for closes, dropped in ((False, 0), (True, 1)):
        moves = RosterMoves(state_of(league(taxi=1, taxi_closes=closes), POINTS))
        assert len(moves.after(1, ["QB2"]).drops) == dropped
