"""What the running bot does for its host: a sign of life, a daily backup, and tidying up."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import discord

from bot.app import App
from storage.errors import UnavailableError
from storage.store.backups import back_up_daily

_BEAT_SECONDS = 20

log = logging.getLogger(__name__)


@contextmanager
def own_scratch(folder: Path) -> Iterator[None]:
    """Empty a folder and keep temporary files there, so that a start clears what a kill left."""
    shutil.rmtree(folder, ignore_errors=True)
    usual = tempfile.tempdir
    # On a full disk the bot still starts.
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
        tempfile.tempdir = str(folder.absolute())
    try:
        yield
    finally:
        tempfile.tempdir = usual


def keep_up(app: App, client: discord.Client) -> None:
    """Touch the health check's file and make the daily backup, until the bot stops."""
    path = app.settings.store_path
    while not app.jobs.stopping.is_set():
        # The image's health check reads this file's age.
        if client.ws and client.ws.open:
            with suppress(OSError):
                path.with_name("alive").touch()
        if app.jobs.is_due("backup", app.now(), timedelta(hours=1)):
            try:
                back_up_daily(path, app.now())
            except (UnavailableError, OSError) as error:
                log.warning("%s", error)
        app.jobs.stopping.wait(_BEAT_SECONDS)
