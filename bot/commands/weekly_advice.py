"""What every command that advises on the week checks first."""

from collections.abc import Callable

from analytics.season.state import awaits_draft
from bot.commands.context import Context
from bot.replies.reply import Reply
from bot.snapshot.season import league_state


def weekly_advice(advise: Callable[..., Reply]) -> Callable[..., Reply]:
    """Make a handler that advises the caller's team on fresh data, if there is a week to play.

    `advise` takes the context, the season's state, the team, and then the command's options.
    """

    def handler(context: Context, **options: object) -> Reply:
        context.refresh()
        season, team = context.league.current, context.my_team()
        if awaits_draft(season):
            return Reply(
                f"There is no week to advise on until the {season.year} draft is done.",
                facts=[f"For the draft itself, try {context.spell('draft suggest')}."],
            )
        if team.eliminated is not None:
            return Reply(
                f"{team.name} was chopped in week {team.eliminated}, so I have no advice for it.",
                facts=[f"Follow the teams that are left with {context.spell('league odds')}."],
            )
        state = league_state(context.snapshot)
        if not state.weeks:
            ending = [f"See how it ended with {context.spell('league odds')}."]
            return Reply(
                f"The {season.year} season is over, so there is no week to advise on.",
                facts=[] if context.entry.platform == "files" else ending,
            )
        return advise(context, state, team, **options)

    return handler
