"""The generated league as a guillotine: no games, and each week's lowest score is out."""

import csv
import io
import zipfile
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, BOB, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from tests.support.posting import Bot


def chop(service, week):
    """Take out the week's lowest survivor as Sleeper does, and return its id."""
    rosters = {roster["roster_id"]: roster for roster in service.replies[f"{LEAGUE}/rosters"]}
    sides = service.replies[f"{LEAGUE}/matchups/{week}"]
    alive = [side for side in sides if "eliminated" not in rosters[side["roster_id"]]["settings"]]
    roster = rosters[min(alive, key=lambda side: side["points"])["roster_id"]]
    roster["settings"]["eliminated"] = week
    roster |= {"players": [], "starters": []}
    return roster["roster_id"]


@pytest.fixture
def gone(service):
    """The ids of the nine teams that have been chopped, in order."""
    league = service.replies[LEAGUE]
    league["previous_league_id"] = None
    league["settings"] |= {"type": 3, "last_chopped_leg": 9, "playoff_week_start": 0}
    for path, reply in service.replies.items():
        for side in reply if path.startswith(f"{LEAGUE}/matchups/") else ():
            side["matchup_id"] = side["roster_id"]
    return [chop(service, week) for week in range(1, 10)]


@pytest.fixture
def alive(gone):
    return [team for team in range(1, 13) if team not in gone]


@pytest.fixture
def bot(app, clock, service, gone):
    ask(app, "admin connect", league=LEAGUE_ID)
    return Bot(app, clock, service)


def as_team(team):
    return replace(ANN, team=str(team))


def name_of(bot, team):
    return Context(bot.app, ADMIN).league.current.team(team).name


def test_only_survivors_have_odds_and_one_of_them_goes(bot, gone, alive):
    reply = ask(bot.app, "league odds")
    teams = {team["id"]: team for team in reply.data["teams"]}
    assert sum(teams[team]["title"] for team in gone) == 0
    assert sum(teams[team]["title"] for team in alive) == pytest.approx(1)
    assert sum(teams[team]["survival"] for team in alive) == pytest.approx(2)
    assert len(reply.tables[0].rows) == 3 and "playoff" not in text_of(reply)

    own = ask(bot.app, "week matchup", as_team(alive[0]))
    assert own.data["survival"] == teams[alive[0]]["survival"]
    assert "no head-to-head games" in text_of(own)
    assert "no head-to-head games" in ask(bot.app, "league scorecard").headline


def test_a_chopped_team_gets_no_advice_and_no_trade(bot, gone, alive):
    for command in ("week lineup", "week waivers", "week matchup", "trade find"):
        assert "was chopped in week 1" in ask(bot.app, command, as_team(gone[0])).headline
    player = bot.service.replies["v1/players/nfl"][bot.roster(alive[0])["starters"][0]]
    wanted = {"give": "$5", "get": f"{player['first_name']} {player['last_name']}"}
    with pytest.raises(InputError, match="was chopped in week 1"):
        ask(bot.app, "trade check", as_team(gone[0]), **wanted)


def test_the_scoreboard_follows_the_survivors_to_the_chop(bot, alive):
    bot.only("live")
    for side in bot.service.replies[f"{LEAGUE}/matchups/10"]:
        side["points"] = 50.0 + 10 * side["roster_id"]
    assert f"{name_of(bot, alive[0])} is in most danger" in bot.at("2026-11-15 21:30")[0]
    teams = ask(bot.app, "league scores").data["teams"]
    assert {team["id"]: team["points"] for team in teams} == {t: 50 + 10 * t for t in alive}
    chop(bot.service, 10)
    bot.make_final(10)
    ask(bot.app, "admin sync")
    bot.at("2026-11-17 12:00")
    assert bot.edits[-1].headline == f"Week 10 is final. Chopped: {name_of(bot, alive[0])}."


def test_lineups_and_waivers_aim_at_survival(bot, alive):
    bot.roster(alive[0])["starters"][0] = "0"
    bot.at("2026-11-10 16:00")
    lineup = ask(bot.app, "week lineup", as_team(alive[0]))
    assert "your chance to survive goes from" in lineup.headline
    assert lineup.data["survival"] > lineup.data["present_survival"] + 0.05

    waivers = ask(bot.app, "week waivers", as_team(alive[0]))
    gains = [round(claim["survival_gain"], 2) for claim in waivers.data["claims"]]
    assert "chance to survive the week" in text_of(waivers)
    assert gains == sorted(gains, reverse=True) and gains[0] > 0.02


def test_posts_and_alerts_follow_the_survivors_to_the_title(bot, gone, alive):
    for manager, team in ((ANN, alive[0]), (BOB, gone[0])):
        ask(bot.app, "team link", manager, team=str(team))
        ask(bot.app, "team alerts", manager, lineup="on")
    bot.schedule(zone="UTC")
    bot.roster(alive[0])["starters"][0] = "0"
    assert "in most danger" in bot.at("2026-11-12 10:00")[-1]
    bot.at("2026-11-15 17:00")
    assert [post.member for post, _ in bot.arrived if post.member] == [ANN.member]

    for week, day in ((10, 17), (11, 24)):
        for side in bot.service.replies[f"{LEAGUE}/matchups/{week}"]:
            side["points"] = 100 + side["roster_id"] if side["roster_id"] in alive else 0
        bot.make_final(week)
        chop(bot.service, week)
        headline = bot.at(f"2026-11-{day} 10:00")[-1]
        assert f"{name_of(bot, alive[week - 10])} ({100 + alive[week - 10]}.00)" in headline
    won = f"{name_of(bot, alive[2])} won the 2026 title"
    assert headline.startswith(won) and ask(bot.app, "league odds").headline == f"{won}."
    assert " of 1 week" in ask(bot.app, "league scorecard").headline


def test_the_standings_and_the_history_know_who_is_left(bot, gone, alive):
    reply = ask(bot.app, "league standings")
    teams = reply.data["teams"]
    assert {team["id"] for team in teams[:3]} == set(alive)
    assert [team["id"] for team in teams[3:]] == gone[::-1] and "3 teams left" in reply.headline
    assert sum(team["power"] for team in teams[:3]) == pytest.approx(1.5, abs=0.01)
    history = ask(bot.app, "league history")
    assert history.data["seasons"][0]["champion"] is None
    top = max(history.data["managers"], key=lambda manager: manager["points_for"])
    assert history.headline == f"No champion yet, but {top['name']} has the most points."


def test_the_recap_and_the_export_name_who_was_chopped(bot, gone):
    recap = ask(bot.app, "week recap", week=4)
    assert f"the guillotine took {name_of(bot, gone[3])}" in recap.headline
    assert len(recap.tables[0].rows) == 9
    with zipfile.ZipFile(io.BytesIO(ask(bot.app, "admin export").files[0].content)) as archive:
        rows = csv.DictReader(io.StringIO(archive.read("matchups.csv").decode("utf-8-sig")))
    chopped = [row["team"] for row in rows if row["result"] == "chopped"]
    assert chopped == [name_of(bot, team) for team in gone]


def test_a_type_that_is_not_known_is_declined(app, service):
    service.replies[LEAGUE]["settings"]["type"] = 7
    with pytest.raises(InputError, match="a format that I don't know"):
        ask(app, "admin connect", league=LEAGUE_ID)
