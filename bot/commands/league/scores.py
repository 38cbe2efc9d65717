"""/league scores."""

from dataclasses import replace

from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.reply import Reply
from bot.replies.scores import scores_reply


def scores(context: Context) -> Reply:
    """Show every game's score, its win chance now, and who is left to play."""
    context.refresh()
    reply = scores_reply(context.snapshot)
    return replace(reply, notes=reply.notes or [data_age(context.snapshot)])
