"""What a front end knows about a channel that posts might go to."""

from dataclasses import dataclass

from bot.commands.context import Channel
from storage.errors import UnavailableError

# An invisible separator. It tells a mention of ours from a name that only looks like one.
MENTION_MARK = "\u2063"


class ClosedError(UnavailableError):
    """A channel or an inbox that stays closed to the bot until somebody opens it."""


@dataclass(frozen=True)
class ClosedChannel(Channel):
    """One where the bot can answer a command, but could not post by itself."""

    # The cause and the fix.
    obstacle: str


def channel_words(channel: str, name: str | None) -> str:
    return f"channel {channel}" if name in (None, channel) else f"#{name}"


def channel_mention(channel: str) -> str:
    """Name a channel by its id, which Discord shows to each reader as far as they may see it."""
    return f"{MENTION_MARK}<#{channel}>"
