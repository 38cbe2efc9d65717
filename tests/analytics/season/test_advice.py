from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.league.history import Transaction
from analytics.league.slots import can_fill, fill_slots
from analytics.season.bids import past_bids, suggest_bid
from analytics.season.lineup import advise_lineups
from analytics.season.moves import RosterMoves
from analytics.season.waivers import best_claims
from tests.support.seasons import SUNDAY, playoffs, schedule, season, state_of, with_points

EVENING = SUNDAY + timedelta(hours=8)


def duel(slots, mine, starters, theirs, **fields):
    teams = [{"players": tuple(mine), "starters": starters, **fields}, {"players": tuple(theirs)}]
    return season(teams, playoffs(0, 6), slots, weeks=schedule(1, (1, 2)))


def advise(state, simulations=20_000):
    return advise_lineups(state, [1], simulations)[1]


def test_changes_follow_a_starter_who_only_changes_seats():
    mine = {"RB1": 15, "RB2": 12, "WR1": 14, "WR2": 10}
    league = duel(("RB", "WR", "FLEX"), mine, ("RB1", "WR1", "WR2"), ["RB9"])
    advice = advise(state_of(league, mine | {"RB9": 30}, byes=["WR1"]))
    assert advice.best.starters == ("RB1", "WR2", "RB2")
    assert (advice.swaps, advice.shifts) == ([(2, "RB2", "WR1")], [(1, "WR2")])
    assert advice.best.win.value > advice.present.win.value + 0.1


def test_an_empty_slot_is_filled_or_reported():
    mine = {"RB1": 15, "RB2": 9, "RB3": 20, "TE1": 9}
    league = duel(("RB", "RB", "TE"), mine, ("RB1", None, None), [], taxi=("RB3",))
    advice = advise(state_of(league, mine, injuries={"TE1": "Out"}))
    assert (advice.best.starters, advice.holes) == (("RB1", "RB2", None), (2,))


@pytest.mark.parametrize(("lead", "starter"), [(12, "WR1"), (-16, "WR2")])
def test_a_favourite_shadows_the_opponents_quarterback_and_an_underdog_does_not(lead, starter):
    league = duel(("QB", "WR", "K"), ["WR1", "WR2", "K1"], (None, None, "K1"), ["QB1"])
    league = with_points(league, 1, (None, None, "K1"), K1=5.0 + lead)
    projections = {"WR1": 15, "WR2": 15, "QB1": 20, "K1": 8}
    late = ("WR1", "WR2", "QB1")
    state = state_of(league, projections, now=EVENING, late=late, mates={"WR1": "QB1"})
    assert advise(state).best.starters[1] == starter


def test_a_hairs_breadth_is_not_worth_a_change():
    mine = {"RB1": 12, "RB2": 12.01}
    assert not advise(state_of(duel(("RB",), mine, ("RB1",), ["RB3"]), mine | {"RB3": 12})).swaps


@settings(max_examples=50)
@given(st.integers(0, 2**32))
def test_lineups_are_legal_and_leave_begun_players_alone(seed):
    rng = np.random.default_rng(seed)
    slots = tuple(
        rng.choice(["QB", "RB", "WR", "FLEX", "WRRB_FLEX", "REC_FLEX", "SUPER_FLEX"], 6).tolist()
    )
    kinds = rng.choice(["QB", "RB", "WR", "TE", "RB/WR"], 11).tolist()
    mine = {f"{kind} {n}": rng.uniform(3, 20) for n, kind in enumerate(kinds)}
    positions = {player: tuple(player.split()[0].split("/")) for player in mine}
    present = tuple(fill_slots(slots, list(positions.items())[:6]))
    out, byes, begun = ({p for p in mine if rng.random() < 0.2} for _ in range(3))
    begun -= byes
    state = state_of(
        duel(slots, mine, present, ["RB99"]),
        mine | {"RB99": 30},
        now=EVENING,
        injuries=dict.fromkeys(out, "Out"),
        byes=byes,
        late={*mine, "RB99"} - begun,
    )
    advice = advise(state, 500)
    best = advice.best.starters
    started = [player for player in best if player]
    assert len(set(started)) == len(started)
    assert all(can_fill(slot, positions[p]) for slot, p in zip(slots, best, strict=True) if p)
    assert [p if p in begun else None for p in best] == [p if p in begun else None for p in present]
    able = [(p, positions[p]) for p in mine if p not in out | byes | begun]
    open_slots = [slot for slot, p in zip(slots, present, strict=True) if p not in begun]
    most = sum(map(bool, fill_slots(open_slots, able)))
    assert len(set(started) - out - byes - begun) == most
    assert {new for _, new, _ in advice.swaps} - {None} == set(started) - set(present)
    assert {old for _, _, old in advice.swaps} - {None} == set(present) - {*best, None}


FREE = {"RB7": 16, "RB8": 4, "RB9": 4, "RB10": 4, "TE7": 3, "TE8": 3, "TE9": 3}
MINE = {"RB1": 9, "RB2": 2, "TE1": 8, "TE2": 7}


def test_the_best_claim_adds_the_best_free_agent_for_the_least_player():
    state = state_of(duel(("RB", "TE"), MINE, ("RB1", "TE1"), []), MINE | FREE)
    first, *rest = best_claims(state, 1)
    assert (first.add, first.drop) == ("RB7", "RB2")
    assert 20 < first.effect.points < 40 and all(c.effect.points < 5 for c in rest)


def test_claims_use_a_free_spot_and_pass_over_the_injured():
    league = duel(("RB", "TE"), MINE, ("RB1", "TE1"), [], reserve=("TE2",))
    assert best_claims(state_of(league, MINE | FREE, injuries={"TE2": "IR"}), 1)[0].drop is None
    hurt = state_of(league, MINE | FREE, injuries={"RB7": "IR"})
    assert all(claim.add != "RB7" for claim in best_claims(hurt, 1))


@pytest.mark.parametrize(
    ("kind", "cut"), [("redraft", "RB1"), ("keeper", "RB3"), ("dynasty", "RB3")]
)
def test_a_star_who_is_out_for_the_season_is_cut_only_where_nobody_is_kept(kind, cut):
    mine = {"RB1": 22, "RB2": 5, "RB3": 3}
    league = season([{"players": tuple(mine)}, {}], playoffs(0, 2), ("RB",), kind=kind)
    state = state_of(league, mine | FREE, injuries={"RB1": "IR"})
    assert best_claims(state, 1)[0].drop == cut
    assert RosterMoves(state).after(1, ["RB7"]).drops == (cut,)


def test_forced_drops_keep_the_newcomers_and_every_slot_fillable():
    mine = {"RB1": 14, "RB2": 9, "RB3": 7, "TE1": 2}
    moves = RosterMoves(state_of(duel(("RB", "TE"), mine, ("RB1", "TE1"), []), mine | FREE))
    assert moves.after(1, ["RB8", "RB9"], ["RB1"]).drops == ("RB3",)
    assert moves.after(1, ["RB8"], ["RB1", "RB2"]).drops == ()


def test_bids_come_from_past_winning_bids_scaled_to_todays_budget():
    state = state_of(season(2, playoffs(0, 6), faab_budget=100, faab_minimum=1), FREE)
    moves = [
        Transaction(str(bid), "waiver", 2, SUNDAY, (1,), {player: 1}, bid=bid)
        for player, bids in (("RB7", range(0, 400, 20)), ("TE7", [0] * 20))
        for bid in bids
    ]
    now = state.season
    past = replace(now, rules=replace(now.rules, faab_budget=1000), transactions=tuple(moves))

    def bid(position, gain, spent=0, seasons=(past, now)):
        team = replace(now.teams[0], faab_spent=spent)
        return suggest_bid(seasons[-1], past_bids(seasons, state.players), team, position, gain)

    assert [bid("RB", gain).amount for gain in (0, 3, 9)] == [1, 32, 38]
    assert (bid("RB", 3).beats, bid("RB", 3).sample) == (15 / 19, 19)
    assert (bid("RB", 3, spent=93).amount, bid("RB", 3, spent=93).worth) == (7, 32)
    # Claims that cost nothing say nothing of prices, and matching a bid does not beat it.
    assert (bid("TE", 3).sample, bid("TE", 0).beats) == (19, 0)
    assert (bid("RB", 3, seasons=[now]).amount, bid("RB", 3, seasons=[now]).sample) == (15, 0)
