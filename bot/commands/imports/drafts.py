"""/admin import of a league's past drafts."""

from collections.abc import Sequence
from typing import Any

from analytics.errors import InputError
from analytics.league.history import Season
from analytics.league.matching import Matcher
from analytics.league.typed_rules import TypedRules
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.imports.league import (
    find_target,
    league_data,
    require_matches,
    rules_facts,
    save_seasons,
)
from bot.commands.imports.projections import unmatched_table
from bot.jobs.imports import fetch_nfl_for, with_players
from bot.replies.reply import File, NextQuestion, Reply
from storage.errors import UnavailableError
from storage.sources.files.drafts import FileDraft, read_drafts
from storage.sources.files.seasons import season_of_draft
from storage.store.nfl import NflStore


def import_drafts(
    context: Context,
    file: File,
    season: int | None,
    name: str | None,
    teams: int | None,
    here: bool | None,
    default: bool | None,
    **options: Any,
) -> Reply:
    """Store a file's drafts as seasons of a league from files."""
    typed, target, today = (
        TypedRules(**options),
        find_target(context, name, here),
        context.now.date(),
    )
    known = {each.year: each.rules.teams for each in target.seasons}
    upload = read_drafts(file.name, file.content, today.year, season, teams, known)
    drafts = upload.drafts
    seasons: list[Season] = []
    for read in drafts:
        blank, earlier = target.blank(read.season), next(reversed(seasons), None)
        seasons.append(season_of_draft(read, blank, target.seasons, earlier, typed, today))
    seasons = _matched(context, file, seasons, drafts)

    years = _span([each.year for each in seasons])
    picks = sum(len(read.picks) for read in drafts)
    placement = save_seasons(
        context, target, seasons, f"Imported the drafts of {years}.", here=here, default=default
    )
    unmatched = list(dict.fromkeys(n for each in seasons for n in each.unmatched.values()))
    stored = {each.year for each in target.seasons if each.drafts}
    replaced = [str(each.year) for each in seasons if each.year in stored]
    return Reply(
        f"Imported {count(picks, 'pick')} of {years} into {target.name}.",
        facts=[
            *upload.reading.warnings(),
            *([f"That replaces the earlier import of {listing(replaced)}."] if replaced else []),
            *_points_facts(seasons, drafts),
            *rules_facts(target, seasons[-1], typed, drafts[-1].assumes_teams),
            *placement,
            f"Next: {context.spell('picks curve')} or {context.spell('trade check')}.",
        ],
        title="Drafts imported",
        tone="caution" if unmatched or upload.reading.warnings() else "good",
        details=upload.reading.notes(),
        questions=[NextQuestion("What picks are worth", "picks curve")],
        tables=unmatched_table(unmatched),
        data={**league_data(context, "drafts", unmatched), "picks": picks},
    )


def _matched(
    context: Context, file: File, seasons: list[Season], drafts: Sequence[FileDraft]
) -> list[Season]:
    """Find each pick's player.

    Only seasons that need the NFL's stats wait for them. Others use what the store has.
    """
    nfl = NflStore(context.store)
    if unscored := [s for s in seasons if s.status == "complete" and not s.pick_points]:
        try:
            fetch_nfl_for(context.app, unscored, context.progress)
        except UnavailableError as error:
            raise UnavailableError(f"{error} A file with points needs no stats.") from error
    if lacking := [
        s.year for s in unscored if not all(nfl.stats(s.year, w) for w in s.rules.weeks)
    ]:
        raise InputError(
            f"Sleeper has no full stats for {_span(lacking)}. Give those picks their points, or"
            " leave them out."
        )
    matcher = Matcher(nfl.players().values())
    seasons = [
        with_players(season, matcher, nfl, {pick.number: pick.player.team for pick in read.picks})
        for season, read in zip(seasons, drafts, strict=True)
    ]
    for season in seasons:
        if season.status == "complete" and not season.pick_points:
            found = sum(bool(pick.player) for pick in season.drafts[0].picks)
            require_matches(file, found, list(season.unmatched.values()))
    return seasons


def _points_facts(seasons: Sequence[Season], drafts: Sequence[FileDraft]) -> list[str]:
    given = [s.year for s in seasons if s.pick_points]
    scored = [s.year for s in seasons if s.status == "complete" and not s.pick_points]
    open_ = [s.year for s in seasons if s.status != "complete"]
    rules, draft = seasons[-1].rules, seasons[-1].drafts[0]
    facts = []
    if given:
        facts.append(f"Points of {_span(given)} are the file's.")
    if scored:
        facts.append(f"Points of {_span(scored)} come from the NFL's stats, under this scoring.")
    if open_:
        facts.append(
            f"{_span(open_)} is not over, so its picks don't count yet. Import it again then."
        )
    if not drafts[-1].marks_keepers:
        facts.append("It has no keeper column, so nobody counts as kept.")
    if draft.rounds < len(rules.slots) and rules.kind != "dynasty":
        facts.append("That is a short draft. If it is for rookies, set dynasty.")
    return facts


def _span(years: Sequence[int]) -> str:
    is_run = len(years) > 2 and years[-1] - years[0] == len(years) - 1
    return f"{years[0]} to {years[-1]}" if is_run else listing([*map(str, years)], most=8)
