"""A keeper counts for what he adds beside the team's other keepers."""

import pytest

from analytics.league.names import describe
from bot.commands.context import Context
from bot.snapshot.trade_inputs import present_pricing
from bot.snapshot.values import league_values
from testbed.asking import ADMIN, ask
from testbed.draft_night import manager, without_platform_keepers
from testbed.generated import LEAGUE

ONE = manager(1)


def with_three_quarterbacks(app, service, superflex):
    """Team 1 holds the three best and nobody else, each for a last-round pick."""
    without_platform_keepers(service)
    league = service.replies[LEAGUE]
    league["settings"]["type"] = 1
    slots = [slot for slot in league["roster_positions"] if slot not in ("QB", "SUPER_FLEX")]
    league["roster_positions"] = ["QB", *["SUPER_FLEX"] * superflex, *slots]
    ask(app, "admin sync")
    values = league_values(Context(app, ADMIN).snapshot)
    best = sorted(values.ranked(position="QB"), key=lambda p: -values.of(p).seasons_ahead[0])[:3]
    for roster in service.replies[f"{LEAGUE}/rosters"]:
        others = [player for player in roster["players"] if player not in best]
        roster["players"] = best if roster["roster_id"] == 1 else others
    ask(app, "admin sync")
    ask(app, "admin rules", keepers=3, confirm=True)
    last = Context(app, ADMIN).league.current.drafts[-1].rounds
    for back, player in enumerate(best):
        ask(app, "admin keeper", player=describe(values.state.players[player]), cost=last - back)
    return best


def test_a_league_that_starts_one_quarterback_keeps_no_third(league_app, service):
    best = with_three_quarterbacks(league_app, service, superflex=False)
    advice = ask(league_app, "keepers suggest", ONE)
    first, second, third = advice.data["players"]
    assert advice.data["keepers"] == best[:2]
    assert third["surplus"] > second["surplus"] > 0
    assert f"{second['name']} counts only as a backup." in advice.facts
    assert (
        f"Let go of {third['name']}: with {first['name']} and {second['name']}, you cannot start"
        " another QB." in advice.facts
    )


def test_a_superflex_league_keeps_two_in_full(league_app, service):
    best = with_three_quarterbacks(league_app, service, superflex=True)
    advice = ask(league_app, "keepers suggest", ONE)
    assert advice.data["keepers"] == best
    assert f"{advice.data['players'][2]['name']} counts only as a backup." in advice.facts


@pytest.mark.parametrize("superflex", [False, True])
def test_a_trade_for_a_spare_quarterback_adds_no_keeper(league_app, service, superflex):
    best = with_three_quarterbacks(league_app, service, superflex)
    pricing = present_pricing(Context(league_app, ADMIN).snapshot)
    alone = [pricing.carried_over([player]) for player in best]
    assert min(alone) > 0
    two = pricing.carried_over(best[:2])
    if superflex:
        assert two == pytest.approx(sum(alone[:2]))
    else:
        assert max(alone[:2]) <= two <= alone[0] + 0.4 * alone[1] + 0.01
        assert pricing.carried_over(best) == pytest.approx(two)
