"""The compiled loops, against plain statements of what they should do."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.draft import kernel
from analytics.draft.agent import mock_drafts
from analytics.draft.room import play, simulate_drafts
from analytics.draft.seats import Seats
from analytics.errors import InputError
from analytics.league.draft import Pick, TradedPick
from analytics.league.history import Team
from analytics.league.slots import SLOT_POSITIONS, fill_slots
from testbed.drafts import SLOTS, TEAMS, rows, rules_of, season_of, setting

SUPERFLEX = (*SLOTS, "SUPER_FLEX")
DEFENDERS = (*SLOTS, "DL", "LB", "DB", "IDP_FLEX")


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(sorted(set(SLOT_POSITIONS) - {"REC_FLEX"})), min_size=1, max_size=12),
    st.integers(0, 14),
    st.integers(0, 2**32),
)
def test_a_roster_is_worth_its_best_lineup_in_each_scenario(slots, size, seed):
    seats, rng = Seats.of(slots), np.random.default_rng(seed)
    kinds = rng.integers(len(seats.positions), size=size + 1)
    scenarios = (rng.uniform(1, 20, (size + 1, 5)) * (rng.random((size + 1, 5)) > 0.2)).astype("f4")

    def best(count):
        lineups = (
            (
                week,
                fill_slots(
                    slots, ((p + 1, (seats.positions[kinds[p]],)) for p in np.argsort(-week))
                ),
            )
            for week in scenarios[:count].T
        )
        return np.mean([sum(week[p - 1] for p in lineup if p) for week, lineup in lineups])

    floors = np.zeros(len(slots), np.float32)
    points, added = kernel.gains(scenarios, floors, kinds, seats.masks, np.arange(size))
    assert points == pytest.approx(best(size), abs=1e-3)
    assert added[size] == pytest.approx(best(size + 1) - best(size), abs=1e-3)


def test_a_player_adds_only_what_he_has_over_free_agents():
    seats = Seats.of(("RB", "FLEX"))
    floors = seats.floors(np.array([5.0, 7.0, 3.0]))
    scenarios, kinds = np.array([[9, 0], [9, 9]], np.float32), np.array([0, 2])
    points, added = kernel.gains(scenarios, floors, kinds, seats.masks, kinds[:0])
    assert (points, *added) == (12, 2, 2)


def test_a_lineup_too_long_for_the_engine_is_refused():
    with pytest.raises(InputError, match="63"):
        Seats.of(("WR",) * 63)


@pytest.mark.parametrize("slots", [SLOTS, SUPERFLEX, DEFENDERS])
@pytest.mark.parametrize("shape", [{}, {"style": "linear"}, {"reversal_round": 3}])
def test_every_mock_draft_is_legal(slots, shape):
    keepers = (Pick(40, 1, "RB1", keeper=True), Pick(17, 4, "WR9", keeper=True))
    prospects, board, room = setting(slots, picks=keepers, **shape)
    drafts, _ = mock_drafts(prospects, board, room, 2, 20)
    for draft in drafts:
        assert len(set(draft)) == len(draft) and draft.min() >= 0
        assert [*draft[[39, 16]]] == [*rows(prospects, "RB1", "WR9")]
        for row in range(TEAMS):
            roster = [prospects.players[p] for p in draft[board.owners == row]]
            assert all(fill_slots(slots, ((p.id, p.positions) for p in roster)))


def test_the_board_follows_reversal_trades_and_keepers():
    season = season_of(rules_of(), traded_picks=(TradedPick(2026, 1, 2, 7),))
    _, board, _ = setting(season=season, reversal_round=3, picks=(Pick(1, 1, "RB1", keeper=True),))
    assert board.on_the_clock == 7
    assert [*board.turns(board.row[7])[:4] + 1] == [2, 7, 10, 18]


def test_a_keeper_of_unknown_cost_takes_his_teams_last_pick():
    season = season_of(rules_of())
    season = replace(season, teams=(Team(1, "", keepers=("RB1", "WR1")), *season.teams[1:]))
    prospects, board, _ = setting(season=season)
    assert [*board.roster(0)] == [*rows(prospects, "RB1", "WR1")]
    assert (len(board.turns(0)), board.turns(0)[0], len(board.turns(1))) == (11, 0, 13)
    assert not board.available[board.roster(0)].any()


def test_players_are_drawn_with_the_chances_that_are_fitted():
    _, board, room = setting(picks=(Pick(1, 1, "RB1"), Pick(2, 2, "WR1")))
    room = room._replace(noise=np.ones(kernel.NOISE_DRAWS))
    drawn = (simulate_drafts(room, board, 20_000, stop=3) == 2).mean(axis=0)
    for player in np.argsort(-drawn)[:8]:
        picks = board.picks.copy()
        picks[2] = player
        chances, _ = kernel.follow(picks, board.owners, board.kept, room, 1e9, 0.0)
        assert drawn[player] == pytest.approx(chances[2], abs=0.012)


def test_a_draft_played_in_steps_is_the_draft_played_at_once():
    _, board, room = setting()
    whole, stepped, seeds = *np.tile(board.picks, (2, 3, 1)), np.arange(3)
    play(room, board.owners, whole, seeds)
    for stop in (5, 31, None):
        play(room, board.owners, stepped, seeds, stop)
    assert (whole == stepped).all()
    assert (whole[0] != whole[1]).any()


def test_a_draft_that_runs_out_of_players_passes():
    prospects, board, room = setting(rookies=True, rounds=13)
    drafts, _ = mock_drafts(prospects, board, room, 0, 3)
    assert ((drafts >= 0).sum(axis=1) == board.eligible.sum()).all()
    assert {prospects.players[p].rookie_season for p in drafts[drafts >= 0]} == {2026}
