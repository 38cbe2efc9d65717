"""The generated league's next draft, bent for tests of keepers and of draft night."""

from concurrent.futures import wait
from dataclasses import replace

from bot.commands.context import Context
from bot.snapshot.draft import season_and_draft
from testbed.asking import ADMIN, ANN
from testbed.generated import LEAGUE, LEAGUE_ID

DRAFT = f"v1/draft/{LEAGUE_ID}2"


def without_platform_keepers(service):
    service.replies[LEAGUE]["settings"]["type"] = 0
    for roster in service.replies[f"{LEAGUE}/rosters"]:
        roster["keepers"] = []


def manager(team):
    return replace(ANN, member=f"20{team}", name=f"Manager {team}", team=str(team))


def seen_by(app, caller=ADMIN):
    return season_and_draft(Context(app, caller).snapshot)


def feed_pick(service, number, team, player):
    picks = service.replies.setdefault(f"{DRAFT}/picks", [])
    picks.append({"pick_no": number, "roster_id": team, "player_id": player})


def best_players(app):
    """Last year's draft in order, without namesakes: plausible picks that a name settles."""
    context = Context(app, ADMIN)
    players = context.nfl.players()
    names = [player.name for player in players.values()]
    drafted = (players[pick.player] for pick in context.league.current.drafts[-1].picks)
    return [player for player in drafted if names.count(player.name) == 1]


def settle(app):
    """Wait for the background jobs, and for those that they start."""
    while running := list(app.jobs._running.values()):
        wait([job.future for job in running])
