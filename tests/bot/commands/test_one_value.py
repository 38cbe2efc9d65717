"""A player has the same value in every command that gives one."""

import random
from dataclasses import replace

import pytest

from analytics.league.names import describe
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, ask
from testbed.generated import LEAGUE

KINDS = {"redraft": 0, "keeper": 1, "dynasty": 2}


def by_id(players):
    return {player["id"]: player["value"] for player in players}


@pytest.mark.parametrize("status", ["in_season", "pre_draft"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_command_gives_a_player_the_same_value(league_app, service, kind, status):
    rng = random.Random(f"{kind} {status}")
    service.replies[LEAGUE]["settings"]["type"] = KINDS[kind]
    service.replies[LEAGUE]["status"] = status
    ask(league_app, "admin sync")
    if kind == "keeper":
        ask(league_app, "admin rules", keepers=3, earlier=1, confirm=True)
    context = Context(league_app, ADMIN)
    mine, theirs = rng.sample(context.league.current.teams, 2)
    give, get = (context.nfl.players()[rng.choice(team.players)] for team in (mine, theirs))

    def data(command, **options):
        return ask(league_app, command, replace(ANN, team=str(mine.id)), **options).data

    traded = data("trade check", give=describe(give), get=describe(get))["assets"]
    sides = {"give": give.id, "get": get.id}
    said = {
        "show": by_id(data("player show", name=describe(player)) for player in (give, get)),
        "compare": by_id(
            data("player compare", names=f"{describe(give)}, {describe(get)}")["players"]
        ),
        "roster": by_id(data("team roster", team=str(theirs.id))["players"]),
        "trade": {sides[asset["side"]]: asset["value"] for asset in traded},
    }
    if kind == "keeper":
        said["keepers"] = by_id(data("keepers suggest")["players"])
    if status == "pre_draft" and kind != "dynasty":
        said["board"] = by_id(data("draft board")["players"])
    if status == "in_season":
        free = data("player rankings", free=True)["players"][0]
        claims = data("week waivers", player=free["name"])["claims"]
        said["waivers"] = by_id(c[side] for c in claims for side in ("add", "drop") if c[side])

    ranked = by_id(data("player rankings", count=2000)["players"])
    for command, values in said.items():
        assert values, command
        assert values == {player: ranked.get(player, 0) for player in values}, command
    assert any(said["roster"].values())
