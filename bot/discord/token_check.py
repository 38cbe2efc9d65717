"""Asks Discord whether it takes the token, without using one of the day's logins."""

import asyncio

import aiohttp
import discord

from bot.discord import tokens
from bot.settings import Settings
from storage.errors import UnavailableError
from storage.sources.certificates import certificate_failure, system_trust_connector

_PATIENCE_SECONDS = 15


def check_token(settings: Settings) -> str:
    """Say that Discord accepts the bot's token, or raise UnavailableError with the reason."""
    given = settings.discord_token
    token = tokens.tidy(given.get_secret_value()) if given else tokens.kept_token(settings)
    if not token:
        raise UnavailableError("There is none. Run frontoffice serve to be walked through it.")
    if not (tokens.could_be_token(token) and asyncio.run(_is_accepted(token))):
        raise UnavailableError(f"Discord refused it. Get a new one at {tokens.PORTAL}.")
    return "Discord accepts it."


async def _is_accepted(token: str) -> bool:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents.none(), connector=system_trust_connector())
    try:
        async with client:
            await asyncio.wait_for(client.login(token), _PATIENCE_SECONDS)
    except discord.LoginFailure:
        return False
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        unreachable = UnavailableError("Discord cannot be reached. Check the connection.")
        raise certificate_failure("Discord", error) or unreachable from error
    return True
