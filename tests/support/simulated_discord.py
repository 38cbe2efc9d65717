"""A server in simcord, with a commissioner and two members."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import discord
import simcord
from simcord.backend.models import Overwrite

from bot.discord.warming import import_handlers


@asynccontextmanager
async def simulated(bot):
    """simcord must end in the task that started it, which a fixture's two halves are not."""
    # simcord gives a bot five seconds to start, and on a busy machine these imports take longer.
    import_handlers()
    started, finished = asyncio.Future(), asyncio.Event()

    async def hold():
        async with simcord.run(bot, settle_timeout=60) as env:
            started.set_result(env)
            await finished.wait()
            await env.bot.remove_cog("FrontOffice")

    holder = asyncio.create_task(hold())
    first, _ = await asyncio.wait([started, holder], return_when=asyncio.FIRST_COMPLETED)
    try:
        yield _league_server(first.pop().result())
    finally:
        finished.set()
        await holder


async def deny(sim, channel, member_id, **permissions):
    denied = discord.Permissions(**permissions).value
    sim.env.backend.set_overwrite(channel.id, Overwrite(member_id, 1, 0, denied))
    await sim.env.settle()


def _league_server(env):
    guild = env.create_guild()
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return SimpleNamespace(
        env=env,
        guild=guild,
        channel=guild.create_text_channel("general"),
        admin=guild.add_member(env.create_user("commish"), roles=[managers]),
        ann=guild.add_member(env.create_user("ann")),
        bob=guild.add_member(env.create_user("bob")),
    )


def messages_of(result):
    return [*filter(None, [result.response]), *result.followups]


def shown(*messages):
    return "\n".join(
        text
        for message in messages
        for text in (message.content, *(text for e in message.embeds for text in _card(e)))
        if text
    )


def _card(embed):
    fields = (f"{field.name}: {field.value}" for field in embed.fields)
    return [embed.author.name, embed.description, *fields, embed.footer.text]


def labels(message):
    return [button["label"] for row in message.components for button in row["components"]]
