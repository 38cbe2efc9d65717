"""/week recap."""

from analytics.errors import InputError
from bot.commands.context import Context
from bot.posts.recap import recap_post
from bot.replies.reply import Reply
from bot.snapshot.view import Snapshot


def recap(context: Context, week: int | None) -> Reply:
    """Recap a final week, by default the latest."""
    context.refresh()
    played = [s for s in context.league.seasons if s.last_scored_week >= s.rules.first_week]
    if not played:
        return Reply("No week is final yet, so there is nothing to recap.")
    season = played[-1]
    first, last = season.rules.first_week, min(season.last_scored_week, season.rules.weeks[-1])
    if week is not None and not first <= week <= last:
        raise InputError(
            f"Week {week} of {season.year} has no final scores. Give one from {first} to {last}."
        )
    week = week or last
    return recap_post(context.snapshot, season, week) or Reply(
        f"I have no games for week {week} of {season.year}."
    )


def prepare(snapshot: Snapshot) -> None:
    """Draw the latest week's picture before anybody asks."""
    season = snapshot.league.current
    if season.current_week is not None and season.last_scored_week >= season.rules.first_week:
        recap_post(snapshot, season, season.last_scored_week)
