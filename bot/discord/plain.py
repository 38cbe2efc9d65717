"""Discord's objects as the plain values that handlers take."""

from typing import Any

import discord

from analytics.errors import InputError
from bot.commands import dispatch
from bot.commands.context import Caller, Channel, Member, Role
from bot.discord.permissions import as_channel
from bot.replies.reply import File


def caller_of(interaction: discord.Interaction) -> Caller:
    """Describe who is asking, and where. Raises InputError outside a server."""
    if interaction.guild_id is None:
        raise InputError("I only work in a server. Ask me in your league's channel.")
    held, user = interaction.permissions, interaction.user
    roles = user.roles if isinstance(user, discord.Member) else []
    return Caller(
        str(interaction.guild_id),
        str(user.id),
        user.display_name,
        is_admin=held.manage_guild or held.administrator,
        channel=as_channel(interaction.channel),
        roles=frozenset(str(role.id) for role in roles if role),
        find_channel=lambda channel: _find_channel(interaction, channel),
    )


async def plain_value(value: object) -> object:
    """Convert an option's value from Discord's type to ours, downloading an attachment."""
    if isinstance(value, discord.Attachment):
        dispatch.check_file_size(value.filename, value.size)
        return File(value.filename, await value.read())
    if isinstance(value, discord.Member | discord.User):
        return Member(str(value.id), value.display_name)
    if isinstance(value, discord.Role):
        return Role(str(value.id), value.name)
    return as_channel(value) or value


def chosen_in(interaction: discord.Interaction) -> list[object]:
    """Return what was picked from a menu, or an empty list for a button."""
    data: dict[str, Any] = dict(interaction.data or {})
    values: list[object] = data.get("values", [])[:1]
    if data.get("component_type") != discord.ComponentType.channel_select.value:
        return values
    if channel := _find_channel(interaction, str(values[0])):
        return [channel]
    raise InputError("I can't see that channel. Choose another, or let me view it.")


def _find_channel(interaction: discord.Interaction, channel: str) -> Channel | None:
    return as_channel(interaction.guild and interaction.guild.get_channel(int(channel)))
