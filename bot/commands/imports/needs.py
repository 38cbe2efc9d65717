"""What each command needs that a league from files may lack."""

from typing import Any

from analytics.errors import InputError
from analytics.league.history import Season
from bot.commands.catalog.types import Command
from bot.commands.context import Context
from bot.reply import Reply

# Files hold no schedule, scores, lineups or trades.
_NEED_A_PLATFORM = {
    "league odds": "its schedule and scores",
    "league scorecard": "its weekly scores",
    "week matchup": "its schedule and scores",
    "week recap": "its weekly scores",
    "team alerts": "its managers' lineups",
    "admin post": "its schedule and scores",
    "admin schedule": "its schedule and scores",
}
_NEED_ROSTERS = ("week", "keepers", "trade find", "trade review")
_NEED_THE_NFL = ("draft", "trade check", *_NEED_ROSTERS)
_HANDLERS = {"week lineup": "bot.commands.imports.lineup:lineup", "admin sync": f"{__name__}:sync"}


def handler_for(context: Context, declared: Command) -> str:
    """For a league from files, first refuse what it cannot answer and fetch what it needs."""
    command, entry = declared.name, context.find_entry() if declared.needs_league else None
    if entry is None or entry.platform != "files":
        return declared.handler
    if lacking := _NEED_A_PLATFORM.get(command):
        raise InputError(
            f"{entry.name} comes from files, so I don't have {lacking}. That takes a league on"
            f" Sleeper or ESPN. {context.spell('picks curve')} and"
            f" {context.spell('trade check')} work here."
        )
    season = context.league.current
    if command.startswith(_NEED_ROSTERS) and not has_rosters(season):
        raise InputError(_no_rosters(context))
    if command == "trade check" and not has_rosters(season):
        return f"{__name__}:check_picks_only"
    if command == "draft grades" and not any(p.team for d in season.drafts for p in d.picks):
        raise InputError(
            f"{entry.name} comes from files, and I don't know who made each pick of {season.year}."
            " That takes a draft file with a team column."
        )
    if command.startswith(_NEED_THE_NFL):
        from bot.jobs.imports import catch_up

        context.entry = catch_up(context.app, entry, context.progress)
    return _HANDLERS.get(command, declared.handler)


def sync(context: Context) -> Reply:
    from bot.jobs.imports import catch_up, fetch_nfl_for

    fetch_nfl_for(context.app, (context.league.current,), context.progress)
    context.entry = catch_up(context.app, context.entry, context.progress)
    return Reply(
        f"{context.entry.name} comes from files, so I fetched only the NFL's data.",
        facts=[f"New rosters and drafts come in with {context.spell('admin import')}."],
    )


def check_picks_only(context: Context, give: str, get: str, **options: Any) -> Reply:
    from analytics.picks.assets import parse_pick
    from analytics.picks.spelling import split_assets
    from bot.commands.trade.check import check

    for item in (*split_assets(give), *split_assets(get)):
        if parse_pick(item, context.league) is None:
            raise InputError(
                f'"{item[:40]}" is no pick, such as 45, 4.09 or 4th, and players need rosters.'
                f" {_no_rosters(context)}"
            )
    return check(context, give, get, **options)


def has_rosters(season: Season) -> bool:
    return any(team.players for team in season.teams)


def _no_rosters(context: Context) -> str:
    season = context.league.current
    who = "Import" if context.caller.is_admin else "Ask the commissioner to import"
    return (
        f"{season.name} comes from files, and I have no rosters for {season.year}. {who} a"
        f" table of team, player and position with {context.spell('admin import')}."
    )
