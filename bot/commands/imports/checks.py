"""What two commands check first in a league from files, as their declarations ask."""

from analytics.errors import InputError
from analytics.picks.assets import parse_pick
from analytics.picks.spelling import split_assets
from bot.commands.context import Context
from bot.commands.needs import has_rosters, no_rosters
from bot.jobs.imports import catch_up


def check_trade(context: Context, give: str, get: str, **_: object) -> None:
    """Bring a league with rosters up to date, and in one without, refuse all but picks."""
    league = context.league
    if has_rosters(league.current):
        context.entry = catch_up(context.app, context.entry, league.current, context.progress)
        return
    for item in (*split_assets(give), *split_assets(get)):
        if parse_pick(item, league) is None:
            raise InputError(
                f'"{item[:40]}" is no pick, such as 45, 4.09 or 4th, and players need rosters.'
                f" {no_rosters(context)}"
            )


def grade_draft(context: Context) -> None:
    """Refuse to grade a draft whose file did not say who made the picks."""
    season = context.league.current
    if not any(pick.team for draft in season.drafts for pick in draft.picks):
        raise InputError(
            f"{context.entry.name} comes from files, and I don't know who made each pick of"
            f" {season.year}. That takes a draft file with a team column."
        )
