import json
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from bot.commands.context import LOCAL_SERVER, Caller
from bot.snapshot.past import before_week
from bot.snapshot.season import read_nfl
from bot.snapshot.view import take_snapshot
from testbed.asking import ANN, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.recordings import needs_recordings
from tests.support.playoffs import connect_at_the_semifinals

ADVICE = ("week matchup", "week lineup", "week waivers")
TEAM_2 = replace(ANN, team="2")


def roster(service, team=2):
    return service.replies[f"{LEAGUE}/rosters"][team - 1]


def test_odds_show_the_platforms_records_and_add_up(league_app, service):
    roster(service)["settings"] |= {"wins": 4, "losses": 4, "ties": 1}
    reply = ask(league_app, "league odds")
    teams = {team["id"]: team for team in reply.data["teams"]}
    assert [teams[2][key] for key in ("wins", "losses", "ties")] == [4, 4, 1]
    assert "Waiver Wolves 4-4-1" in text_of(reply)
    for key, total in (("playoffs", 6), ("bye", 2), ("title", 1)):
        assert sum(team[key] for team in teams.values()) == pytest.approx(total, abs=0.002)
    assert reply.images[0].png.startswith(b"\x89PNG")
    assert ask(league_app, "league odds").data == reply.data


def test_a_near_certain_place_is_not_called_certain(league_app, service):
    for team, wins in enumerate([8, *[4] * 10, 0], 1):
        roster(service, team)["settings"] |= {"wins": wins, "losses": 9 - wins}
    reply = ask(league_app, "league odds")
    assert all(0 < team["playoffs"] < 1 for team in reply.data["teams"])
    assert "100%" not in text_of(reply) + reply.images[0].alt
    assert " 0%" not in text_of(reply) + reply.images[0].alt


def test_the_matchup_agrees_with_the_odds_and_the_opponent(demo_app):
    mine = ask(demo_app, "week matchup", TEAM_2).data
    theirs = ask(demo_app, "week matchup", replace(ANN, team=str(mine["opponent"]["id"]))).data
    assert mine["win_probability"] + theirs["win_probability"] == pytest.approx(1, abs=0.002)
    listed = next(team for team in ask(demo_app, "league odds").data["teams"] if team["id"] == 2)
    assert mine["odds_if_loss"] <= mine["odds"] == listed["playoffs"] <= mine["odds_if_win"]


def test_empty_slots_are_reported_and_following_the_advice_ends_it(league_app, service):
    roster(service)["starters"][1] = "0"
    assert "RB slot is empty" in text_of(ask(league_app, "week matchup", TEAM_2))
    roster(service)["starters"] = None
    reply = ask(league_app, "week lineup", TEAM_2)
    assert reply.data["changes"] and not any(change["bench"] for change in reply.data["changes"])
    roster(service)["starters"] = [seat["id"] or "0" for seat in reply.data["lineup"]]
    assert "the best you have" in ask(league_app, "week lineup", TEAM_2).headline


def test_after_kickoff_nobody_is_moved(league_app, service, clock):
    roster(service)["starters"][0] = "0"
    clock.now += timedelta(days=5, hours=4)
    assert not any(
        c["slot"] == "QB" for c in ask(league_app, "week lineup", TEAM_2).data["changes"]
    )


def test_after_kickoff_waivers_still_drop_from_the_bench(league_app, service, clock):
    # Another team's best players, so that there is a claim worth making.
    roster(service, 3)["players"] = roster(service, 3)["players"][3:]
    for side in service.replies[f"{LEAGUE}/matchups/10"]:
        side["points"] = 20
    clock.now += timedelta(days=6)
    claims = ask(league_app, "week waivers", TEAM_2).data["claims"]
    assert claims and not {claim["drop"]["id"] for claim in claims} & {*roster(service)["starters"]}


def test_waivers_name_free_agents_and_affordable_bids(league_app, service):
    roster(service)["settings"]["waiver_budget_used"] = 98
    own = roster(service)["players"]
    roster(service, 3)["players"] = roster(service, 3)["players"][3:]
    held = {p for team in service.replies[f"{LEAGUE}/rosters"] for p in team["players"]}
    claims = ask(league_app, "week waivers", TEAM_2).data["claims"]
    assert claims and claims == sorted(claims, key=lambda claim: -claim["points"])
    for claim in claims:
        assert claim["add"]["id"] not in held and claim["drop"]["id"] in own
        assert 0 <= claim["bid"] <= 2


@pytest.mark.parametrize(
    ("feed", "note"), [("projections", "recent scoring"), ("games.parquet", "no NFL schedule")]
)
def test_a_feed_that_is_down_is_worked_around_and_named(app, service, feed, note):
    service.faults[feed] = 404
    ask(app, "admin connect", league=LEAGUE_ID)
    for command in ("league odds", *ADVICE):
        assert note in text_of(ask(app, command, TEAM_2))
    assert 70 < ask(app, "week matchup", TEAM_2).data["points"] < 160


def test_before_the_draft_everyone_is_level(league_app, service):
    service.replies[LEAGUE]["status"] = "pre_draft"
    assert {team["playoffs"] for team in ask(league_app, "league odds").data["teams"]} == {0.5}
    assert all("draft" in ask(league_app, command, TEAM_2).headline for command in ADVICE)


def test_after_the_season_the_champion_is_certain(app, service):
    finished = service.replies[LEAGUE]["previous_league_id"]
    ask(app, "admin connect", league=finished)
    champion = service.replies[f"v1/league/{finished}/winners_bracket"][-1]["w"]
    reply = ask(app, "league odds")
    assert {t["id"]: t["title"] for t in reply.data["teams"] if t["title"]} == {champion: 1}
    assert all("is over" in ask(app, command, TEAM_2).headline for command in ADVICE)


def test_during_the_playoffs_the_title_is_at_stake(app, service):
    alive = connect_at_the_semifinals(app, service)
    assert {team["id"] for team in ask(app, "league odds").data["teams"] if team["title"]} == alive
    playing, idle = (replace(ANN, team=str(min(ids))) for ids in (alive, {*range(1, 13)} - alive))
    game = ask(app, "week matchup", playing).data
    assert (game["stake"], game["odds_if_loss"]) == ("title", 0)
    games = ask(app, "league scores").data["games"]
    assert {team["id"] for each in games for team in each["teams"]} == alive
    assert "no game in week 16" in ask(app, "week matchup", idle).headline
    assert ask(app, "week lineup", idle).data["win_probability"] is None


def test_advice_needs_a_team(demo_app):
    with pytest.raises(InputError, match="which team is yours"):
        ask(demo_app, "week lineup", ANN)


@needs_recordings
def test_a_rewound_season_knows_nothing_later(recorded):
    league = recorded["redraft-standard"]
    past = before_week(take_snapshot(league.app, league.entry), league.league.current, 6)
    # However late a week is asked for.
    then, nfl = past.league.current, read_nfl(past.nfl, league.league.current)
    assert max(nfl.stats) == 5 and all(week <= 6 for week in nfl.projections)
    assert not any(player.injury for player in nfl.players.values())
    assert not any(e.points or e.starters for e in then.team_weeks if e.week >= 6)
    assert {team.wins + team.losses + team.ties for team in then.teams} == {5} and not then.bracket


@needs_recordings
@pytest.mark.parametrize("name", ["dynasty-idp-reversal", "auction-predraft", "dynasty-half-ppr"])
def test_unusual_recorded_leagues_get_answers(recorded, name):
    league = recorded[name]
    caller = Caller(LOCAL_SERVER, "", "", league=league.league.current.id, team="1")
    replies = [ask(league.app, command, caller) for command in ("league odds", *ADVICE)]
    json.dumps([reply.data for reply in replies], allow_nan=False)
    assert sum(team["title"] for team in replies[0].data["teams"]) == pytest.approx(1, abs=0.002)
