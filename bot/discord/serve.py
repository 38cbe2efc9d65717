"""`frontoffice serve`: Front Office as a bot of its own."""

import asyncio
import hashlib
import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import click
import discord
from discord.ext import commands

from analytics.errors import InputError
from analytics.words import count
from bot.app import App
from bot.discord import tokens, tuning
from bot.discord.cog import FrontOffice, open_app
from bot.discord.logins import wait_for_login
from bot.discord.permissions import invite_link
from bot.discord.upkeep import own_scratch
from bot.settings import Settings
from storage.errors import UnavailableError
from storage.sources.certificates import certificate_failure, system_trust_connector

log = logging.getLogger(__name__)

_TOKEN_WAS_RESET = 4004
# Docker waits ten seconds before it kills. Two things can take longer, and cannot be cancelled:
# numba compiling for a command that came before the warm-up, and closing a silent gateway.
_STOP_SECONDS = 8
_NEW_TOKEN = f"get a new one at {tokens.PORTAL} (Bot, then Reset Token)"


def serve(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C, asking for a token if it has none."""
    tuning.tune_process()
    if threading.current_thread() is threading.main_thread():
        # Until the event loop takes over. A container's first process would otherwise ignore it.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with open_app(settings) as app, own_scratch(settings.store_path.with_name("scratch")):
        if settings.discord_token:
            if not _run(app, tokens.tidy(settings.discord_token.get_secret_value())):
                raise InputError(f"Discord refused the token in DISCORD_TOKEN: {_NEW_TOKEN}.")
            return
        if kept := tokens.kept_token(settings):
            if _run(app, kept):
                return
            if not tokens.can_ask():
                raise InputError(
                    f"Discord refused the saved token: {_NEW_TOKEN}, and run frontoffice serve"
                    " in a terminal to enter it."
                )
            click.echo("Discord refused the saved token. If the bot still exists, go to step 3.\n")
        elif not tokens.can_ask():
            raise InputError(
                "There is no Discord token: set DISCORD_TOKEN, or run frontoffice serve in a"
                " terminal to be walked through getting one."
            )
        typed = tokens.ask_for_token()
        if not _run(app, typed, on_login=lambda: tokens.keep_token(settings, typed)):
            raise InputError(f"Discord refused that token, so it was not kept: {_NEW_TOKEN}.")


class FrontOfficeBot(commands.Bot):
    """The discord.py bot of `serve`, which holds Front Office and nothing else."""

    def __init__(
        self,
        app: App,
        connector: aiohttp.BaseConnector | None = None,
        when_warm: Callable[[], None] = lambda: None,
    ) -> None:
        # There is no voice, so its missing libraries deserve no warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
        )
        self._app = app
        self._when_warm = when_warm

    async def setup_hook(self) -> None:
        """Add the cog, and tell Discord of the commands if they have changed."""
        await self.add_cog(FrontOffice(self, self._app, self._when_warm))
        await self._sync_if_changed()

    async def on_ready(self) -> None:
        """Log that the bot is online."""
        log.info("Online as %s, in %s.", self.user, count(len(self.guilds), "server"))

    async def _sync_if_changed(self) -> None:
        """Discord limits syncs, and each makes members' apps reload the commands."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, ours]).encode()).hexdigest()
        record = self._app.settings.store_path.with_name("discord-commands")
        if record.exists() and record.read_text() == digest:
            # Another program with the same token may have replaced them since.
            listed = {command.name for command in await self.tree.fetch_commands()}
            if listed == {command["name"] for command in ours}:
                return
        await self.tree.sync()
        # On a full disk the bot still starts, and merely syncs again next time.
        with suppress(OSError):
            record.write_text(digest)
        log.info("Told Discord about the commands.")


def _run(app: App, token: str, on_login: Callable[[], None] = lambda: None) -> bool:
    """False if the token is refused."""
    if not tokens.could_be_token(token):
        return False
    _log_without(token)
    try:
        asyncio.run(_stay_online(app, token, on_login))
    except discord.LoginFailure:
        return False
    except (KeyboardInterrupt, asyncio.CancelledError):
        log.info("Stopped.")
    except (discord.HTTPException, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        if getattr(error, "code", None) == _TOKEN_WAS_RESET:
            return False
        raise UnavailableError(
            f"Discord turned the bot away ({error}). Try again later."
        ) from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise certificate_failure("Discord", error) or UnavailableError(
            "Discord cannot be reached. Check this machine's internet connection, and try again."
        ) from error
    return True


async def _stay_online(app: App, token: str, on_login: Callable[[], None]) -> None:
    # Windows has no SIGTERM; asyncio treats Ctrl-C in this same way everywhere.
    with suppress(NotImplementedError):
        if task := asyncio.current_task():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _stop, task)
    async with FrontOfficeBot(app, system_trust_connector(), tuning.freeze_loaded_objects) as bot:
        await bot.login(token)
        on_login()
        click.echo(f"To add the bot to a server, open:\n  {invite_link(bot.application_id or 0)}")
        click.echo("Then type /admin connect there. Keep this running; Ctrl-C stops it.")
        await wait_for_login(bot)
        try:
            await bot.connect()
        except AttributeError as error:
            if bot.ws:
                raise
            # discord.py tries to resume a connection that it never had.
            raise aiohttp.ClientConnectionError from error


def _stop(task: asyncio.Task[None]) -> None:
    def give_up() -> None:
        # As safe as a kill: the next start finishes whatever was cut off.
        log.warning("Stopped without waiting for work that was stuck.")
        os._exit(0)

    limit = threading.Timer(_STOP_SECONDS, give_up)
    limit.daemon = True
    limit.start()
    task.cancel()


def _log_without(token: str) -> None:
    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return super().format(record).replace(token, "[token]")

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
