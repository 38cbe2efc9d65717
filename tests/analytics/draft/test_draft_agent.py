from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from analytics.draft import kernel
from analytics.draft.agent import advise, chances_to_last, drafter_for, mock_drafts, roster_gains
from analytics.draft.auction import auction_of
from analytics.draft.grades import hauls, strengths
from analytics.draft.habits import habits_of
from analytics.draft.prospects import assess
from analytics.draft.room import play, simulate_drafts
from analytics.draft.tiers import tiers
from analytics.league.draft import Pick
from analytics.league.history import League
from analytics.players.model import shipped_model
from testbed.drafts import (
    ADP,
    PLAYERS,
    PROJECTIONS,
    SLOTS,
    TEAMS,
    WEEKS,
    draft_of,
    preseason_values,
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


def values_given(players=PLAYERS, adp=ADP):
    return preseason_values(shipped_model(), rules_of(), 2026, players, PROJECTIONS, adp, WEEKS)


def test_the_board_holds_the_one_value_and_the_engine_its_outlooks():
    values = values_given(adp=ADP | {"RB3": ADP["RB30"], "RB30": ADP["RB3"]})
    found = assess(values, ADP)
    assert found.worth.tolist() == [values.of(id_).total for id_ in found.index]
    points = [sum(values.points_by_week(id_).values()) for id_ in found.index]
    assert found.points == pytest.approx(points)
    assert found.worth[found.index["RB3"]] < found.worth[found.index["RB6"]]


def test_a_projected_star_whom_nobody_drafts_is_no_steal():
    values = values_given(adp={id_: pick for id_, pick in ADP.items() if id_ != "RB1"})
    assert values.of("RB1").total < values.of("RB8").total


def test_next_years_draft_leaves_out_what_is_left_of_this_season():
    values = values_given()
    found = assess(values, ADP, next_year=WEEKS)
    assert found.worth.tolist() == [values.of(id_).seasons_ahead[0] for id_ in found.index]


def test_a_player_without_a_team_still_has_a_bye():
    found = assess(values_given(PLAYERS | {"K2": replace(PLAYERS["K2"], team=None)}), ADP)
    assert found.points[found.index["K2"]] < found.points[found.index["K1"]]


@pytest.mark.parametrize(("bench", "most_backups"), [(4, 1), (8, 1), (12, 2)])
@pytest.mark.parametrize("row", [0, TEAMS - 1])
def test_our_drafter_ends_with_a_roster_that_a_manager_would_keep(bench, most_backups, row):
    prospects, board, room = setting(bench=bench)
    drafts, _ = mock_drafts(prospects, board, room, row, 30)
    for roster in drafts[:, board.owners == row]:
        held = Counter(prospects.players[player].position for player in roster)
        assert (roster >= 0).all() and held["K"] == held["DEF"] == 1
        assert 1 <= held["QB"] <= 1 + most_backups and 1 <= held["TE"] <= 1 + most_backups
        assert min(held["RB"], held["WR"]) >= (held["RB"] + held["WR"]) / 4


def test_sensible_limits_give_way_where_the_league_leaves_no_other_choice():
    rules = replace(rules_of(bench=8), position_limits={"RB": 3, "WR": 3})
    prospects, board, room = setting(bench=8, season=season_of(rules))
    assert (mock_drafts(prospects, board, room, 0, 5)[0][:, board.owners == 0] >= 0).all()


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
    assert cheap.bids(0)[passer] < 0.75 * cheap.bids(1)[passer]


def test_tiers_break_at_the_gaps():
    assert [*tiers(np.array([51.0, 100, 12, 98, 50, 48, 10]))] == [2, 1, 3, 1, 2, 2, 3]
    assert not len(tiers(np.zeros(0)))


def test_a_flyer_at_the_very_end_is_no_big_reach():
    size = len(setting()[1].picks)
    picks = (Pick(1, 1, "RB8"), Pick(2, 2, "RB1"), Pick(size, 8, "QB30"))
    prospects, board, _ = setting(picks=picks)
    graded = hauls(prospects, board, draft_of(prospects.rules), setting()[2])
    assert graded[0].edge < -10 < graded[7].edge and graded[7].grade == "B"


def test_a_backup_waits_until_the_starters_are_in():
    prospects, board, room = setting(season=held_by_first("TE3"))
    prospects = replace(
        prospects, later=200.0 * (prospects.kinds == prospects.seats.positions.index("TE"))
    )
    assert not any(id_.startswith("TE") for id_ in best(prospects, board, room))


def test_grades_find_the_strong_team_the_steal_and_the_reach():
    picks = (Pick(1, 1, "TE20"), Pick(2, 2, "RB2"), Pick(15, 2, "RB1"), Pick(18, 2, "WR1"))
    prospects, board, room = setting(picks=picks)
    points = strengths(prospects, board, room)
    assert (points.argmin(), points.argmax()) == (0, 1)
    graded = hauls(prospects, board, draft_of(prospects.rules), setting()[2])
    assert [each.grade for each in graded[:3]] == ["F", "A", None]
    assert graded[1].edges[2] < min(graded[1].edges[15], graded[1].edges[18])


def test_a_rookie_draft_grades_the_picks_and_not_the_roster():
    ids = ["RB7", "WR7", "WR14", "RB14", "QB7", "TE7", "WR21", "RB21"]
    picks = tuple(Pick(n, n, id_) for n, id_ in enumerate(ids, 1))
    prospects, board, _ = rookie_draft(rounds=1, picks=picks)
    by_worth = sorted(ids, key=lambda id_: -prospects.worth[prospects.index[id_]])
    board = replace(board, picks=np.append(rows(prospects, *by_worth), board.picks[TEAMS:]))
    graded = hauls(prospects, board, draft_of(prospects.rules), rookie_draft(rounds=1)[2])
    assert graded[0].grade in "AB" and graded[-1].grade != "A"
    assert sum(each.edge for each in graded) == pytest.approx(0, abs=1e-6)


def rookie_draft(**changes):
    """The first team has backs and receivers to spare, and a weak quarterback."""
    season = season_of(rules_of(kind="dynasty"))
    spare = (f"{position}{n}" for position in ("RB", "WR") for n in range(1, 7))
    mine = ("QB20", "TE1", "K1", "DEF1", *spare)
    others = [i for i, p in PLAYERS.items() if p.rookie_season < 2026 and i not in mine]
    rosters = [mine, *(tuple(others[n :: TEAMS - 1]) for n in range(TEAMS - 1))]
    teams = tuple(replace(t, players=held) for t, held in zip(season.teams, rosters, strict=True))
    return setting(season=replace(season, teams=teams), rookies=True, **changes)


def test_a_rookie_is_taken_for_his_years_and_not_for_this_years_need():
    prospects, board, room = rookie_draft(rounds=1)
    this_year = replace(prospects, later=0 * prospects.later)
    assert best(this_year, board, room)[0] == "QB7"
    assert best(prospects, board, room)[0] in ("RB7", "WR7")
    assert prospects.index["QB7"] not in mock_drafts(prospects, board, room, 0, 5)[0][:, 0]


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
