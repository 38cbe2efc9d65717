"""What the running bot does for its host: a sign of life, and a daily backup."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import discord

from bot.app import App
from storage.store.backups import back_up_daily

_BEAT_SECONDS = 20


async def keep_up(app: App, client: discord.Client) -> None:
    path = app.settings.store_path
    while True:
        # The image's health check reads this file's age.
        if client.ws and client.ws.open:
            with suppress(OSError):
                path.with_name("alive").touch()
        if app.jobs.is_due("backup", app.now(), timedelta(hours=1)):
            app.jobs.start("sync", "backup", lambda _: back_up_daily(path, app.now()))
        await asyncio.sleep(_BEAT_SECONDS)
