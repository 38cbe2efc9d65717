import pytest

from bot.background import scheduler
from bot.discord.serve import FrontOfficeBot
from testbed.loopback_discord import LoopbackDiscord
from tests.support import discord_commands
from tests.support.simulated_discord import simulated


@pytest.fixture
def lab(monkeypatch):
    discord_commands.declare(monkeypatch)
    # Syncs and posts have tests of their own.
    monkeypatch.setattr(scheduler, "sync_due", lambda app: None)
    yield discord_commands
    discord_commands.release.set()


@pytest.fixture
async def sim(app, lab):
    async with simulated(FrontOfficeBot(app)) as server:
        yield server


@pytest.fixture
async def loopback():
    async with LoopbackDiscord() as running:
        yield running
