"""What a front end knows about a channel that posts might go to."""

from storage.errors import UnavailableError

# An invisible separator. It tells a mention of ours from a name that only looks like one.
MENTION_MARK = "\u2063"


class ClosedError(UnavailableError):
    """A channel or an inbox that stays closed to the bot until somebody opens it."""


def channel_words(channel: str, name: str | None) -> str:
    """Name a channel for an admin: by its name if that is known, and else by its id."""
    return f"channel {channel}" if name in (None, channel) else f"#{name}"


def channel_mention(channel: str) -> str:
    """Name a channel by its id, which Discord shows to each reader as far as they may see it."""
    return f"{MENTION_MARK}<#{channel}>"
