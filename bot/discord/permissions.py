"""What the bot needs in a server, and what to say when it is missing."""

import discord

from analytics.words import listing
from bot.commands.context import Channel, ClosedChannel
from bot.posts.channels import channel_mention

# Commands need none of these; posts do. The history shows whether an interrupted post arrived.
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_ELSEWHERE = "choose another channel with /admin schedule"
# What Discord sends as the name of a channel that the bot cannot view.
_HIDDEN = "___hidden___"


def invite_link(application_id: int) -> str:
    """Return the address that adds the bot to a server with the permissions that posts need."""
    permissions = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def asker_may_send(interaction: discord.Interaction) -> bool:
    """Tell whether the member who asked may send messages in that channel or thread."""
    held, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    return held.send_messages_in_threads if in_thread else held.send_messages


def obstacle(place: discord.abc.GuildChannel) -> str | None:
    """Say why the bot cannot post in a channel and how to mend it, or return None if it can."""
    name = channel_mention(str(place.id)) if place.name == _HIDDEN else f"#{place.name}"
    if not isinstance(place, discord.TextChannel):
        return f"I post only in text channels, and {name} is not one. Please {_ELSEWHERE}."
    if place.guild.me is None:
        return "I am not a member of this server. Add me with the invite link that the host has."
    held = place.permissions_for(place.guild.me)
    missing = [words for flag, words in _NAMES.items() if not getattr(held, flag)]
    if not missing:
        return None
    return (
        f"I can't post in {name}. In its permissions, allow me {listing(missing)}; or {_ELSEWHERE}."
    )


def as_channel(place: object) -> Channel | None:
    """Convert a server's channel, or a thread's parent, to a Channel. Anything else is None."""
    if isinstance(place, discord.Thread):
        place = place.parent
    if not isinstance(place, discord.abc.GuildChannel):
        return None
    if reason := obstacle(place):
        return ClosedChannel(str(place.id), place.name, reason)
    return Channel(str(place.id), place.name)
