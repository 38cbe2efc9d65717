"""A server with more than one league: seeing, reaching and stopping each."""

from copy import deepcopy
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.commands.catalog import COMMANDS
from bot.commands.context import Channel, Context
from bot.commands.dispatch import complete
from storage.store.leagues import leagues_of
from testbed.asking import ADMIN, ANN, SERVER, ask, press, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from tests.support.posting import Bot

SECOND_ID = "7770000"


def connect_second(app, service, name="Work League"):
    for path in [path for path in service.replies if path.startswith(LEAGUE)]:
        service.replies[path.replace(LEAGUE_ID, SECOND_ID)] = deepcopy(service.replies[path])
    own = {"league_id": SECOND_ID, "name": name, "previous_league_id": None}
    service.replies[f"v1/league/{SECOND_ID}"] |= own
    return ask(app, "admin connect", league=SECOND_ID)


@pytest.fixture
def bot(league_app, clock, service):
    """Test League posts its trades in #general."""
    running = Bot(league_app, clock, service)
    running.only("trades")
    return running


def test_status_lists_every_league(bot, service):
    connected = text_of(connect_second(bot.app, service))

    status = text_of(ask(bot.app, "admin status"))
    assert "Test League posts in #general" in status
    assert "Work League the default no posts" in status
    assert "still posts in #general. To stop that: /admin pause league:Test League" in connected


def test_admin_commands_reach_the_league_that_is_named(bot, service):
    connect_second(bot.app, service)

    assert "Test League" in ask(bot.app, "admin log", league="test league").headline
    assert "Test League" in ask(bot.app, "admin sync", league=LEAGUE_ID).headline
    off = bot.schedule(league="Test League", switch="off")
    assert off.headline == "Every post of Test League is off."
    assert "/admin schedule league:Test League post:" in text_of(off)
    with pytest.raises(InputError, match="Test League or Work League"):
        ask(bot.app, "admin disconnect", league="Third")
    press(bot.app, ask(bot.app, "admin disconnect", league="Test League").actions[0])
    assert [entry.name for entry in leagues_of(bot.app.store, SERVER)] == ["Work League"]


def test_every_admin_command_about_a_league_takes_its_name():
    without = [
        name
        for name, command in COMMANDS.items()
        if name.startswith("admin ") and "league" not in [each.name for each in command.options]
    ]
    assert without == ["admin role"]


def test_leagues_of_one_name_are_told_apart(bot, service):
    connect_second(bot.app, service, "Test League")
    command = COMMANDS["admin schedule"]

    first, second = complete(Context(bot.app, ADMIN), command, command.options[-1], "test")

    assert bot.schedule(league=first).data["schedule"]["trades"]["channel"] == "10"
    assert bot.schedule(league=second).data["schedule"]["trades"]["channel"] is None


def test_a_paused_league_is_left_alone_until_it_is_resumed(bot, server):
    ask(bot.app, "team link", ANN, team="1")
    ask(bot.app, "team alerts", ANN, lineup="on")
    bot.roster(1)["starters"][0] = "0"
    ask(bot.app, "admin pause")
    bot.trade("2026-11-15 15:00")
    server.requests.clear()

    bot.at("2026-11-15 17:00")
    assert (bot.arrived, server.requests) == ([], [])
    assert "paused" in ask(bot.app, "admin status").headline

    ask(bot.app, "admin pause", resume=True)
    assert len(bot.at("2026-11-15 17:01")) == len(bot.sent_to(f"@{ANN.member}")) == 1


@pytest.mark.parametrize("here", [False, True])
def test_a_real_league_silences_the_demo(demo_app, clock, service, here):
    bot = Bot(demo_app, clock, service)
    bot.only("weekly", day="Tuesday", time="16:00")
    elsewhere = replace(ADMIN, channel=Channel("11", "real"))
    ask(demo_app, "admin connect", elsewhere, league=LEAGUE_ID, here=here)

    assert bot.at("2026-11-10 16:01") == []
    assert "posts nothing" in bot.schedule(league="demo").headline

    ask(demo_app, "admin disconnect", elsewhere, confirm="Test League")
    assert len(bot.at("2026-11-10 16:02")) == 1


def test_a_warning_about_another_league_says_how_to_reach_it(bot, service):
    connect_second(bot.app, service)
    bot.obstacle = "Its channel is gone."
    bot.trade("2026-11-10 16:00")
    bot.at("2026-11-10 17:00")
    (warning,) = bot.sent_to(f"@{ADMIN.member}")
    assert "/admin schedule league:Test League" in text_of(warning)
