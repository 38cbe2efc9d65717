"""/admin import of a league's rosters."""

from dataclasses import replace
from typing import Any

from analytics.errors import InputError
from analytics.league.matching import Matcher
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
from bot.commands.imports.rules import Typed, rules_for
from bot.commands.imports.seasons import is_over, nearest, with_rosters
from bot.jobs.imports import active_in, by_calendar, fetch_nfl_for
from bot.replies.reply import File, Reply
from storage.sources.files.rosters import Rosters, read_rosters
from storage.sources.files.tables import Row
from storage.store.nfl import NflStore


def import_rosters(
    context: Context,
    file: File,
    season: int | None,
    name: str | None,
    here: bool | None,
    default: bool | None,
    **options: Any,
) -> Reply:
    typed, target = Typed(**options), find_target(context, name, here)
    upload = read_rosters(file.name, file.content)
    read = upload.by_team
    if not name:
        _refuse_other_league(file, target, read)
    nfl = fetch_nfl_for(context.app, (), context.progress)
    calendar, last = nfl.calendar(), max((each.year for each in target.seasons), default=0)
    assert calendar
    # Until a draft or week 1 shows otherwise, they are those of the season that has ended.
    ended = min(context.now.year - 1, calendar.season - (calendar.phase == "pre"))
    year = season or max(calendar.season if calendar.week else ended, last)
    if not last <= year <= calendar.season + 1:
        raise InputError(f"Rosters are for the present season, not {year}. Leave out season.")
    rosters, unmatched = _rostered(read, nfl, year)
    positions = [nfl.players()[player].position for held in rosters.values() for player in held]
    require_matches(file, len(positions), unmatched)

    near = nearest(target.seasons, year)
    rules = rules_for(year, len(rosters), positions, typed, near)
    largest = max(map(len, read.values()))
    rules = replace(rules, bench=max(largest - len(rules.slots), 0))
    if near and near.rules.kind == "keeper" and rules.kind != "dynasty":
        rules = replace(rules, kind="keeper", keepers=near.rules.keepers)
    base = replace(target.blank(year), teams=near.teams if near else ())
    built = with_rosters(near if near and near.year == year else base, rosters, rules)
    if not calendar.week and is_over(year, context.now.date()):
        built = replace(built, status="complete", last_scored_week=rules.weeks[-1])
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
        notes=upload.reading.notes(),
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


def _rostered(read: Rosters, nfl: NflStore, year: int) -> tuple[dict[str, list[str]], list[str]]:
    players = nfl.players().values()
    matcher, active = Matcher(players), active_in(nfl, year) | {p.id for p in players if p.team}
    rosters: dict[str, list[str]] = {team: [] for team in read}
    seen: dict[str, Row] = {}
    unmatched = []
    for team, rows in read.items():
        for row, named in rows:
            positions = (named.position,) if named.position else ()
            found = matcher.candidates(named.name, positions, named.team, year, active)
            if len(found) != 1:
                unmatched.append(named.name)
            elif seen.setdefault(found[0].id, row) is not row:
                raise row.fault(f"{named.name} is also on {seen[found[0].id].place_from(row)}")
            else:
                rosters[team].append(found[0].id)
    return rosters, unmatched
