"""What a league from files can answer, and what it says where it cannot."""

from analytics.errors import InputError
from analytics.league.history import League, Season
from bot.commands.catalog.types import Command, Needs
from bot.commands.context import Context


def supplied_by(league: League) -> Needs:
    if league.platform != "files":
        return Needs.PLATFORM
    return Needs.ROSTERS if has_rosters(league.current) else Needs.NFL


def has_rosters(season: Season) -> bool:
    return any(team.players for team in season.teams)


def handler_for(context: Context, command: Command) -> str:
    """For a league from files, first refuse what it cannot answer and fetch what it needs."""
    entry = context.find_entry() if command.needs >= Needs.LEAGUE else None
    if entry is None or entry.platform != "files":
        return command.handler
    if command.needs is Needs.PLATFORM:
        raise InputError(
            f"{entry.name} comes from files, so I don't have its schedule, scores or lineups. That"
            f" takes a league on Sleeper or ESPN. {context.spell('help')} lists what works here."
        )
    if command.needs > supplied_by(context.league):
        raise InputError(no_rosters(context))
    if command.needs >= Needs.NFL:
        from bot.jobs.imports import catch_up

        context.entry = catch_up(context.app, entry, context.league.current, context.progress)
    return command.files_handler or command.handler


def no_rosters(context: Context) -> str:
    season = context.league.current
    who = "Import" if context.caller.is_admin else "Ask the commissioner to import"
    return (
        f"{season.name} comes from files, and I have no rosters for {season.year}. {who} a"
        f" table of team, player and position with {context.spell('admin import')}."
    )
