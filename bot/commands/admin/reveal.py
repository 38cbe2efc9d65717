"""Showing declared keepers sooner than their teams were told: asking first, and telling all."""

from datetime import timedelta

from bot.commands.context import Context
from bot.posts import planning
from bot.posts.kinds import KEEPER_DEADLINE
from bot.posts.news import News
from bot.posts.queueing import enqueue
from bot.replies.keeper_words import deadline_words
from bot.replies.reply import Reply
from bot.snapshot.keepers import coming_deadline, has_secret_keepers
from storage.store.keepers import Deadline

# A first deadline that is any nearer takes teams by surprise.
_FAIR_NOTICE = timedelta(days=1)


def reveals_early(context: Context, new: Deadline | None) -> bool:
    """Tell whether that deadline would show secret keepers sooner than their teams expect."""
    if new is None or not has_secret_keepers(context.snapshot):
        return False
    old = coming_deadline(context.snapshot)
    return new.at < (old.at if old else context.now + _FAIR_NOTICE)


def consequence(context: Context, new: Deadline) -> str:
    """Say when a deadline makes the keepers final and public."""
    if new.at <= context.now:
        return "Every team's keepers are then final, and shown to all at once."
    return f"Every team's keepers are then final, and shown to all, on {deadline_words(new)}."


def tell_league(context: Context, new: Deadline) -> str:
    """Post that the deadline has come forward, and return what the admin should know of that."""
    if new.at <= context.now:
        news = "closed keepers early. They are final, and /keepers list shows them all."
    else:
        news = f"brought the keeper deadline forward. All keepers show on {deadline_words(new)}."
    channel = planning.schedules(context.snapshot)[KEEPER_DEADLINE.name].channel
    if channel is None and context.caller.channel:
        channel = context.caller.channel.id
    if channel is None:
        return "The league has no channel for posts, so tell the managers yourself."
    topic = f"the keeper deadline, moved at {context.now.isoformat()} to {new.at.isoformat()}"
    reply = Reply(f"{context.caller.name} {news}")
    enqueue(
        context.store, context.snapshot, KEEPER_DEADLINE, News(topic), reply, channel, by_hand=True
    )
    return "I am telling the league."
