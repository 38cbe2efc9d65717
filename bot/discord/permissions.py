"""What the bot needs in a server, and what to say when it is missing."""

import discord

from analytics.words import listing
from bot.commands.context import Channel
from bot.posts.channels import ClosedChannel

Place = discord.abc.GuildChannel | discord.Thread

# Commands need none of these; posts do. The history shows whether an interrupted post arrived.
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def may_send(place: object, permissions: discord.Permissions) -> bool:
    in_thread = isinstance(place, discord.Thread)
    return permissions.send_messages_in_threads if in_thread else permissions.send_messages


def obstacle(place: Place) -> str | None:
    """Why the bot cannot post there, and the fix."""
    elsewhere = "choose another channel with /admin schedule"
    if place.guild.me is None:
        return "I am not a member of this server. Add me with the invite link that the host has."
    try:
        held = place.permissions_for(place.guild.me)
    except discord.ClientException:
        return f"I can't see #{place.name}. Please {elsewhere}."
    unneeded = "send_messages" if isinstance(place, discord.Thread) else "send_messages_in_threads"
    missing = [
        words for name, words in _NAMES.items() if name != unneeded and not getattr(held, name)
    ]
    if not missing:
        return None
    return (
        f"I can't post in #{place.name}. In its permissions, allow me {listing(missing)};"
        f" or {elsewhere}."
    )


def as_channel(place: Place) -> Channel:
    if reason := obstacle(place):
        return ClosedChannel(str(place.id), place.name, reason)
    return Channel(str(place.id), place.name)
