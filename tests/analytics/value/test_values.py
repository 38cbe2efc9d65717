"""Values and blended outlooks in an invented ten-team league."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import numpy as np
import pytest

from analytics.league.market import Opinions, RankList
from analytics.league.nfl import Player
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.value.rest_of_season import with_opinions
from analytics.value.values import Value, values_of
from tests.support.seasons import playoffs, season, state_of

FRIDAY = date(2025, 10, 3)
ONE_QB = ("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "K", "DEF")
# By position: how many there are, the best projection, and the step down to each next.
_DEPTH = {
    "QB": (45, 23, 0.4),
    "RB": (80, 20, 0.23),
    "WR": (90, 19, 0.19),
    "TE": (35, 14, 0.35),
    "K": (25, 9, 0.07),
    "DEF": (25, 8, 0.1),
}
POINTS = {f"{p}{n + 1}": top - n * step for p, (k, top, step) in _DEPTH.items() for n in range(k)}
NOBODY = Opinions()


@cache
def league(kind="redraft", slots=ONE_QB, scored=4, hurt=None, **rules):
    """Before week 5. `hurt` is a player and his tag."""
    made = season(10, playoffs(4, 15), slots, 6, scored, kind=kind, **rules)
    return state_of(made, POINTS, injuries=dict([hurt]) if hurt else None)


def ranking(source="FantasyPros", published=FRIDAY, without=(), **moved):
    """Everyone in our own order, but for those moved to just behind another."""
    order = values_of(league("dynasty"), NOBODY).ranked()
    ranks = {player: float(rank) for rank, player in enumerate(order, 1) if player not in without}
    return RankList(source, published, ranks | {p: ranks[q] + 0.5 for p, q in moved.items()})


def later_weeks(**first_weeks):
    """Everyone is projected as now, each named player only from his given week on."""
    return {
        week: StatLines.of(
            {p: {GIVEN_POINTS: x} for p, x in POINTS.items() if week >= first_weeks.get(p, 0)}
        )
        for week in range(6, 19)
    }


def valued(state, opinions=NOBODY, out_until=None, today=FRIDAY):
    return values_of(with_opinions(state, opinions, out_until, today=today), opinions, today=today)


def points_left(values, player):
    return sum(values.points_by_week(player).values())


@pytest.mark.parametrize("kind", ["redraft", "keeper", "dynasty"])
def test_a_better_player_is_never_worth_less(kind):
    values = valued(league(kind))
    for position, (count, _, _) in _DEPTH.items():
        totals = [values.of(f"{position}{n + 1}").total for n in range(count)]
        assert totals == sorted(totals, reverse=True) and totals[0] > 0 <= totals[-1]
    assert values.rank("WR3", at_position=True) == 3
    assert values.rank(values.ranked()[6]) == 7


def test_later_seasons_count_as_the_kind_of_league_says():
    redraft, keeper, dynasty = (
        valued(league(kind, keepers=2)).of("WR1") for kind in ("redraft", "keeper", "dynasty")
    )
    assert 0 < redraft.week < redraft.season == keeper.season == dynasty.season
    assert 0 == redraft.later < keeper.later < dynasty.later
    discount = valued(league()).discount
    discounted = sum(discount**n * each for n, each in enumerate(dynasty.seasons_ahead, 1))
    assert dynasty.later == pytest.approx(discounted, abs=0.03)
    assert redraft.dynasty == pytest.approx(dynasty.total, abs=0.02)


def test_a_keeper_is_worth_what_he_gains_over_his_cost():
    state = league("keeper", keepers=2)
    values = values_of(state, NOBODY, keeper_costs={"WR1": 30.0, "WR2": 1e3})
    gain = values.discount * (values.of("WR1").seasons_ahead[0] - 30)
    assert values.of("WR1").later == pytest.approx(gain, abs=0.02)
    assert values.of("WR2").later == values.of("WR3").later == 0


def test_kickers_defences_and_backup_quarterbacks_are_worth_next_to_nothing():
    values = valued(league("dynasty"))
    star = values.of("WR1").season
    assert max(values.of(p).total for p in ("K1", "DEF1")) < 0.07 * star
    # Real 17th to 32nd quarterbacks were worth 7% of the best receivers.
    assert values.of("QB22").season < 0.07 * star
    assert values.of("QB40").season < 0.5


def test_a_superflex_slot_makes_second_quarterbacks_matter():
    one, two = valued(league()), valued(league(slots=(*ONE_QB, "SUPER_FLEX")))
    assert two.replacement["QB"].free_agent < one.replacement["QB"].free_agent - 3
    assert two.of("QB15").season > 20 + one.of("QB15").season


def test_whom_managers_hold_changes_no_value():
    state = league()
    teams = (replace(state.season.teams[0], players=tuple(POINTS)), *state.season.teams[1:])
    hoarded = replace(state, season=replace(state.season, teams=teams))
    assert valued(hoarded).of("RB9") == valued(state).of("RB9")


def test_a_player_who_is_unknown_or_cannot_start_is_worth_nothing():
    values = valued(league(slots=ONE_QB[:-2]))
    assert values.of("K1") == values.of("nobody") == Value()
    assert values.rank("K1") is None
    assert not values.draws("nobody", 5).any()


def test_a_finished_season_leaves_only_later_ones():
    value = valued(league("dynasty", scored=16), Opinions(ranking(), ranking())).of("WR1")
    assert value.season == 0 < value.later


def test_a_league_with_no_known_players_has_no_values():
    state = replace(league("keeper"), outlooks={})
    assert valued(state, Opinions(rest_of_season=ranking()), {"RB1": 9}).ranked() == []


@pytest.mark.parametrize("kind", ["redraft", "keeper", "dynasty"])
def test_draws_average_the_value_and_repeat(kind):
    values = valued(league(kind, keepers=2))
    draws = values.draws("RB2", 500)
    assert draws.mean() == pytest.approx(values.of("RB2").total, abs=0.02)
    assert 0.2 < draws.std() / draws.mean() < 1
    assert np.array_equal(draws, values.draws("RB2", 500))


def test_the_market_outweighs_a_stand_ins_projection():
    state = league("dynasty")
    alone, told = valued(state), valued(state, Opinions(ranking("DynastyProcess", WR8="WR85")))
    assert told.of("WR8").season == alone.of("WR8").season
    assert told.of("WR8").later < told.of("WR50").later


def test_a_rookie_with_no_record_is_worth_what_the_market_says():
    state = league("dynasty")
    rookie = Player("new", "New", ("WR",), "KC", rookie_season=2025)
    state = replace(state, players={**state.players, "new": rookie})
    adp = ranking("Sleeper's dynasty ADP", new="WR10")
    for opinions in (Opinions(dynasty_adp=adp), Opinions(ranking(), dynasty_adp=adp)):
        values = valued(state, opinions)
        assert values.of("WR13").later < values.of("new").total < values.of("WR8").total
    assert valued(state, Opinions(dynasty_adp=adp)).sources.dynasty.source == adp.source
    assert valued(state).of("new").total == 0


def test_before_there_are_projections_the_market_speaks_for_next_season():
    projected = league("dynasty", scored=0)
    outlooks = {p: replace(o, opening=None, this_week=None) for p, o in projected.outlooks.items()}
    # The one missed last year, and the other had a year that he will not repeat.
    outlooks["WR2"] = replace(outlooks["WR2"], level=0.0)
    players = {**projected.players, "WR2": replace(projected.players["WR2"], rookie_season=2020)}
    state = replace(projected, outlooks=outlooks, players=players)
    market = Opinions(ranking(WR3="WR70"))
    alone, told = valued(state), valued(state, market)
    assert alone.of("WR2").season == 0
    assert told.of("WR2").season > told.of("WR25").season > told.of("WR3").season
    assert with_opinions(projected, market, today=FRIDAY) is projected


def test_the_market_orders_positions_rank_by_rank():
    state = league("dynasty", (*ONE_QB, "SUPER_FLEX"))
    alone = valued(state)
    ranks = {player: float(rank) for rank, player in enumerate(alone.ranked(), 1)}
    ranks |= {f"QB{n}": ranks[f"QB{n}"] + 40 for n in range(6, 46)}
    told = valued(state, Opinions(RankList("DynastyProcess", FRIDAY, ranks)))
    assert told.of("QB1").later == pytest.approx(alone.of("QB1").later, rel=0.03)
    assert told.of("QB8").later < 0.85 * alone.of("QB8").later


def test_a_starter_whom_the_lists_lack_is_unknown_and_not_worthless():
    state = league("dynasty", hurt=("RB4", "Out"))
    lacking = ranking(without=("RB3", "RB4"))
    alone, told = valued(state), valued(state, Opinions(lacking, lacking))
    for player in ("RB3", "RB4"):
        assert points_left(told, player) == pytest.approx(points_left(alone, player), rel=0.1)
        assert told.of(player).total == pytest.approx(alone.of(player).total, rel=0.15)


def test_nothing_to_fold_in_leaves_the_state_itself():
    state = league()
    assert with_opinions(state, NOBODY, {"RB1": 5, "nobody": 9}) is state
    for published in (FRIDAY - timedelta(60), FRIDAY + timedelta(7)):
        experts = Opinions(rest_of_season=ranking(published=published))
        assert with_opinions(state, experts, today=FRIDAY) is state
        assert valued(state, experts).sources.rest_of_season is None


def test_experts_move_later_weeks_less_as_their_list_ages():
    state, experts = league(), Opinions(rest_of_season=ranking(WR40="WR1"))
    days = [valued(state, experts, today=FRIDAY + timedelta(n)) for n in (0, 5, 20)]
    points = [points_left(values, "WR40") for values in (*days, valued(state))]
    assert points == sorted(set(points), reverse=True)
    assert days[0].points_by_week("WR40")[5] == valued(state).points_by_week("WR40")[5]


def test_a_leagues_own_projections_stand():
    state, experts = league(), Opinions(rest_of_season=ranking(WR40="WR1"))
    folded = with_opinions(state, experts, own_projections={"WR40"})
    assert folded.outlooks["WR40"] == state.outlooks["WR40"]


@pytest.mark.parametrize(
    ("short", "lost"),
    [
        (Opinions(rest_of_season=ranking()), Opinions(rest_of_season=ranking(without=("RB1",)))),
        (Opinions(later_weeks=later_weeks(RB1=9)), Opinions(later_weeks=later_weeks(RB1=99))),
    ],
)
def test_a_short_absence_is_told_from_a_lost_season(short, lost):
    state = league(hurt=("RB1", "IR"))
    usual, back, gone = (points_left(valued(state, each), "RB1") for each in (NOBODY, short, lost))
    assert back > 1.2 * usual and gone < 0.1 * usual


def test_nobody_is_back_before_the_first_week_that_projects_him():
    values = valued(league(hurt=("RB1", "IR")), Opinions(later_weeks=later_weeks(RB1=9)))
    assert [week for week, points in values.points_by_week("RB1").items() if not points] == [
        *range(5, 9)
    ]


def test_projections_that_missed_a_move_to_injured_reserve_are_passed_over():
    state = league(hurt=("RB1", "IR"))
    stale = valued(state, Opinions(later_weeks=later_weeks()))
    assert points_left(stale, "RB1") == points_left(valued(state), "RB1")


def test_an_admin_overrules_every_opinion_and_the_simulator_agrees():
    state = league(hurt=("RB1", "IR"))
    values = valued(state, Opinions(later_weeks=later_weeks(RB1=99)), {"RB1": 10, "WR1": 7})
    for player, back in (("RB1", 10), ("WR1", 7)):
        weeks = values.points_by_week(player)
        assert min(week for week, points in weeks.items() if points) == back
        assert weeks[back] > 0.65 * POINTS[player]
        assert values.of(player).week == 0 and values.state.absence(player)
        drawn, _ = values.state.forecast([player]).draw(4000, np.random.default_rng(0))
        assert drawn.mean(axis=0)[:, 0] == pytest.approx(list(weeks.values()), rel=0.06)


def test_a_bye_to_come_does_not_raise_a_players_level():
    state = league()
    weeks = [
        {a: b for a, b in week.items() if n != 3 or a != "K2"}
        for n, week in enumerate(state.nfl_weeks)
    ]
    folded = with_opinions(replace(state, nfl_weeks=weeks), Opinions(rest_of_season=ranking()))
    assert folded.outlooks["K1"].level > folded.outlooks["K2"].level > folded.outlooks["K3"].level


def test_a_list_for_the_draft_lasts_until_games_are_played():
    experts = Opinions(rest_of_season=ranking(published=FRIDAY - timedelta(45)))
    assert valued(league(scored=0), experts).sources.rest_of_season
    assert not valued(league(), experts).sources.rest_of_season


def test_a_league_that_stopped_long_ago_ignores_todays_market():
    today = date(2028, 8, 1)
    market = Opinions(ranking("DynastyProcess", today))
    assert valued(league("dynasty"), market, today=today).sources.dynasty is None
