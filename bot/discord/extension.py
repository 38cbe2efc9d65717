"""For a bot of your own: `await bot.load_extension("bot.discord.extension")`.

It adds its commands to the bot's tree and leaves syncing to the bot, because a sync replaces all
of an application's commands, also those that are yet to be loaded.
"""

import asyncio
from contextlib import ExitStack

from discord.ext import commands

from bot.discord.cog import FrontOffice, open_app
from bot.settings import load_settings

# discord.py runs this module afresh for each load.
_opened = ExitStack()


async def setup(bot: commands.Bot) -> None:
    """Open the store and add Front Office to the bot. `load_extension` calls this."""
    app = await asyncio.to_thread(_opened.enter_context, open_app(load_settings()))
    try:
        await bot.add_cog(FrontOffice(bot, app))
    except Exception:
        _opened.close()
        raise


async def teardown(bot: commands.Bot) -> None:
    """Remove Front Office from the bot and close the store. `unload_extension` calls this."""
    await bot.remove_cog(FrontOffice.__cog_name__)
    await asyncio.to_thread(_opened.close)
