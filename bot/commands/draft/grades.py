"""/draft grades."""

from bot.commands.context import Context
from bot.replies.draft_grades import draft_grades
from bot.replies.reply import Reply
from bot.snapshot.view import Snapshot


def grades(context: Context) -> Reply:
    """Grade every team's draft, as the scheduled post does."""
    context.refresh()
    return draft_grades(context.snapshot)


def prepare(snapshot: Snapshot) -> None:
    """Grade the draft before anybody asks."""
    draft_grades(snapshot)
