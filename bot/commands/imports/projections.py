"""/admin import of a league's own projections."""

from collections.abc import Mapping

from analytics.errors import InputError
from analytics.league import projection_span as spans
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.league.own_projections import ADP, completed
from analytics.league.projection_span import PlayerLines
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.words import ago, count, listing
from bot.commands.context import Context
from bot.jobs.imports import active_in, fetch_nfl_for
from bot.replies.reply import File, Reply, Table
from storage.sources.files.league_projections import (
    period_in_name,
    read_league_projections,
)
from storage.sources.files.matching import check_stats, match_projections
from storage.store import own_projections as stored
from storage.store.nfl import NflStore, Period
from storage.store.own_projections import WEEKS_FRESH, OwnProjections

_LISTED = 40


def import_projections(
    context: Context, file: File, season: int | None, week: int | None, span: str | None
) -> Reply:
    """Store a file's projections or ADP as the league's own, for a season or a week."""
    league, read = context.league, read_league_projections(file.name, file.content)
    named = period_in_name(file.name)
    if span and week:
        raise InputError("Give a span or a week, not both.")
    if not span and week is None and named.is_partial:
        raise InputError(f"{file.name} is named as if its figures were partial. {spans.WHICH_SPAN}")
    present = league.current.year + (league.current.status == "complete")
    year = season or read.season or named.season or present
    nfl = NflStore(context.store, league.world)
    if not nfl.players():
        fetch_nfl_for(context.app, (), context.progress)
    matches = match_projections(read, nfl.players().values(), active_in(nfl, year), year)
    matched, unmatched = matches.lines, matches.unmatched
    if not matched and unmatched:
        raise InputError(
            f"I could match none of the players in {file.name}, such as {unmatched[0]}."
            " Check that it is the right file."
        )
    if not matched:
        raise InputError(f'{file.name} lacks stats for its players. Add a "Points" column.')
    scoring = league.current.rules.scoring
    check_stats(file.name, read, matches.figures, scoring)
    adp = {player.id: line[ADP] for player, line in matched.items() if ADP in line}
    matched = {player: line for player, line in matched.items() if ADP not in line}
    told = next((w for w in (week, read.week, named.week) if w is not None), None)
    # The demo league never plays on.
    schedule = nfl.games(year) if league.world == "nfl" else ()
    first = spans.first_week_to_play(league.current, schedule, year, context.now)
    if not matched or span == "season":
        week = WHOLE_SEASON
    elif span == "rest":
        size, week = spans.size_of(matched, nfl.projections(year), scoring, year), WHOLE_SEASON
        matched = spans.at_seasons_pace(file.name, size, matched, nfl.games(year), year, first)
    else:
        size, insists = (
            spans.size_of(matched, nfl.projections(year), scoring, year),
            week is not None,
        )
        week = spans.week_of(league.current, file.name, size, year, told, insists)
        if week == WHOLE_SEASON and (size.is_compared or not insists):
            spans.check_whole_season(file.name, size, year, first)

    games = 1 if week else weeks_in(year) - 1
    lines = completed(matched, games)
    until = first + WEEKS_FRESH - 1
    new = OwnProjections(lines, adp, {} if week else dict.fromkeys(lines, until))
    what = f"{'projections' if lines else 'ADP'} of {count(len(lines or adp), 'player')}"
    with context.store.writing():
        total = stored.add_projections(
            context.store, context.entry.id, (year, week), new, context.now
        )
        context.record(f"Imported {what} for {_period((year, week))}.")

    facts = [*read.reading.warnings(), *_scoring_facts(scoring, matched, lines)]
    if matches.statless:
        names = listing(matches.statless, most=6)
        facts.append(f"Left out, with no points and too few stats for their position: {names}.")
    if lines and span == "rest":
        facts.append(f"They count from week {first} on, shown here at a whole season's pace.")
    if len(total.lines) > len(lines) > 0:
        facts.append(f"With earlier files, {count(len(total.lines), 'player')} are covered.")
    if lines and not week and year == present and first <= weeks_in(year):
        facts.append(
            f"From week {first} through {min(until, weeks_in(year))} they also replace Sleeper's"
            " weekly ones. After that its news wins, unless you import again."
        )
    if year < present or year > present + 1:
        facts.insert(0, f"No command uses {year} now. For {present}, set season to {present}.")
    elif not (season or read.season) or (week and told is None):
        fix = "week" if week and told is None else "season"
        facts.append(f"Not that {fix}? Forget them as below, and import again with {fix} set.")
    undo = context.spell("admin import") + (
        " --forget-projections" if context.caller.in_terminal else " forget-projections:True"
    )
    return Reply(
        f"{league.name} has its own {what} for {_period((year, week))}.",
        facts=facts,
        tables=unmatched_table(unmatched),
        title="Projections imported",
        tone="caution" if unmatched or read.reading.warnings() else "good",
        notes=[f"Sleeper's stay for everyone else. To go back to them: {undo}."],
        details=read.reading.notes(),
        data={
            "kind": "projections",
            "season": year,
            "week": week or None,
            "players": len(lines or adp),
            "unmatched": unmatched,
        },
    )


def forget(context: Context, season: int | None, week: int | None) -> Reply:
    """Delete the league's own projections: all, or those of a season or week."""
    store, entry = context.store, context.entry
    with store.writing():
        held = stored.imported(store, entry.id)
        periods = [(y, w) for y, w in held if season in (None, y) and week in (None, w)]
        if not periods:
            rest = f" for that, only for {listing([*map(_period, held)], most=4)}" if held else ""
            return Reply(f"{entry.name} has no projections of its own{rest}.")
        for period in periods:
            stored.forget_projections(store, entry.id, period)
        dropped = listing([*map(_period, periods)], most=4)
        context.record(f"Dropped the league's own projections for {dropped}.")
    return Reply(f"{entry.name} is back on Sleeper's projections for {dropped}.")


def held_projections(context: Context) -> list[tuple[str, ...]]:
    """List the league's own projections as rows of period, players and age."""
    entry = context.find_entry()
    return [
        (_period(period), count(len({*own.lines, *own.adp}), "player"), ago(context.now - at))
        for period, at in (stored.imported(context.store, entry.id) if entry else {}).items()
        if (own := stored.own_projections(context.store, context.entry.id, *period))
    ]


def unmatched_table(names: list[str]) -> list[Table]:
    """Make a table of the names that matched no one player, if there are any."""
    title = f"Left out, for want of exactly one match: {count(len(names), 'name')}"
    return [Table(title, [[listing(names, most=_LISTED)]])] if names else []


def _scoring_facts(
    scoring: Mapping[str, float], matched: PlayerLines, lines: Mapping[str, Mapping[str, float]]
) -> list[str]:
    if not lines:
        return []
    points = StatLines.of(lines).points(scoring)
    best = sorted(matched, key=lambda player: -points[player.id])[:3]
    given = sum(GIVEN_POINTS in line for line in matched.values())
    if not given:
        how = "Its stats are scored by your league's rules."
    elif given == len(lines):
        how = "I found no stats to score, so its points count as given."
    else:
        how = f"Stats are scored by your rules; {count(given, 'player')} had only points."
    return [how, f"Highest: {listing([f'{p.name} {points[p.id]:.1f}' for p in best])}."]


def _period(period: Period) -> str:
    year, week = period
    return f"week {week} of {year}" if week else f"the {year} season"
