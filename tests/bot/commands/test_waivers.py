"""/week waivers, and the one figure that the week's commands share."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from analytics.errors import InputError
from bot.app import App
from bot.commands.context import Context
from bot.commands.week.waivers import complete_free_agent
from testbed.asking import ADMIN, ANN, ask, text_of
from testbed.generated import LEAGUE
from testbed.loopback import Loopback
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9, Recordings, newest_league_id


def as_team(number):
    return replace(ANN, team=str(number))


def release(app, service, team, *positions):
    """Make free agents of a team's players at these positions, and return its starters there."""
    roster, players = (
        service.replies[f"{LEAGUE}/rosters"][team - 1],
        Context(app, ADMIN).nfl.players(),
    )
    gone = [p for p in roster["players"] if players[p].position in positions]
    stars = [players[p] for p in roster["starters"] if p in gone]
    roster["players"] = [p for p in roster["players"] if p not in gone]
    roster["starters"] = ["0" if p in gone else p for p in roster["starters"]]
    return stars


def check_moves(data):
    for move in (*data["claims"], *data["plan"]):
        assert move["drop"] is None or move["drop"]["value"] <= move["add"]["value"]
    named = [move[side]["id"] for move in data["plan"] for side in ("add", "drop") if move[side]]
    assert len(named) == len(set(named))
    assert sum(move["bid"] or 0 for move in data["plan"]) <= data["faab_left"]


def check_one_figure(app, team):
    lineup, matchup = (ask(app, f"week {name}", as_team(team)) for name in ("lineup", "matchup"))
    sides = [side for game in ask(app, "admin post", post="weekly").data["games"] for side in game]
    posted = next(side for side in sides if side["id"] == team)
    for key in ("win_probability", "points"):
        assert lineup.data[key] == matchup.data[key] == posted[key]
    return lineup, matchup


def test_one_plan_fills_every_hole(league_app, service):
    release(league_app, service, 2, "QB", "TE", "K")
    service.replies[f"{LEAGUE}/rosters"][1]["settings"]["waiver_budget_used"] = 95
    reply = ask(league_app, "week waivers", as_team(2))
    players = Context(league_app, ADMIN).nfl.players()
    assert {players[step["add"]["id"]].position for step in reply.data["plan"]} >= {"QB", "TE", "K"}
    assert all(step["add"]["name"] in reply.headline for step in reply.data["plan"])
    check_moves(reply.data)


def test_a_position_or_a_player_narrows_the_answer(league_app, service):
    star = release(league_app, service, 3, "RB", "WR")[0]
    players = Context(league_app, ADMIN).nfl.players()
    claims = ask(league_app, "week waivers", as_team(2), position="wr").data["claims"]
    assert {players[claim["add"]["id"]].position for claim in claims} == {"WR"}
    with pytest.raises(InputError, match="starts no LB"):
        ask(league_app, "week waivers", as_team(2), position="lb")

    reply = ask(league_app, "week waivers", as_team(2), player=star.name)
    (claim,) = reply.data["claims"]
    assert claim["bid"] > 0 and f"Bid ${claim['bid']} on {star.name}" in reply.headline
    assert star.name in complete_free_agent(Context(league_app, ADMIN), star.name)[0]
    held = players[service.replies[f"{LEAGUE}/rosters"][0]["starters"][0]].name
    assert "not a free agent" in ask(league_app, "week waivers", as_team(2), player=held).headline
    assert "already on your" in ask(league_app, "week waivers", as_team(1), player=held).headline


def test_the_weeks_commands_give_one_figure(league_app, service):
    check_one_figure(league_app, 1)
    release(league_app, service, 2, "QB")
    lineup, matchup = check_one_figure(league_app, 2)
    as_set = f"{lineup.data['present_win_probability']:.0%}"
    assert f"{as_set} as set" in lineup.headline
    assert f"as set, your chance is {as_set}" in text_of(matchup)


@needs_recordings
def test_a_real_week_of_byes(tmp_path):
    league_id = newest_league_id(DATA / "leagues" / "sleeper" / WEEK_9)
    tuesday = datetime(2025, 11, 4, 18, tzinfo=UTC)
    with (
        Loopback(Recordings(DATA, WEEK_9)) as server,
        App(server.settings(tmp_path), clock=lambda: tuesday) as app,
    ):
        ask(app, "admin connect", league=league_id)
        for team in (6, 9, 12):
            reply = ask(app, "week waivers", as_team(team))
            check_moves(reply.data)
            assert "Aubrey" not in text_of(reply) and "beats 7" not in text_of(reply)
        check_one_figure(app, 5)
