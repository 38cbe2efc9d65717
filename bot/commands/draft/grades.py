"""/draft grades."""

from bot.commands.context import Context
from bot.replies.draft_grades import draft_grades
from bot.replies.reply import Reply


def grades(context: Context) -> Reply:
    """Grade every team's draft, as the scheduled post does."""
    context.refresh()
    return draft_grades(context.snapshot)
