"""Players to trade in the generated league, and completed trades for its Sleeper to report."""

import shutil
from functools import cache

import pytest

from bot.app import App
from bot.commands.context import Context
from bot.snapshot.season import league_state
from testbed.asking import ADMIN, ask
from testbed.generated import LEAGUE, Clock, GeneratedService
from testbed.loopback import Loopback


@pytest.fixture(scope="module", name="connected_homes")
def fitted_homes(connected_homes):
    """Import it, and `demo_app` and `league_app` come with their pick curve fitted."""
    return lambda league: _fitted(connected_homes(league))


@cache
def _fitted(home):
    copy = shutil.copytree(home, home.with_name(f"{home.name}-fitted"))
    with Loopback(GeneratedService()) as server, App(server.settings(copy), clock=Clock()) as app:
        ask(app, "picks curve")
    return copy


def ranked(app, team):
    """Its healthy backs and receivers, best first."""
    state = league_state(Context(app, ADMIN).snapshot)
    held = [state.players[player] for player in state.season.team(team).players]
    healthy = [p for p in held if p.position in ("RB", "WR") and not p.is_out]
    return sorted(healthy, key=lambda player: -state.outlooks[player.id].level)


def complete_trade(service, week, time, *moves):
    """`moves` are (player id, from, to). Rosters and lineups follow from that week on."""
    replies = service.replies
    replies.setdefault(f"{LEAGUE}/transactions/{week}", []).append(
        {
            "transaction_id": f"trade-{week}",
            "type": "trade",
            "status": "complete",
            "leg": week,
            "status_updated": int(1000 * time.timestamp()),
            "roster_ids": sorted({team for _, team, _ in moves}),
            "adds": {player: team for player, _, team in moves},
            "drops": {player: team for player, team, _ in moves},
        }
    )
    for player, source, target in moves:
        rosters = replies[f"{LEAGUE}/rosters"]
        rosters[source - 1]["players"].remove(player)
        rosters[target - 1]["players"].append(player)
        for later in range(week, 10):
            sides = {side["roster_id"]: side for side in replies[f"{LEAGUE}/matchups/{later}"]}
            sides[target]["players_points"][player] = sides[source]["players_points"].pop(player)
            sides[source]["starters"] = [
                "0" if p == player else p for p in sides[source]["starters"]
            ]
