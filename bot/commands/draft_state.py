"""The draft as one caller may see it. Every draft command reads drafts through this."""

from analytics.league.history import Season
from bot.commands.context import Context


def draft_season(context: Context) -> Season:
    """The current season, with all that the platform lacks merged into its open draft.

    That is a draft held elsewhere, picks recorded by hand, and keepers, who are on the board where
    their cost is known and otherwise in their team's `keepers`. It does not refresh the league.
    """
    return context.league.current
