"""A post that is on its way when the bot stops."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.app import App
from bot.discord import courier
from bot.discord.serve import FrontOfficeBot
from storage.store import outbox
from testbed.discord_launcher import point_at
from testbed.loopback_discord import ADMIN, TOKEN, until


@asynccontextmanager
async def running(app, loopback):
    async with FrontOfficeBot(app) as bot:
        await bot.login(TOKEN)
        connection = asyncio.create_task(bot.connect())
        await until(lambda: bot.guilds and loopback.intents)
        yield bot
    await connection


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_stuck_post_holds_up_no_stop_and_goes_out_once(
    server, clock, tmp_path, lab, loopback, monkeypatch, arrives
):
    point_at(loopback.url, monkeypatch.setattr)
    monkeypatch.setattr(courier, "_GRACE_SECONDS", 0.05)
    loopback.confirming.clear()
    with App(server.settings(tmp_path), clock=clock) as app:
        async with running(app, loopback) as bot:
            await loopback.ask(ADMIN, "admin connect", league="demo", seconds=120)
            await loopback.ask(ADMIN, "admin post", post="new-season", send=True)
            await until(lambda: loopback.posts)
            # The courier's own patience is a minute.
            await asyncio.wait_for(bot.close(), 30)
        (post,) = outbox.unsent_posts(app.store)
        assert post.attempted_at and not post.problem

    if not arrives:
        loopback.posts.clear()
    loopback.confirming.set()
    with App(server.settings(tmp_path), clock=clock) as app:
        async with running(app, loopback):
            await until(lambda: not outbox.unsent_posts(app.store))
    assert len(loopback.posts) == 1
