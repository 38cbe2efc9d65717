"""All of Front Office as one part of a discord.py bot, be it ours or somebody else's."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands

from bot.app import App
from bot.background.scheduler import Scheduler
from bot.discord.courier import DiscordCourier
from bot.discord.interactions import InteractionHandler
from bot.discord.slash import slash_commands
from bot.discord.upkeep import keep_up
from bot.discord.workers import Workers
from bot.jobs.membership import note_servers
from bot.settings import Settings
from storage.store.database import sole_user

log = logging.getLogger(__name__)


@contextmanager
def open_app(settings: Settings) -> Iterator[App]:
    """Open the App for the store's only bot: two would answer and post everything twice."""
    with sole_user(settings.store_path), App(settings, serving=True) as app:
        yield app


class FrontOffice(commands.Cog):
    """The cog that adds Front Office's slash commands, buttons and posts to a bot."""

    def __init__(
        self, bot: commands.Bot, app: App, when_warm: Callable[[], None] = lambda: None
    ) -> None:
        self._bot = bot
        self._when_warm = when_warm
        self._app = app
        self._workers = Workers(app.askers)
        self._interactions = InteractionHandler(app, self._workers)
        self._courier = DiscordCourier(bot)
        self._scheduler = Scheduler(app, self._courier)
        self._slash_names: list[str] = []
        self._started = False
        self._noting_servers = asyncio.Lock()
        self._upkeep = threading.Thread(target=keep_up, args=(app, bot), daemon=True)

    async def cog_load(self) -> None:
        """Add the slash commands, prefixing any whose name is taken, and start the warm-up."""
        for command in slash_commands(self._interactions):
            if self._bot.tree.get_command(name := command.name):
                command.name = f"fo-{name}"
                log.warning("This bot has its own /%s, so ours is /%s.", name, command.name)
            self._bot.tree.add_command(command)
            self._slash_names.append(command.name)
        self._workers.warm_up(self._app, self._when_warm)
        if self._bot.is_ready():
            await self.on_ready()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Record the bot's servers, and start the scheduler and the upkeep the first time."""
        # First, since the bot may have been removed from a server while it was offline.
        await self.note_servers()
        await self._workers.until_imported()
        # Discord says "ready" again after each new connection.
        if not self._started:
            self._started = True
            self._scheduler.start()
            self._upkeep.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def note_servers(self, _changed: discord.Guild | None = None) -> None:
        """Record which servers the bot is in. One that is down in an outage still counts."""
        async with self._noting_servers:
            joined = {str(guild.id) for guild in self._bot.guilds}
            try:
                await asyncio.to_thread(note_servers, self._app, joined)
            except sqlite3.Error as error:
                log.warning("Could not record which servers I am in: %s", error)

    @commands.Cog.listener()
    async def on_guild_available(self, _guild: discord.Guild) -> None:
        """Discord can announce a new invitation this way. At the start, `on_ready` sees to all."""
        if self._bot.is_ready():
            await self.note_servers()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Handle the interaction if it is a press of one of our buttons."""
        await self._interactions.press(interaction)

    async def cog_unload(self) -> None:
        """Remove the slash commands, cancel running work and stop our threads."""
        self._started = True
        for name in self._slash_names:
            self._bot.tree.remove_command(name)
        await asyncio.gather(self._interactions.close(), self._courier.close())
        await asyncio.to_thread(self._stop_threads)

    def _stop_threads(self) -> None:
        # Jobs first, since the other threads may be waiting for them.
        self._app.jobs.stopping.set()
        self._app.network.close()
        self._scheduler.close()
        self._workers.close()
        if self._upkeep.is_alive():
            self._upkeep.join()
