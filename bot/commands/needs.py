"""What a league from files can answer, and what it says where it cannot."""

import pkgutil
from collections.abc import Mapping
from typing import cast

from analytics.errors import InputError
from analytics.league.history import League, Season
from bot.commands.catalog.types import Command, Needs
from bot.commands.context import Context
from bot.jobs.imports import catch_up
from bot.replies.reply import Reply


def supplied_by(league: League) -> Needs:
    """Return the most that a command can need and still get from this league."""
    if league.platform != "files":
        return Needs.PLATFORM
    return Needs.ROSTERS if has_rosters(league.current) else Needs.NFL


def has_rosters(season: Season) -> bool:
    """Tell whether any team of a season has players."""
    return any(team.players for team in season.teams)


def answer_for_files(
    context: Context, command: Command, options: Mapping[str, object]
) -> Reply | None:
    """Prepare a league from files for a command, or refuse one that it cannot answer.

    Returns a reply only where the command's `files_handler` gives one.
    """
    entry = context.find_entry() if command.needs >= Needs.LEAGUE else None
    if entry is None or entry.platform != "files":
        return None
    if command.needs is Needs.PLATFORM:
        raise InputError(
            f"{entry.name} comes from files, so I don't have its schedule, scores or lineups. That"
            f" takes a league on Sleeper or ESPN. {context.spell('help')} lists what works here."
        )
    if command.needs > supplied_by(context.league):
        raise InputError(no_rosters(context))
    if command.needs >= Needs.NFL:
        context.entry = catch_up(context.app, entry, context.league.current, context.progress)
    if command.files_handler is None:
        return None
    return cast(Reply | None, pkgutil.resolve_name(command.files_handler)(context, **options))


def no_rosters(context: Context) -> str:
    """Say that a league from files lacks rosters, and how to import them."""
    season = context.league.current
    who = "Import" if context.caller.is_admin else "Ask the commissioner to import"
    return (
        f"{season.name} comes from files, and I have no rosters for {season.year}. {who} a"
        f" table of team, player and position with {context.spell('admin import')}."
    )
