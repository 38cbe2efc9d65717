"""/admin import of a league's rosters."""

from dataclasses import replace
from typing import Any

from analytics.errors import InputError
from analytics.league.typed_rules import TypedRules
from analytics.words import count
from bot.commands.context import Context
from bot.commands.imports.league import (
    Target,
    find_target,
    league_data,
    require_matches,
    rules_facts,
    save_seasons,
)
from bot.commands.imports.projections import unmatched_table
from bot.jobs.imports import active_in, by_calendar, fetch_nfl_for
from bot.replies.reply import File, Reply
from storage.sources.files.matching import match_rosters
from storage.sources.files.rosters import Rosters, read_rosters
from storage.sources.files.seasons import (
    is_over,
    season_of_rosters,
    year_of_rosters,
)


def import_rosters(
    context: Context,
    file: File,
    season: int | None,
    name: str | None,
    here: bool | None,
    default: bool | None,
    **options: Any,
) -> Reply:
    """Store a file's rosters as the present season of a league from files."""
    typed, target = TypedRules(**options), find_target(context, name, here)
    upload = read_rosters(file.name, file.content)
    read = upload.by_team
    if not name:
        _refuse_other_league(file, target, read)
    nfl = fetch_nfl_for(context.app, (), context.progress)
    calendar, today = nfl.calendar(), context.now.date()
    assert calendar
    year = year_of_rosters(season, target.seasons, calendar, today)
    rosters, unmatched = match_rosters(read, nfl.players().values(), active_in(nfl, year), year)
    positions = [nfl.players()[player].position for held in rosters.values() for player in held]
    require_matches(file, len(positions), unmatched)

    largest = max(map(len, read.values()))
    built = season_of_rosters(
        rosters, positions, largest, target.blank(year), target.seasons, typed
    )
    if not calendar.week and is_over(year, today):
        built = replace(built, status="complete", last_scored_week=built.rules.weeks[-1])
    built = by_calendar(context.app, built)
    after = f"These count as how {year} ended. If {year + 1} is drafted, set season to {year + 1}."
    placement = save_seasons(
        context, target, [built], f"Imported the rosters of {year}.", here=here, default=default
    )
    return Reply(
        f"Imported {count(len(rosters), 'roster')} of {year} into {target.name}:"
        f" {count(len(positions), 'player')}.",
        facts=[
            *upload.reading.warnings(),
            *rules_facts(target, built, typed, assumes_teams=False),
            *placement,
            after if built.status == "complete" else "Import them again after each move.",
        ],
        title="Rosters imported",
        tone="caution" if unmatched or upload.reading.warnings() else "good",
        details=upload.reading.notes(),
        tables=unmatched_table(unmatched),
        data=league_data(context, "rosters", unmatched),
    )


def _refuse_other_league(file: File, target: Target, read: Rosters) -> None:
    """Another league's file, or one division's, must not replace the rosters unasked."""
    teams = target.seasons[-1].teams if target.seasons else ()
    held = {team.name.casefold() for team in teams if team.players}
    staying = held & {team.casefold() for team in read}
    if held and (not staying or len(read) < len(held)):
        raise InputError(
            f"{file.name} has {len(staying)} of the {len(held)} teams of {target.name}. To replace"
            f" all its rosters, set name to {target.name}. For another league, give a new name."
        )
