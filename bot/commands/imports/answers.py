"""Commands that answer differently in a league from files. Each loads only what it needs."""

from typing import Any

from analytics.errors import InputError
from bot.commands.context import Context
from bot.commands.imports.needs import has_rosters, no_rosters
from bot.jobs.imports import catch_up, fetch_nfl_for
from bot.replies.reply import Reply


def sync(context: Context) -> Reply:
    fetch_nfl_for(context.app, (context.league.current,), context.progress)
    context.entry = catch_up(context.app, context.entry, context.league.current, context.progress)
    return Reply(
        f"{context.entry.name} comes from files, so I fetched only the NFL's data.",
        facts=[f"New rosters and drafts come in with {context.spell('admin import')}."],
    )


def check_trade(context: Context, give: str, get: str, **options: Any) -> Reply:
    from analytics.picks.assets import parse_pick
    from analytics.picks.spelling import split_assets
    from bot.commands.trade.check import check

    if has_rosters(context.league.current):
        context.entry = catch_up(
            context.app, context.entry, context.league.current, context.progress
        )
    else:
        for item in (*split_assets(give), *split_assets(get)):
            if parse_pick(item, context.league) is None:
                raise InputError(
                    f'"{item[:40]}" is no pick, such as 45, 4.09 or 4th, and players need rosters.'
                    f" {no_rosters(context)}"
                )
    return check(context, give, get, **options)


def grade_draft(context: Context) -> Reply:
    from bot.commands.draft.grades import grades

    season = context.league.current
    if not any(pick.team for draft in season.drafts for pick in draft.picks):
        raise InputError(
            f"{context.entry.name} comes from files, and I don't know who made each pick of"
            f" {season.year}. That takes a draft file with a team column."
        )
    return grades(context)
