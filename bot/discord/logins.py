"""Discord allows 1,000 logins a day, and resets the token of a bot that uses them up."""

import asyncio
import logging

import discord

# Above this, logins are free. Below it, those left are spread over the rest of Discord's day.
_PLENTY = 800
# Left for discord.py's own reconnections.
_RESERVE = 100

log = logging.getLogger(__name__)


def pause_before_login(remaining: int, seconds_to_reset: float) -> float:
    """Return the seconds to wait so that the logins left last until Discord resets its count."""
    return 0 if remaining >= _PLENTY else seconds_to_reset / max(remaining - _RESERVE, 1)


async def wait_for_login(client: discord.Client) -> None:
    """Wait if the day's logins run low. Discord keeps the count, so a crash loop cannot lose it."""
    try:
        _, _, limit = await client.http.get_bot_gateway()
    except discord.GatewayNotFound:
        return
    if pause := pause_before_login(limit["remaining"], limit["reset_after"] / 1000):
        log.warning(
            "The bot has restarted very often, and has %d logins left today. Waiting %.0f seconds.",
            limit["remaining"],
            pause,
        )
        await asyncio.sleep(pause)
