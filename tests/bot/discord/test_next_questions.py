"""The buttons for a next question and for the small print."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Command, Needs
from bot.commands.context import Context
from bot.discord.serve import FrontOfficeBot
from bot.replies.reply import NextQuestion, Reply
from storage.store import button_texts, leagues
from testbed.asking import ADMIN, SERVER, ask
from tests.support.simulated_discord import labels, messages_of, shown

LONG = "a long name, " * 20 + "and the end"


def leads(context):
    return Reply(
        "Next?",
        notes=["The data is old."],
        details=["How it was *worked* out."],
        questions=[
            NextQuestion("Echo", "lab echo", {"words": LONG, "how_many": 7}),
            NextQuestion("Poll", "lab poll"),
            NextQuestion("Boss", "lab boss", {"words": "x"}),
            NextQuestion("Gone", "lab gone"),
        ],
    )


@pytest.fixture
def lab(lab, monkeypatch):
    command = Command("lab leads", "Leads on.", f"{__name__}:leads", needs=Needs.NOTHING)
    monkeypatch.setitem(COMMANDS, command.name, command)
    return lab


async def press(member, message, label):
    result = await member.click(message, label=label)
    return result.followups[0] if result.followups else result.response


async def test_each_runs_under_its_commands_access_and_audience_after_a_restart(sim, app):
    private = (await sim.ann.slash(sim.channel, "lab leads")).response
    await sim.ann.click(private, label="Share")
    assert labels(private) == ["Echo", "Poll", "Boss", "Gone", "Details"]
    (public,) = sim.channel.history(viewer=sim.bob)
    assert "The data is old." in shown(public) and "worked" not in shown(public)
    await sim.env.bot.remove_cog("FrontOffice")
    await sim.env.restart_bot(FrontOfficeBot(app))

    details = await press(sim.bob, public, "Details")
    assert details.ephemeral and r"How it was \*worked\* out." in shown(details)
    echo = await press(sim.bob, public, "Echo")
    assert echo.ephemeral and LONG in echo.content and "how many=7" in echo.content
    assert not (await press(sim.bob, public, "Poll")).ephemeral
    assert "Manage Server" in (await press(sim.bob, public, "Boss")).content
    assert "A long answer" in (await press(sim.admin, public, "Boss")).content
    assert "older version" in (await press(sim.bob, public, "Gone")).content


async def test_help_is_one_message_and_a_disconnected_leagues_buttons_are_forgotten(sim):
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    linked = (await sim.ann.slash(sim.channel, "team link", team="3")).response
    (answer,) = (await sim.ann.click(linked, label="What can I ask?")).followups
    assert answer.ephemeral and "You manage Hail Marys" in answer.content
    assert len(messages_of(await sim.admin.slash(sim.channel, "help"))) == 1
    name = "Demo League (invented)"
    await sim.admin.slash(sim.channel, "admin disconnect", confirm=name)
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    assert "too old" in (await press(sim.ann, linked, "What can I ask?")).content


def test_a_buttons_text_is_its_servers_alone_and_is_kept_while_in_use(app):
    store, now, a_while = app.store, app.now(), button_texts.KEPT_FOR + timedelta(days=1)
    used, unused = (button_texts.keep(store, "1", text, now) for text in ("used", "unused"))
    assert button_texts.find(store, "2", used) is None
    for step in (1, 2):
        assert button_texts.keep(store, "1", "used", now + step * a_while) == used
    assert [button_texts.find(store, "1", key) for key in (used, unused)] == ["used", None]


def test_disconnecting_a_league_leaves_the_buttons_of_the_servers_others(league_app):
    store, now = league_app.store, league_app.now()
    going = Context(league_app, ADMIN).entry
    league = Context(league_app, ADMIN).league
    other = replace(league, seasons=(replace(league.current, id="7", name="Other"),))
    staying = leagues.save_league(store, SERVER, other, now)
    keys = [button_texts.keep(store, SERVER, "same", now, each.id) for each in (going, staying)]
    ask(league_app, "admin disconnect", confirm=going.name)
    assert [button_texts.find(store, SERVER, key) for key in keys] == [None, "same"]
