"""When the bot cannot do its job it says so first, and the terminal catches up by itself."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.commands.dispatch import run_command
from bot.jobs.sync import sync_league
from storage.errors import UnavailableError
from testbed.asking import ADMIN, ANN, GENERAL, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.generated_espn import ADDRESS, GeneratedEspn
from tests.support.posting import Bot

TERMINAL = replace(ADMIN, in_terminal=True, team="1")


@pytest.fixture
def bot(league_app, clock, service):
    return running(league_app, clock, service)


def running(app, clock, service):
    bot = Bot(app, clock, service)
    bot.schedule(channel=GENERAL)
    bot.schedule(switch="off")
    return bot


def after(bot, **time):
    """The messages that the admin has had, after a background sync and a turn that much later."""
    bot.clock.now += timedelta(**time)
    sync_league(bot.app, Context(bot.app, ADMIN).entry).future.exception()
    bot.at(bot.clock.now.isoformat())
    return [text_of(reply) for reply in bot.sent_to(f"@{ADMIN.member}")]


def status(bot):
    return ask(bot.app, "admin status").headline


def test_a_league_that_is_gone(bot, service):
    service.faults[LEAGUE] = b"null"
    assert after(bot, minutes=30) == []
    after(bot, days=10)
    (told,) = after(bot, days=10)
    assert status(bot) == (
        "Test League needs you: it is gone from Sleeper, where I last saw it 20 days ago."
    )
    assert "gone from Sleeper" in told and "/admin connect" in told
    advice = ask(bot.app, "week lineup", replace(ANN, team="1"))
    assert advice.headline.startswith("This is old, from league data fetched 20 days ago. ")

    service.faults.clear()
    assert len(after(bot, hours=1)) == 1
    assert status(bot) == "Test League is running well."
    service.faults[LEAGUE] = None
    assert len(after(bot, days=1)) == 2


def test_a_renewal_that_is_deleted_and_made_again_is_followed(bot, service):
    ask(bot.app, "team link", ANN, team="1")
    for path in [path for path in service.replies if path.startswith(LEAGUE)]:
        service.replies[path.replace(LEAGUE_ID, "1000000")] = service.replies.pop(path)
    remade = service.replies["v1/league/1000000"]
    service.replies["v1/user/1/leagues/nfl/2026"] = [dict(remade), remade]
    remade["league_id"] = "1000000"
    first, second = service.replies["v1/league/1000000/rosters"][:2]
    first["owner_id"], second["owner_id"] = second["owner_id"], first["owner_id"]
    assert after(bot, days=1) == []
    context = Context(bot.app, ANN)
    assert (context.league.current.id, len(context.league.seasons)) == ("1000000", 5)
    assert (context.my_team().id, status(bot)) == (2, "Test League is running well.")


def test_connecting_last_season_leaves_a_deleted_renewal_behind(bot, service):
    service.faults[LEAGUE] = None
    after(bot, hours=1)
    assert ask(bot.app, "admin connect", league="1000004").data["seasons"][-1] == 2025
    assert status(bot).endswith("is running well.")


def test_a_season_that_was_renewed_and_then_deleted_is_followed(bot, service):
    service.replies["v1/league/1000004"]["previous_league_id"] = None
    other = replace(ADMIN, server="2")
    ask(bot.app, "admin connect", other, league="1000004")
    del service.replies["v1/league/1000004"]
    service.replies["v1/user/1/leagues/nfl/2026"] = [service.replies[LEAGUE]]
    ask(bot.app, "admin sync", other)
    assert [season.year for season in Context(bot.app, other).league.seasons] == [2026]


def test_a_league_that_turns_private(app, server, clock):
    service = server.answer = GeneratedEspn(seasons=1)
    ask(app, "admin connect", league=ADDRESS)
    bot, service.cookie = running(app, clock, service), "another"
    after(bot, hours=3)
    (told,) = after(bot, hours=3)
    assert "is private" in told and "I can no longer read it on ESPN" in status(bot)


def test_an_outage_is_news_only_once_it_is_long(bot, service):
    service.faults[LEAGUE] = 500
    assert (after(bot, hours=3), status(bot)) == ([], "Test League is running well.")
    (told,) = after(bot, hours=12)
    assert "error 500" in told and "I last got it from Sleeper 15 hours ago" in status(bot)


@pytest.mark.parametrize(("part", "name"), [("players/", "injuries"), ("projections",) * 2])
def test_a_feed_that_stops_coming(bot, service, part, name):
    service.faults[part] = 500
    assert after(bot, days=1) == []
    after(bot, days=3)
    (told,) = after(bot, days=1)
    assert status(bot) == f"Test League needs you: I am getting no new {name}." and name in told
    reply = ask(bot.app, "draft board")
    assert reply.headline.startswith(f"This is old, from {name} fetched 5 days ago. ")
    assert "just now" not in text_of(reply)


def test_a_post_that_cannot_be_written(bot, monkeypatch):
    monkeypatch.setattr("bot.posts.writers.write_post", lambda *_: 1 / 0)
    bot.schedule(post="weekly", switch="on")
    after(bot, days=2, hours=1)
    (told,) = after(bot, hours=3)
    assert "I could not write its weekly post" in told
    assert status(bot) == "Test League needs you: I could not write its weekly post."


def test_posts_that_keep_being_refused(bot, monkeypatch):
    def check(server, channel):
        raise UnavailableError("Discord refused it.")

    monkeypatch.setattr(bot, "check", check)
    bot.schedule(post="weekly", switch="on")
    assert after(bot, days=2, hours=1) == []
    after(bot, hours=3)
    (told,) = after(bot, minutes=5)
    assert "Discord refused it." in told and "not getting through" in status(bot)


def test_the_terminal_catches_up_on_the_weeks_that_it_missed(app, service, clock):
    settings = service.replies[LEAGUE]["settings"]
    service.replies[LEAGUE]["previous_league_id"] = None
    settings |= {"last_scored_leg": 0, "leg": 1}
    service.replies["v1/state/nfl"]["week"] = 1
    clock.now -= timedelta(weeks=9)
    ask(app, "admin connect", league=LEAGUE_ID)
    settings |= {"last_scored_leg": 9, "leg": 10}
    service.replies["v1/state/nfl"]["week"] = 10
    clock.now += timedelta(weeks=9)

    steps = []
    context = Context(app, TERMINAL, lambda step, done=None: steps.append(step))
    reply = run_command(context, COMMANDS["draft board"], {})
    assert all(context.nfl.stats(2026, week) for week in range(1, 10))
    assert steps[0] == "Catching up with the league"
    assert "League data fetched just now." in reply.notes


def test_the_terminal_catches_up_on_a_renewal(app, service, clock):
    service.replies["v1/league/1000004"]["previous_league_id"] = None
    ask(app, "admin connect", league="1000004")
    service.replies["v1/user/1/leagues/nfl/2026"] = [service.replies[LEAGUE]]
    clock.now += timedelta(days=30)
    ask(app, "draft board", TERMINAL)
    assert Context(app, TERMINAL).league.current.year == 2026


def test_injuries_that_are_older_than_the_rosters_give_their_own_age(league_app, clock):
    clock.now += timedelta(hours=20)
    notes = ask(league_app, "draft board").notes
    assert "League data fetched just now, injuries 20 hours ago." in notes
