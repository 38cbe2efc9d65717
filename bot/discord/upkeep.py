"""What the running bot does for its host: a sign of life, and a daily backup."""

import logging
from contextlib import suppress
from datetime import timedelta

import discord

from bot.app import App
from storage.errors import UnavailableError
from storage.store.backups import back_up_daily

_BEAT_SECONDS = 20


log = logging.getLogger(__name__)


def keep_up(app: App, client: discord.Client) -> None:
    """On a thread of its own, until the bot stops."""
    path = app.settings.store_path
    while not app.jobs.stopping.is_set():
        # The image's health check reads this file's age.
        if client.ws and client.ws.open:
            with suppress(OSError):
                path.with_name("alive").touch()
        if app.jobs.is_due("backup", app.now(), timedelta(hours=1)):
            try:
                back_up_daily(path, app.now())
            except UnavailableError as error:
                log.warning("%s", error)
        app.jobs.stopping.wait(_BEAT_SECONDS)
