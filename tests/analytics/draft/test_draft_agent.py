from dataclasses import replace

import numpy as np
import pytest

from analytics.draft import kernel
from analytics.draft.agent import advise, chances_to_last, drafter_for, mock_drafts, roster_gains
from analytics.draft.auction import auction_of
from analytics.draft.grades import deals, grade, strengths
from analytics.draft.habits import habits_of
from analytics.draft.market import blend, market_view
from analytics.draft.prospects import assess
from analytics.draft.room import play, simulate_drafts
from analytics.draft.tiers import tiers
from analytics.draft.worth import draft_worth, pick_worths
from analytics.league.draft import Pick
from analytics.league.history import League
from analytics.players.model import shipped_model
from testbed.drafts import (
    ADP,
    FIT,
    PLAYERS,
    PROJECTIONS,
    SLOTS,
    TEAMS,
    WEEKS,
    draft_of,
    prospects_of,
    rows,
    rules_of,
    season_of,
    setting,
)


def best(prospects, board, room, row=0, count=5):
    choices = advise(prospects, board, room, row, count, effort=100_000)
    return [prospects.players[choice.player].id for choice in choices]


def held_by_first(*ids):
    season = season_of(rules_of())
    return replace(season, teams=(replace(season.teams[0], keepers=ids), *season.teams[1:]))


def test_adp_implies_the_usual_projection_of_those_drafted_nearby():
    adp = ADP | {"RB3": ADP["RB30"], "RB30": ADP["RB3"]}
    implied = market_view(PLAYERS, PROJECTIONS, adp)
    assert implied["RB30"] == pytest.approx(PROJECTIONS["RB3"], rel=0.15)
    assert implied["RB3"] == pytest.approx(PROJECTIONS["RB30"], rel=0.15)
    assert implied["LB3"] == PROJECTIONS["LB3"]
    blended = blend(PLAYERS, PROJECTIONS, adp, FIT)
    assert PROJECTIONS["RB30"] < blended["RB3"] < PROJECTIONS["RB3"]


def test_a_lost_projection_counts_against_a_player_whose_adp_lingers():
    projections = {id_: points for id_, points in PROJECTIONS.items() if id_ != "RB1"}
    blended = blend(PLAYERS, projections, ADP, FIT)
    assert 0 < blended["RB1"] < blended["RB10"]


def test_a_player_without_a_team_still_has_a_bye():
    players = PLAYERS | {"K2": replace(PLAYERS["K2"], team=None)}
    found = assess(shipped_model(), rules_of(), players, PROJECTIONS, ADP, WEEKS, games=16, fit=FIT)
    assert found.points[found.index["K2"]] < found.points[found.index["K1"]]


def test_a_backup_is_worth_more_when_his_bye_is_another_week():
    prospects = prospects_of()
    floors = np.zeros(len(SLOTS), np.float32)
    _, added = roster_gains(prospects, floors, rows(prospects, "TE1", "WR1", "WR2", "WR3", "QB8"))
    same_bye, other_bye = added[rows(prospects, "QB9", "QB10")]
    assert other_bye > same_bye > 0


def test_the_same_question_gets_the_same_answer():
    assert best(*setting()) == best(*setting())


def test_superflex_brings_quarterbacks_forward():
    def points_of_qb1(slots):
        prospects = prospects_of(slots)
        return prospects.worth[prospects.index["QB1"]]

    assert points_of_qb1((*SLOTS, "SUPER_FLEX")) > 1.4 * points_of_qb1(SLOTS)


def test_a_full_position_is_left_alone():
    season = held_by_first("RB1", "RB2", "RB3", "RB4", "RB5")
    assert not any(id_.startswith("RB") for id_ in best(*setting(season=season), count=3)[:3])


def test_a_player_who_will_last_is_left_for_later():
    prospects, board, room = setting()
    first = prospects.index[best(prospects, board, room)[0]]
    overlooked = np.where(np.arange(len(room.pulls)) == first, room.pulls.min(), room.pulls)
    queue = np.lexsort((-overlooked, room.kinds))
    later = best(prospects, board, room._replace(pulls=overlooked, queue=queue))
    assert prospects.index[later[0]] != first


def test_before_my_turn_only_players_in_reach_are_suggested():
    prospects, board, room = setting()
    turn, chances = chances_to_last(room, board, TEAMS - 1)
    assert turn == TEAMS - 1
    assert chances[rows(prospects, *best(prospects, board, room, TEAMS - 1))].min() > 0.05
    assert chances[prospects.index["RB1"]] < 0.15 and chances[prospects.index["K1"]] > 0.99


def test_at_the_turn_lasting_means_until_others_have_picked():
    picks = tuple(Pick(n, n, f"RB{n}") for n in range(1, TEAMS))
    prospects, board, room = setting(picks=picks)
    turn, chances = chances_to_last(room, board, TEAMS - 1)
    assert turn + 1 == 3 * TEAMS
    assert not chances[rows(prospects, "RB1", "RB7")].any()


def test_a_player_whom_the_room_keeps_passing_is_likelier_to_last():
    draft = draft_of(rules_of())
    ids = [f"{position}{n}" for n in range(2, 14) for position in ("RB", "WR")]
    picks = tuple(Pick(n, draft.column_of(n), id_) for n, id_ in enumerate(ids, 1))
    prospects, board, room = setting(picks=picks)
    fresh, star = setting()[2], prospects.index["RB1"]
    assert (
        chances_to_last(room, board, 0)[1][star] > chances_to_last(fresh, board, 0)[1][star] + 0.1
    )


def test_ours_builds_a_better_roster_than_an_adp_drafter():
    prospects, board, room = setting()
    _, ours = mock_drafts(prospects, board, room, 3, 200)
    drafts, strict = np.tile(board.picks, (200, 1)), room.styles.copy()
    strict[3] = kernel.STRICT
    play(room._replace(styles=strict), board.owners, drafts, np.arange(200))
    floors = drafter_for(prospects, board, simulate_drafts(room, board, 48), 3).floors
    theirs = [roster_gains(prospects, floors, draft[board.owners == 3])[0] for draft in drafts]
    assert ours.mean() > np.mean(theirs) + 5


def test_a_league_that_takes_quarterbacks_early_is_expected_to_again():
    rules = rules_of()
    ids = [f"{position}{n}" for position in ("QB", "RB", "WR", "TE") for n in range(1, 17)]
    past = draft_of(rules, season=2025, status="complete")
    past = replace(past, picks=tuple(Pick(n, past.column_of(n), i) for n, i in enumerate(ids, 1)))
    league = League(
        "sleeper",
        (season_of(rules, year=2025, status="complete", drafts=(past,)), season_of(rules)),
    )

    def lasts(habits):
        prospects, board, room = setting(habits=habits)
        return chances_to_last(room, board, 0)[1][prospects.index["QB2"]]

    assert lasts(habits_of(league, draft_of(rules), PLAYERS)) < lasts(None) - 0.3
    # A draft is never its own history.
    assert not habits_of(league, past, PLAYERS).drafts


def test_a_managers_taste_is_learned_and_shrunk():
    rules = rules_of()
    past = draft_of(rules, season=2025, status="complete")
    picks = tuple(
        Pick(n, past.column_of(n), None, position="TE" if past.column_of(n) == 3 else "WR")
        for n in range(1, past.size + 1)
    )
    then = season_of(rules, year=2025, status="complete", drafts=(replace(past, picks=picks),))
    leanings = habits_of(
        League("sleeper", (then, season_of(rules))), draft_of(rules), PLAYERS
    ).leanings
    assert 1.5 < leanings[3, "TE"] < TEAMS
    assert leanings[4, "TE"] < 1 < leanings[4, "WR"]


def test_picks_are_worth_less_and_less_and_a_kept_star_is_nobodys_to_pick():
    prospects, board, room = setting()
    worth = draft_worth(prospects, board, room, len(board.picks))
    assert worth.picks[0] == pytest.approx(max(worth.players.values()), rel=0.02)
    assert (np.diff(worth.picks) <= 0).all()
    assert worth.surplus("RB2", 80) > 0 > worth.surplus("RB30", 1)
    star = max(worth.players, key=worth.players.get)
    assert draft_worth(*setting(season=held_by_first(star)), 8).picks[0] < worth.picks[0]


def test_a_player_who_falls_is_counted_at_one_pick_only():
    # The 30 lasts to the third turn, so of three turns either later one adds only the 20.
    worth, gone = np.array([50.0, 30, 20, 5]), np.array([[0, 2, 1, 3]])
    assert pick_worths(worth, gone, size=2, teams=1) == [50, 30]
    assert pick_worths(worth, gone, size=3, teams=1) == [50, 20, 20]


def test_a_defence_like_those_left_undrafted_is_no_keeper_and_sets_no_price():
    prospects, board, room = setting()
    worth = draft_worth(prospects, board, room, len(board.picks))
    spare = prospects.worth[prospects.index["DEF14"]]
    assert spare > 3 and worth.players["DEF14"] == 0
    assert worth.picks[-1] < spare


def auction(*picks):
    changes = {"style": "auction", "budget": 200, "picks": picks}
    prospects, board, _ = setting(**changes)
    return auction_of(prospects, board, draft_of(prospects.rules, **changes))


def test_auction_values_add_up_to_the_money_left():
    sale = auction(Pick(1, 1, "RB1", price=90), Pick(2, 2, "WR1", price=10))
    assert sale.values[sale.sells].sum() == pytest.approx(TEAMS * 200 - 100)
    assert sale.most(0) == 110 - 11


def test_bids_follow_money_and_need():
    opening = auction()
    assert opening.bids(0) == pytest.approx(opening.values)
    sale = auction(Pick(1, 1, "QB1", price=150))
    back, passer = rows(sale.prospects, "RB1", "QB2")
    assert sale.bids(0)[back] < sale.values[back] < sale.bids(1)[back]
    assert sale.bids(0).max() <= sale.most(0)
    cheap = auction(Pick(1, 1, "QB1", price=1))
    assert cheap.bids(0)[passer] < 0.6 * cheap.bids(1)[passer]


def test_tiers_break_at_the_gaps():
    assert [*tiers(np.array([51.0, 100, 12, 98, 50, 48, 10]))] == [2, 1, 3, 1, 2, 2, 3]
    assert not len(tiers(np.zeros(0)))


def test_a_flyer_at_the_very_end_is_no_big_reach():
    size = len(setting()[1].picks)
    picks = (Pick(1, 1, "RB8"), Pick(size, 1, "QB30"))
    prospects, board, _ = setting(picks=picks)
    assert deals(prospects, board, draft_of(prospects.rules, picks=picks))[-1].pick.number == 1


def test_grades_find_the_strong_team_the_steal_and_the_reach():
    picks = (Pick(1, 1, "TE20"), Pick(2, 2, "RB2"), Pick(15, 2, "RB1"), Pick(18, 2, "WR1"))
    prospects, board, room = setting(picks=picks)
    points = strengths(prospects, board, room)
    assert (points.argmin(), points.argmax()) == (0, 1)
    assert grade(points[1], points.mean()) == "A"
    found = deals(prospects, board, draft_of(prospects.rules, picks=picks))
    assert (found[-1].pick.player, found[1].pick.player[-1]) == ("TE20", "1")


def rookie_draft(**changes):
    """The first team has backs and receivers to spare, and a weak quarterback."""
    season = season_of(rules_of(kind="dynasty"))
    spare = (f"{position}{n}" for position in ("RB", "WR") for n in range(1, 7))
    mine = ("QB10", "TE1", "K1", "DEF1", *spare)
    others = [i for i, p in PLAYERS.items() if p.rookie_season < 2026 and i not in mine]
    rosters = [mine, *(tuple(others[n :: TEAMS - 1]) for n in range(TEAMS - 1))]
    teams = tuple(replace(t, players=held) for t, held in zip(season.teams, rosters, strict=True))
    return setting(season=replace(season, teams=teams), rookies=True, **changes)


def test_a_rookie_is_taken_for_his_years_and_not_for_this_years_need():
    prospects, board, room = rookie_draft(rounds=1)
    assert best(prospects, replace(board, rookies=False), room)[0] == "QB7"
    assert best(prospects, board, room)[0] == "WR7"
    assert (mock_drafts(prospects, board, room, 0, 5)[0][:, 0] == prospects.index["WR7"]).all()


def test_a_rookie_auction_bids_for_later_years_too():
    changes = {"rounds": 3, "style": "auction"}
    prospects, board, _ = rookie_draft(**changes)
    sale = auction_of(prospects, board, draft_of(prospects.rules, rookies=True, **changes))
    receiver, passer = sale.bids(0)[rows(prospects, "WR7", "QB7")]
    assert receiver > passer


def test_expected_prices_follow_the_market_where_it_disagrees():
    sale = auction()
    swapped = rows(sale.prospects, "RB1", "RB20")
    adp = sale.prospects.adp.copy()
    adp[swapped] = adp[swapped[::-1]]
    prices = replace(sale, prospects=replace(sale.prospects, adp=adp)).prices
    assert prices[swapped] == pytest.approx(sale.prices[swapped[::-1]])
    assert prices[swapped[1]] == sale.values.max()
    assert prices.sum() == pytest.approx(sale.values.sum())
