import tracemalloc
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from analytics.league.slots import SLOT_POSITIONS, can_fill
from analytics.season.compare import compare, points_gained
from analytics.season.odds import season_odds
from analytics.season.play import Replay, SimulatedRoster, present_rosters
from analytics.season.starting import network
from tests.support.seasons import MONDAY, SUNDAY, playoffs, schedule, season, state_of, with_points

KINDS = ("QB", "RB", "WR", "TE", "K", "DEF", "DL", "LB", "DB", "RB/WR", "QB/TE", "DL/LB", "LB/DB")


def four_teams(**rules):
    teams = [{"players": (f"RB{n}", f"WR{n}")} for n in range(1, 5)]
    league = season(teams, playoffs(2, 7), ("RB", "WR"), weeks=schedule(1, (1, 2), (3, 4)), **rules)
    return league, {player: 12 for team in teams for player in team["players"]}


def scores_of(state, rosters=None, simulations=2000):
    chunks = Replay(state, rosters or present_rosters(state)).chunks(simulations)
    return np.concatenate([chunk.scores for chunk in chunks], axis=2)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(sorted(SLOT_POSITIONS)), min_size=1, max_size=24),
    st.lists(st.sampled_from(KINDS), min_size=1, max_size=53),
    st.booleans(),
)
def test_lineups_are_the_best_on_what_the_manager_knows(slots, kinds, best_ball):
    ids = sorted(f"{kind} {n}" for n, kind in enumerate(kinds))
    league = season(
        [{"players": tuple(ids)}, {}], playoffs(0, 3), tuple(slots), best_ball=best_ball
    )
    state = state_of(league, dict.fromkeys(ids, 10))
    rng = np.random.default_rng(len(ids))
    points = rng.uniform(1, 40, (8, 2, len(ids))).astype(np.float32)
    hopes = rng.permuted(np.tile(np.arange(len(ids), dtype=np.float32), (8, 2, 1)), axis=2)
    points *= hopes > 0
    replay = Replay(state, present_rosters(state)[:1])

    def fill(drawn, projected, _):
        drawn[:], projected[:] = np.moveaxis(points, 0, 2), np.moveaxis(hopes, 0, 2)

    replay.forecast.fill = fill
    scores = next(replay.chunks(8)).scores[0]

    fits = np.array([[can_fill(slot, state.players[p].positions) for p in ids] for slot in slots])
    for s, week in np.ndindex(8, 2):
        worth = fits * (points if best_ball else hopes)[s, week]
        seats, chosen = linear_sum_assignment(worth, maximize=True)
        expected = points[s, week, chosen[worth[seats, chosen] > 0]].sum()
        assert scores[week, s] == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("rows", [0, 1, 2, 3, 7, 16, 17, 36, 65, 256])
def test_the_network_sorts(rows):
    keys = np.random.default_rng(rows).random((rows, 50))
    expected = np.sort(keys, axis=0)
    for pair in network(rows):
        keys[pair] = np.sort(keys[pair], axis=0)
    assert np.array_equal(keys, expected)


def test_a_roster_scores_the_same_whichever_others_share_its_units():
    free = ("RB8", "RB9", "LB8", "LB9", "K9")
    teams = [{"players": ("RB1", "RB2", "LB1", "K1")}, {"players": free[:1]}]
    league = season(teams, playoffs(0, 4), ("RB", "LB", "K"))
    state = state_of(league, dict.fromkeys((*teams[0]["players"], *free), 9))
    everyone = SimulatedRoster(2, tuple(state.outlooks))
    rosters = [
        SimulatedRoster(1, ("RB1", "LB1", "K1")),
        SimulatedRoster(1, ("RB2", "LB1", "K1")),
        SimulatedRoster(1, ("RB1",)),
        SimulatedRoster(1, ("RB1",), fills_this_week=False),
        SimulatedRoster(2, ("RB1",)),
        SimulatedRoster(1, ("RB1", "LB1", "K1")),
    ]
    together = scores_of(state, [*rosters, everyone], 300)
    for roster, scores in zip(rosters, together, strict=False):
        assert scores == pytest.approx(scores_of(state, [roster, everyone], 300)[0], abs=1e-3)


def test_equal_projections_are_not_parted_by_hindsight():
    league = season([{"players": ("RB1", "RB2")}, {"players": ("RB3",)}], playoffs(0, 2), ("RB",))
    projections = dict.fromkeys(("RB1", "RB2", "RB3"), 12)
    two, one = scores_of(state_of(league, projections), simulations=20_000).mean(axis=2)[:, 0]
    assert two == pytest.approx(one, abs=0.3)
    best_ball = replace(league, rules=replace(league.rules, best_ball=True))
    assert scores_of(state_of(best_ball, projections))[0].mean() > one + 3


def test_free_agents_fill_holes_each_with_luck_of_his_own():
    free = {f"RB{n}": 9 for n in range(5)}
    state = state_of(season(2, playoffs(0, 3), ("RB", "RB")), free)
    scores = scores_of(state, simulations=8000)
    assert scores.mean() == pytest.approx(2 * state.stand_ins["RB"], rel=0.03)
    assert abs(np.corrcoef(scores[0, 0], scores[1, 0])[0, 1]) < 0.1
    unfilled = scores_of(state, [SimulatedRoster(1, (), fills_this_week=False)])[0]
    assert not unfilled[0].any() and unfilled[1].any()


def test_points_on_the_board_count_and_begun_players_stay_put():
    teams = [{"players": ("RB1", "RB2", "WR1", "WR2")}, {"players": ("RB3",)}]
    league = season(teams, playoffs(0, 2), ("RB", "WR"), weeks=schedule(1, (1, 2)))
    league = with_points(league, 1, ("RB1", "WR1"), RB1=2.5, RB2=30.0)
    projections = {"RB1": 5, "RB2": 20, "RB3": 10, "WR1": 4, "WR2": 14}
    state = state_of(league, projections, now=SUNDAY + timedelta(hours=8), late=("WR1", "WR2"))
    wr2 = state.forecast(["WR2"]).means[0, 0]
    assert scores_of(state)[0].mean() == pytest.approx(2.5 + wr2, abs=0.6)

    over = state_of(league, projections, now=MONDAY + timedelta(days=30), late=("WR1", "WR2"))
    assert (scores_of(over)[0] == 2.5).all()
    assert str(season_odds(over, 200).game_of(1).sides[0].win) == ">99%"


def test_a_game_under_way_leaves_its_rest_to_play():
    league = season([{"players": ("RB1",)}, {}], playoffs(0, 2), ("RB",), weeks=schedule(1, (1, 2)))
    league = with_points(league, 1, ("RB1",), RB1=9.0)
    state = state_of(league, {"RB1": 16}, now=SUNDAY + timedelta(minutes=97))
    whole = state.forecast(["RB1"]).means[0, 0]
    assert scores_of(state)[0].mean() == pytest.approx(9 + whole / 2, abs=0.5)


def test_a_week_long_past_without_points_has_not_begun():
    league, projections = four_teams()
    assert state_of(league, projections, now=SUNDAY + timedelta(hours=1)).so_far.left
    assert not state_of(league, projections, now=SUNDAY + timedelta(days=300)).so_far.left


@pytest.mark.parametrize("median_game", [False, True])
def test_equal_teams_have_equal_odds_that_add_up(median_game):
    odds = season_odds(state_of(*four_teams(median_game=median_game)))
    assert [team.playoffs.value for team in odds.teams] == pytest.approx([0.5] * 4, abs=0.025)
    assert sum(team.title.value for team in odds.teams) == pytest.approx(1)
    wins = sum(team.expected_wins for team in odds.teams)
    assert wins == pytest.approx(12 * (1 + median_game), abs=0.001)
    side = odds.game_of(2).sides[0]
    assert side.team.id == 2 and side.swing > 0.2
    mixed = side.win.value * side.if_win.value + (1 - side.win.value) * side.if_loss.value
    assert mixed == pytest.approx(odds.of(2).playoffs.value, abs=0.002)


def test_odds_in_a_two_week_round_start_from_the_lead():
    teams = [{"players": ("RB1",)}, {"players": ("RB2",)}]
    weeks = [*schedule(2, (1, 2), points={1: 80, 2: 90}), *schedule(3, (1, 2))]
    league = season(teams, playoffs(2, 2, (2,)), ("RB",), scored=2, weeks=weeks)
    odds = season_odds(state_of(league, {"RB1": 15, "RB2": 15}), 4000)
    game = odds.game_of(2)
    assert game.margins.mean() == pytest.approx(10, abs=0.7)
    assert 0.7 < odds.of(2).title.value == game.sides[0].win.value < 0.95
    assert (game.sides[0].if_win.value, game.sides[0].if_loss.value) == (1, 0)


def test_moves_are_compared_on_common_draws():
    league, projections = four_teams()
    state = state_of(league, projections | {"RB1": 20})
    swap = {1: ("RB2", "WR1"), 2: ("RB1", "WR2")}
    same, traded = compare(state, [{1: ("RB1", "WR1")}, swap])
    assert same[1].playoffs.gain == 0 == same[1].points
    assert traded[1].points == pytest.approx(-traded[2].points, abs=0.01)
    assert traded[2].playoffs.gain > 0.2 and traded[1].title.gain < -0.2
    assert points_gained(state, [swap])[0][2] == pytest.approx(traded[2].points, rel=0.15)


def test_the_stated_error_is_the_real_one():
    league, projections = four_teams()
    move = {1: ("RB2", "WR1"), 2: ("RB1", "WR2")}
    states = [state_of(replace(league, id=str(n)), projections | {"RB1": 15}) for n in range(40)]
    changes = [compare(state, [move], 500)[0][1].playoffs for state in states]
    spread = np.std([change.gain for change in changes], ddof=1)
    assert spread == pytest.approx(np.mean([change.error for change in changes]), rel=0.35)


def test_memory_does_not_grow_with_the_simulations():
    state = state_of(*four_teams())
    season_odds(state, 100)
    peaks = []
    for simulations in (10_000, 80_000):
        tracemalloc.start()
        season_odds(state, simulations)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_thirty_two_teams_of_fifty_three():
    teams = [
        {"players": tuple(f"{KINDS[n % 13]} {100 * t + n}" for n in range(53))} for t in range(32)
    ]
    projections = {p: 5 + t / 4 for t, team in enumerate(teams) for p in team["players"]}
    league = season(teams, playoffs(14, 5), tuple(SLOT_POSITIONS), bench=39)
    odds = season_odds(state_of(league, projections), 300)
    assert sum(team.playoffs.value for team in odds.teams) == pytest.approx(14, abs=0.01)
    assert odds.of(32).playoffs.value > 0.6 and odds.of(1).playoffs.value < 0.1


@pytest.mark.parametrize("best_ball", [False, True])
def test_a_newcomer_scores_as_he_would_anywhere_on_the_roster(best_ball):
    held = ("QB1", "RB1", "RB2", "WR1", "WR2", "TE1")
    free = ("QB2", "RB3", "WR3", "TE2", "K1")
    slots = ("RB", "WR", "FLEX", "SUPER_FLEX", "K")
    league = season([{"players": held}, {}], playoffs(0, 4), slots, best_ball=best_ball)
    state = state_of(league, {player: 8 + at % 4 for at, player in enumerate(held + free)})
    last = [SimulatedRoster(1, (*held, add)) for add in free]
    first = [SimulatedRoster(1, (add, *held)) for add in free]
    shared, alone = np.split(scores_of(state, last + first, 256), 2)
    # Only a tie in projections, which goes by the roster's order, can part them.
    assert (shared == alone).mean() > 0.98
    assert shared[0].mean() != shared[1].mean()
