"""The bot is removed from a server, and invited back."""

import asyncio
from dataclasses import replace

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.background.scheduler import Scheduler
from bot.discord.serve import FrontOfficeBot
from bot.jobs.sync import sync_due
from testbed.asking import ADMIN, SERVER, ask, text_of
from testbed.generated import LEAGUE
from tests.support.posting import Bot
from tests.support.simulated_discord import simulated


@pytest.fixture
def bot(league_app, clock, service, lab, monkeypatch):
    """The league posts its trades, and the test takes the scheduler's turns."""
    monkeypatch.setattr(Scheduler, "start", lambda _: None)
    running = Bot(league_app, clock, service)
    running.only("trades")
    running.trade("2026-11-10 16:00")
    return running


def work(bot, server, moment):
    """Whether the league was fetched in a turn at that moment, and the number of posts so far."""
    server.requests.clear()
    posts = bot.at(moment)
    sync_due(bot.app)
    for _ in range(2):
        # Each waits in the lane behind what was started before it.
        bot.app.jobs.start("sync", object(), lambda _: None).wait()
    return any(path.startswith(LEAGUE) for path in server.requests), len(posts)


async def test_a_kick_stops_syncs_and_posts_until_the_bot_is_back(bot, server):
    async with simulated(FrontOfficeBot(bot.app)) as sim:
        guild = sim.env.backend.get_guild(sim.env.create_guild(id=int(SERVER)).id)
        invited = guild_create_payload(sim.env.backend, guild)
        await sim.env.settle()
        sim.env.backend.emit("GUILD_DELETE", {"id": SERVER})
        await sim.env.settle()
        assert await asyncio.to_thread(work, bot, server, "2026-11-10 17:00") == (False, 0)

        sim.env.backend.emit("GUILD_CREATE", invited)
        await sim.env.settle()
        assert await asyncio.to_thread(work, bot, server, "2026-11-10 17:05") == (True, 1)
    assert "I am back in the server" in text_of(ask(bot.app, "admin log"))


async def test_a_removal_while_offline_is_noticed_at_the_start(bot, server):
    local = replace(ADMIN, server="local")
    ask(bot.app, "admin connect", local, league="demo")
    async with simulated(FrontOfficeBot(bot.app)) as sim:
        await sim.env.settle()
        assert await asyncio.to_thread(work, bot, server, "2026-11-10 17:00") == (False, 0)
    assert "invited back" in ask(bot.app, "admin status").headline
    assert "invited back" not in ask(bot.app, "admin status", local).headline
