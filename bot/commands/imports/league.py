"""/admin import of a league's drafts and rosters, from whatever platform."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.matching import Matcher
from analytics.league.rules import Playoffs, Rules
from analytics.seeds import fingerprint
from analytics.words import count, listing
from bot.commands.admin.connect import place_league
from bot.commands.admin.rules_text import describe_rules
from bot.commands.context import Context
from bot.commands.imports.projections import unmatched_table
from bot.commands.imports.rules import Typed, rules_for
from bot.commands.imports.seasons import is_over, nearest, renamed, season_of_draft, with_rosters
from bot.jobs.imports import active_in, by_calendar, fetch_nfl_for, with_players
from bot.jobs.sync import start_fits
from bot.reply import File, Reply
from storage.errors import UnavailableError
from storage.sources.files.drafts import FileDraft, read_drafts
from storage.sources.files.rosters import Rosters, read_rosters
from storage.store import leagues, links
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore

_DEFAULT_NAME = "Imported league"
_LONGEST_NAME = 80
# Below this share of matched names, the file is about something else.
_FEWEST_MATCHED = 0.5


@dataclass(frozen=True)
class _Target:
    """The league that a file is for, which need not exist yet."""

    name: str
    entry: LeagueEntry | None
    seasons: tuple[Season, ...]

    def blank(self, year: int) -> Season:
        no_rules = Rules(0, (), 0, {}, Playoffs(0, 0, ()))
        season_id = f"file-{fingerprint(self.name.casefold())[:8]}-{year}"
        return Season(season_id, year, self.name, "in_season", no_rules)


def import_drafts(
    context: Context,
    file: File,
    season: int | None,
    name: str | None,
    teams: int | None,
    here: bool | None,
    **options: Any,
) -> Reply:
    typed, target, today = Typed(**options), _target(context, name, here), context.now.date()
    known = {each.year: each.rules.teams for each in target.seasons}
    drafts = read_drafts(file.name, file.content, today.year, season, teams, known)
    seasons: list[Season] = []
    for read in drafts:
        blank, earlier = target.blank(read.season), next(reversed(seasons), None)
        seasons.append(season_of_draft(read, blank, target.seasons, earlier, typed, today))
    seasons = _matched(context, file, seasons, drafts)

    years = _span([each.year for each in seasons])
    picks = sum(len(read.picks) for read in drafts)
    placement = _save(context, target, seasons, here, f"Imported the drafts of {years}.")
    unmatched = list(dict.fromkeys(n for each in seasons for n in each.unmatched.values()))
    stored = {each.year for each in target.seasons if each.drafts}
    replaced = [str(each.year) for each in seasons if each.year in stored]
    return Reply(
        f"Imported {count(picks, 'pick')} of {years} into {target.name}.",
        facts=[
            *([f"That replaces the earlier import of {listing(replaced)}."] if replaced else []),
            *_points_facts(seasons, drafts),
            *_rules_facts(target, seasons[-1], typed, drafts[-1].assumes_teams),
            *placement,
            f"Next: {context.spell('picks curve')} or {context.spell('trade check')}.",
        ],
        tables=unmatched_table(unmatched),
        data={**_data(context, "drafts", unmatched), "picks": picks},
    )


def import_rosters(
    context: Context,
    file: File,
    season: int | None,
    name: str | None,
    here: bool | None,
    **options: Any,
) -> Reply:
    typed, target = Typed(**options), _target(context, name, here)
    read = read_rosters(file.name, file.content)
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
    _require_matches(file, len(positions), unmatched)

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
    placement = _save(context, target, [built], here, f"Imported the rosters of {year}.")
    return Reply(
        f"Imported {count(len(rosters), 'roster')} of {year} into {target.name}:"
        f" {count(len(positions), 'player')}.",
        facts=[
            *_rules_facts(target, built, typed, assumes_teams=False),
            *placement,
            after if built.status == "complete" else "Import them again after each move.",
        ],
        tables=unmatched_table(unmatched),
        data=_data(context, "rosters", unmatched),
    )


def _target(context: Context, name: str | None, here: bool | None) -> _Target:
    """Always a league from files: one on a platform has all this from there."""
    if here and context.caller.channel is None:
        raise InputError("Only a Discord channel can be tied to a league. Leave out --here.")
    name = name and " ".join(name.split())
    if name and len(name) > _LONGEST_NAME:
        raise InputError(f"name is over {_LONGEST_NAME} characters. Shorten it.")
    known = leagues.leagues_of(context.store, context.caller.server)
    imported = [entry for entry in known if entry.platform == "files"]
    entry = None if name else context.find_entry()
    if entry and entry.platform != "files":
        if context.caller.league:
            raise InputError(
                f"{entry.name} is not a league from files, so a file cannot change it."
                " Leave out --league to make one beside it."
            )
        entry = None
    if name:
        entry = next((e for e in imported if e.name.casefold() == name.casefold()), None)
    elif not entry and imported:
        entry, *others = imported
        if others:
            names = listing([each.name for each in imported], "or")
            raise InputError(f"Which league is this for? Set name to {names}, or to a new name.")
    if entry:
        return _Target(entry.name, entry, leagues.load_league(context.store, entry).seasons)
    return _Target(name or context.caller.league or _DEFAULT_NAME, None, ())


def _matched(
    context: Context, file: File, seasons: list[Season], drafts: Sequence[FileDraft]
) -> list[Season]:
    """Only seasons that need the NFL's stats wait for them. Others use what the store has."""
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
            _require_matches(file, found, list(season.unmatched.values()))
    return seasons


def _rostered(read: Rosters, nfl: NflStore, year: int) -> tuple[dict[str, list[str]], list[str]]:
    players = nfl.players().values()
    matcher, active = Matcher(players), active_in(nfl, year) | {p.id for p in players if p.team}
    rosters: dict[str, list[str]] = {team: [] for team in read}
    lines: dict[str, int] = {}
    unmatched = []
    for team, rows in read.items():
        for row, named in rows:
            positions = (named.position,) if named.position else ()
            found = matcher.candidates(named.name, positions, named.team, year, active)
            if len(found) != 1:
                unmatched.append(named.name)
            elif lines.setdefault(found[0].id, row.line) != row.line:
                raise row.fault(f"{named.name} is also on line {lines[found[0].id]}")
            else:
                rosters[team].append(found[0].id)
    return rosters, unmatched


def _require_matches(file: File, found: int, unmatched: Sequence[str]) -> None:
    if found <= _FEWEST_MATCHED * (found + len(unmatched)):
        examples = f", such as {listing(unmatched[:3])}" if unmatched else ""
        raise InputError(
            f"I could not find most of the players in {file.name}{examples}."
            " Give each one's full name, and nothing else, in the player column."
        )


def _save(
    context: Context, target: _Target, seasons: Sequence[Season], here: bool | None, change: str
) -> list[str]:
    """Returns what the commissioner should know of the league's place and links."""
    store = context.store
    with store.writing():
        # The stored seasons tie the new ones to their league.
        merged = {season.year: season for season in (*target.seasons, *seasons)}
        league = League("files", tuple(merged[year] for year in sorted(merged)))
        latest = leagues.stored_as(store, context.caller.server, league)
        if (latest and latest.revision) != (target.entry and target.entry.revision):
            raise InputError(f"{target.name} changed meanwhile. Import the file again.")
        context.entry = leagues.save_league(store, context.caller.server, league, context.now)
        facts = place_league(context, context.entry, bool(here)) if here or not latest else []
        gone = renamed(target.seasons[-1].teams, league.current.teams) if target.seasons else set()
        if lost := [each for each in links.links_of(store, context.entry.id) if each.team in gone]:
            for link in lost:
                links.remove_link(store, link.league, link.member)
            names = listing([link.member_name for link in lost], most=6)
            facts.append(f"Teams have new names, so {names} must run /team link again.")
        context.record(change)
    start_fits(context.app, context.entry)
    return facts


def _points_facts(seasons: Sequence[Season], drafts: Sequence[FileDraft]) -> list[str]:
    given = [s.year for s in seasons if s.pick_points]
    scored = [s.year for s in seasons if s.status == "complete" and not s.pick_points]
    open_ = [s.year for s in seasons if s.status != "complete"]
    rules, draft = seasons[-1].rules, seasons[-1].drafts[0]
    facts = {
        f"Points of {_span(given)} are the file's. With no weekly stats, replacement level is"
        " assumed to be a drafted player near the last starter at each position.": given,
        f"Points of {_span(scored)} come from the NFL's stats, under this scoring.": scored,
        f"{_span(open_)} is not over, so its picks don't count yet. Import it again then.": open_,
        "It has no keeper column, so nobody counts as kept.": not drafts[-1].marks_keepers,
        "That is a short draft. If it is for rookies, set dynasty.": (
            draft.rounds < len(rules.slots) and rules.kind != "dynasty"
        ),
    }
    return [fact for fact, applies in facts.items() if applies]


def _rules_facts(target: _Target, season: Season, typed: Typed, assumes_teams: bool) -> list[str]:
    rules, new = season.rules, not target.seasons
    kept = f" with {count(rules.keepers, 'keeper')}" if rules.keepers else ""
    assumed = {
        "teams": assumes_teams,
        "slots": new and not typed.slots,
        "scoring": new and not typed.scoring,
        "last-week": new and not typed.last_week,
    }
    facts = [
        f"{rules.teams} teams, {rules.kind} league{kept}, ending in week {rules.weeks[-1]}.",
        *(line for line in describe_rules(season) if line.startswith(("Starters", "Scoring"))),
    ]
    if not new and target.seasons[-1].year > season.year and (typed.slots or typed.scoring):
        facts.append(f"{target.seasons[-1].year}, which is not in this file, keeps its settings.")
    if options := [option for option, is_assumed in assumed.items() if is_assumed]:
        facts.append(f"Assumed: {listing(options)}. To change one, import again with that option.")
    return facts


def _data(context: Context, kind: str, unmatched: list[str]) -> dict[str, object]:
    league = context.league
    return {
        "kind": kind,
        "league": {"id": league.current.id, "name": league.name},
        "seasons": [season.year for season in league.seasons],
        "teams": [{"id": team.id, "name": team.name} for team in league.current.teams],
        "unmatched": unmatched,
    }


def _span(years: Sequence[int]) -> str:
    is_run = len(years) > 2 and years[-1] - years[0] == len(years) - 1
    return f"{years[0]} to {years[-1]}" if is_run else listing([*map(str, years)], most=8)
