"""The values of a snapshot, and the state that they share with the simulator."""

from dataclasses import replace

import pytest

from analytics.picks.assets import whole_round
from analytics.picks.drafts import draft_in
from analytics.value.values import Values
from bot.commands.context import Context
from bot.snapshot.past import before_week, ending_with
from bot.snapshot.pick_values import pick_values
from bot.snapshot.season import league_state
from bot.snapshot.values import league_values
from testbed.asking import ADMIN, ask
from testbed.generated import LEAGUE


def snapshot_of(app):
    return Context(app, ADMIN).snapshot


def best(values: Values) -> str:
    return values.ranked()[0]


@pytest.mark.parametrize("which", ["league_app", "demo_app"])
def test_values_and_the_simulator_share_one_blended_state(request, which):
    snapshot = snapshot_of(request.getfixturevalue(which))
    values = league_values(snapshot)
    assert values.state is league_state(snapshot) and values is league_values(snapshot)
    assert values.sources.dynasty and values.sources.rest_of_season and values.sources.later_weeks
    assert values.of(best(values)).season > 20


def test_an_admins_word_reaches_values(league_app):
    before = league_values(snapshot_of(league_app))
    star = best(before)
    ask(league_app, "admin player", name=before.state.plain_name(star), until="week 13")
    after = league_values(snapshot_of(league_app))
    assert min(week for week, points in after.points_by_week(star).items() if points) == 13
    assert 0 < after.of(star).season < before.of(star).season


def test_an_earlier_week_knows_no_later_opinion(league_app):
    snapshot = snapshot_of(league_app)
    values = league_values(before_week(snapshot, snapshot.league.current, 4))
    assert values.state.weeks.start == 4
    assert not values.sources.rest_of_season and not values.sources.later_weeks


def test_a_finished_season_gives_way_to_the_next(league_app):
    snapshot = snapshot_of(league_app)
    season = snapshot.league.current
    values = league_values(ending_with(snapshot, replace(season, status="complete")))
    assert (values.state.season.year, values.state.weeks.start) == (season.year + 1, 1)
    assert values.of(best(values)).season > 50


def test_a_keeper_who_costs_a_late_round_is_worth_more(demo_app):
    values = league_values(snapshot_of(demo_app))
    star = max(values.ranked(), key=lambda player: values.of(player).seasons_ahead[0])
    ask(demo_app, "admin rules", keepers=3, confirm=True)
    later = []
    for round_ in (1, 12):
        ask(demo_app, "admin keeper", player=values.state.plain_name(star), cost=round_)
        later.append(league_values(snapshot_of(demo_app)).of(star).later)
    assert later[0] < later[1]


@pytest.mark.parametrize(("league_type", "follows_finish"), [(1, False), (2, True)])
def test_a_teams_finish_prices_its_pick_only_where_it_sets_the_order(
    league_app, service, league_type, follows_finish
):
    # This keeper league draws its order by lot, and a dynasty's worst team picks first.
    service.replies[LEAGUE]["settings"]["type"] = league_type
    ask(league_app, "admin sync")
    snapshot = snapshot_of(league_app)
    draft = draft_in(snapshot.league, 2027)
    firsts = [whole_round(draft, 1).coming_from(team) for team in snapshot.league.current.teams]
    values = pick_values(snapshot, firsts)
    assert (len({values.of(pick) for pick in firsts}) > 1) is follows_finish
