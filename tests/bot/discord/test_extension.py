import threading

import discord
import pytest
from discord.ext import commands

from tests.support.simulated_discord import simulated

EXTENSION = "bot.discord.extension"


class HostBot(commands.Bot):
    def __init__(self):
        super().__init__("!", intents=discord.Intents.default())

        @self.tree.command(name="help", description="The host's own.")
        async def own_help(interaction: discord.Interaction):
            await interaction.response.send_message("The host's help.")

    async def setup_hook(self):
        await self.load_extension(EXTENSION)
        await self.tree.sync()


@pytest.fixture
def others():
    return set(threading.enumerate())


@pytest.fixture
async def sim(lab, server, tmp_path, monkeypatch):
    monkeypatch.setenv("FRONTOFFICE_HOME", str(tmp_path))
    monkeypatch.setenv("FRONTOFFICE_SLEEPER_URL", server.url)
    monkeypatch.setenv("FRONTOFFICE_NFLVERSE_URL", server.url)
    async with simulated(bot := HostBot()) as running:
        yield running
        await bot.unload_extension(EXTENSION)


async def test_it_lives_beside_the_bots_own_commands(sim):
    assert (await sim.ann.slash(sim.channel, "help")).response.content == "The host's help."
    assert "connect" in (await sim.admin.slash(sim.channel, "fo-help")).response.content
    assert "Heard" in (await sim.ann.slash(sim.channel, "lab echo", words="hi")).response.content
    assert sum(request.method == "PUT" for request in sim.env.http_requests) == 1


async def test_it_unloads_without_a_trace_and_loads_again(others, sim):
    bot = sim.env.bot
    answer = await sim.ann.slash(sim.channel, "lab echo", words="hi")
    await bot.unload_extension(EXTENSION)
    assert [command.name for command in bot.tree.get_commands()] == ["help"]
    assert not bot.cogs and not bot.extra_events["on_interaction"]
    ours = ("command", "autocomplete", "warm-up", "posts", "APScheduler", "network", "sync")
    assert not [t.name for t in set(threading.enumerate()) - others if t.name.startswith(ours)]

    await bot.load_extension(EXTENSION)
    await sim.ann.click(answer.response, label="Share")
    assert "Shared by ann" in sim.channel.history(viewer=sim.bob)[-1].content
