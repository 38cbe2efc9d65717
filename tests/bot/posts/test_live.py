"""/league scores, the matchup late in the week, and the live post."""

from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.season.scores import team_score
from bot.app import App
from bot.background.live_scores import EDIT_EVERY, LiveScores
from bot.commands.context import Context
from bot.replies.needs import needs_words
from storage.store import outbox
from testbed.asking import ADMIN, ANN, ask, press, text_of
from testbed.generated import LEAGUE, LEAGUE_ID, Clock
from testbed.generated_espn import ADDRESS, GeneratedEspn
from testbed.loopback import Loopback
from tests.support.posting import Bot
from tests.support.seasons import MONDAY, playoffs, schedule, season, state_of, with_points

SUNDAY = "2026-11-15 18:30"


def sides_of(reply):
    return {team["id"]: team for game in reply.data["games"] for team in game["teams"]}


@pytest.mark.parametrize(
    ("late", "words"),
    [
        (["TE1"], "You need 14.3 from TE1."),
        (["TE1", "TE2"], "You need TE1 to outscore TE2 by 14.3."),
        (["TE2"], "Team 2 leads, with only TE2 left to play."),
        ([], "No starter is left to play."),
    ],
)
def test_what_is_needed_on_monday(late, words):
    teams = [{"players": ("QB1", "TE1")}, {"players": ("QB2", "TE2")}]
    league = season(teams, playoffs(0, 6), ("QB", "TE"), weeks=schedule(1, (1, 2)))
    league = with_points(league, 1, ("QB1", "TE1"), QB1=10.1)
    league = with_points(league, 2, ("QB2", "TE2"), QB2=24.3)
    projections = dict.fromkeys(("QB1", "QB2", "TE1", "TE2"), 10)
    state = state_of(league, projections, now=MONDAY - timedelta(hours=3), late=late)
    assert needs_words(state, *(team_score(state, t) for t in league.teams), you=1) == words


def test_a_slot_that_can_still_be_filled_is_named():
    teams = [{"players": ("QB1",)}, {"players": ("QB2", "TE2")}]
    league = season(teams, playoffs(0, 6), ("QB", "TE"), weeks=schedule(1, (1, 2)))
    league = with_points(league, 1, ("QB1", None), QB1=10)
    league = with_points(league, 2, ("QB2", "TE2"), QB2=12)
    projections = dict.fromkeys(("QB1", "QB2", "TE2", "TE3"), 10)
    state = state_of(league, projections, now=MONDAY - timedelta(hours=3), late=["TE3"])
    words = needs_words(state, *(team_score(state, team) for team in league.teams))
    assert words == "No starter is left to play. Team 1 can still fill a slot."


def test_scores_agree_with_the_matchup(bot):
    assert "has not kicked off" in ask(bot.app, "league scores").headline
    bot.play(10)
    bot.at("2026-11-16 15:00")
    sides, team = sides_of(ask(bot.app, "league scores")), bot.pairs(10)[0][1]["roster_id"]
    matchup = ask(bot.app, "week matchup", replace(ANN, team=str(team)))
    assert len(sides) == 12 and sides[team]["points"] == 147
    assert sides[team]["win_probability"] == matchup.data["win_probability"]
    assert matchup.headline.startswith("No starter is left to play.")
    assert len(matchup.tables) == 2 and "147.00 to 150.00" in text_of(matchup)


def test_before_the_draft_there_is_nothing_to_post(bot, service):
    service.replies[LEAGUE]["status"] = "pre_draft"
    assert "until the 2026 draft" in ask(bot.app, "league scores").headline
    bot.only("live")
    assert bot.at(SUNDAY) == []


def test_a_finished_season_shows_its_final(app, service):
    finished = service.replies[LEAGUE]["previous_league_id"]
    ask(app, "admin connect", league=finished)
    reply, final = (
        ask(app, "league scores"),
        service.replies[f"v1/league/{finished}/winners_bracket"][-1],
    )
    assert "season is over" in reply.headline and "won the title" in reply.headline
    assert sides_of(reply)[final["w"]]["win_probability"] == 1


def test_it_is_off_until_it_is_asked_for_by_name(app, service):
    connected = ask(app, "admin connect", league=LEAGUE_ID)
    assert not ask(app, "admin schedule", switch="on").data["schedule"]["live"]["enabled"]
    press(app, next(action for action in connected.actions if action.button == "setup-live"))
    assert ask(app, "admin schedule").data["schedule"]["live"]["enabled"]


def test_a_deleted_message_is_let_go_until_next_week(bot):
    bot.only("live")
    assert bot.at("2026-11-11 12:00") == []
    assert len(bot.at(SUNDAY)) == 1
    bot.deleted.add(bot.arrived[0][0].id)
    for moment in ("2026-11-15 19:00", "2026-11-15 20:00"):
        assert (len(bot.at(moment)), len(bot.edits)) == (1, 1)
    bot.finish(10)
    ask(bot.app, "admin sync")
    assert bot.at("2026-11-22 18:30")[1].startswith("Week 11")


def test_a_closed_channel_only_holds_up_the_edits(bot):
    bot.only("live")
    bot.at(SUNDAY)
    bot.obstacle = "I may not see it."
    bot.at("2026-11-15 19:00")
    bot.obstacle = None
    assert (len(bot.at("2026-11-15 20:00")), len(bot.edits)) == (1, 1)


def test_a_league_is_fetched_only_during_games_and_cheaply(bot, server):
    bot.only("live")
    bot.at(SUNDAY)
    live = LiveScores(bot.app, bot)

    def requests_after(wait):
        bot.clock.now += wait
        server.requests.clear()
        if posts := live.next_due():
            live.update(Context(bot.app, ADMIN).snapshot, posts)
        return sum(request.startswith(("v1/league", "v1/draft")) for request in server.requests)

    # At one league a turn, twenty turns a minute make a third of what Sleeper allows.
    assert 0 < requests_after(EDIT_EVERY) <= 16
    assert requests_after(EDIT_EVERY / 2) == 0
    assert requests_after(timedelta(hours=20)) == 0
    assert requests_after(timedelta(weeks=3)) == 0 and not outbox.posts_still_edited(bot.app.store)


def test_on_espn(tmp_path):
    clock, service = Clock(), GeneratedEspn(seasons=1)
    with Loopback(service) as server, App(server.settings(tmp_path), clock=clock) as app:
        ask(app, "admin connect", league=ADDRESS)
        bot = Bot(app, clock, service)
        bot.only("live")
        bot.at(SUNDAY)
        games = service.seasons[2026]["mMatchupScore"]["schedule"]
        game = next(game for game in games if game["matchupPeriodId"] == 10)
        game["home"]["totalPointsLive"] = 41.5
        assert len(bot.at("2026-11-15 19:00")) == 1
        assert sides_of(bot.edits[-1])[game["home"]["teamId"]]["points"] == 41.5
