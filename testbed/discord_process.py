"""The real `frontoffice serve` process, between a loopback Discord and a loopback Sleeper."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from testbed.loopback_discord import TOKEN

_LAUNCHER = Path(__file__).with_name("discord_launcher.py")


@asynccontextmanager
async def frontoffice(
    discord,
    environment,
    *arguments,
    token=TOKEN,
    stdin=asyncio.subprocess.DEVNULL,
    python=sys.executable,
):
    process = await asyncio.create_subprocess_exec(
        *(python, _LAUNCHER, discord.url, *arguments),
        env=os.environ | environment | {"DISCORD_TOKEN": token},
        stdin=stdin,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        # Away from the terminal that runs the tests, where it would otherwise ask for a token.
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def ending(process, seconds=120):
    """Its exit code, and all that it printed."""
    output, _ = await asyncio.wait_for(process.communicate(), seconds)
    return process.returncode, output.decode()
