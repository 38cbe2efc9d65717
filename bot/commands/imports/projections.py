"""/admin import of a league's own projections."""

import re
from collections.abc import Mapping
from statistics import fmean, median

from analytics.errors import InputError
from analytics.league.matching import Matcher
from analytics.league.nfl import WHOLE_SEASON, Player, weeks_in
from analytics.league.own_projections import ADP, completed
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.scaling import REFERENCE_SCORING
from analytics.words import ago, count, listing
from bot.commands.context import Context
from bot.jobs.imports import active_in, fetch_nfl_for
from bot.reply import File, Reply, Table
from storage.sources.files.league_projections import FileProjections, read_league_projections
from storage.store import own_projections as stored
from storage.store.nfl import NflStore, Period
from storage.store.own_projections import WEEKS_FRESH, OwnProjections

# About what the best at a position are projected in a week.
_BEST_WEEK = {"QB": 22, "RB": 19, "WR": 18, "TE": 13, "K": 9, "DEF": 8}
_BEST_DEFENDER = 12
# Figures of at most so many weeks are a week's, and of at least so many a season's.
_WEEKLY, _SEASONAL = 2.5, 7
_LISTED = 40

Matched = dict[Player, dict[str, float]]


def import_projections(context: Context, file: File, season: int | None, week: int | None) -> Reply:
    league, read = context.league, read_league_projections(file.name, file.content)
    name = re.sub(r"[\W_]+", " ", file.name.casefold())
    if week is None and re.search(r"\b(ros|rest of season)\b", name):
        raise InputError(
            f"{file.name} seems to cover the rest of the season. I take a whole season or one"
            " week: export one of those."
        )
    present = league.current.year + (league.current.status == "complete")
    # A year that begins a date is when the file was saved.
    named = re.search(r"(?<!\d)(?<!\d\d \d\d )(20\d\d)(?! \d\d \d\d|\d)", name)
    year = season or read.season or (int(named[1]) if named else present)
    nfl = NflStore(context.store, league.world)
    if not nfl.players():
        fetch_nfl_for(context.app, (), context.progress)
    matched, unmatched = _match(read, nfl, year)
    if not matched:
        raise InputError(
            f"I could match none of the players in {file.name}, such as {unmatched[0]}."
            " Check that it is the right file."
            if unmatched
            else f'{file.name} lacks stats for its players. Add a "Points" column.'
        )
    adp = {player.id: line[ADP] for player, line in matched.items() if ADP in line}
    matched = {player: line for player, line in matched.items() if ADP not in line}
    numbered = re.search(r"(?<![a-z])(?:week|wk|w) ?(\d\d?)(?!\d)", name)
    told = next(
        (w for w in (week, read.week, numbered and int(numbered[1])) if w is not None), None
    )
    week = _week(context, file, matched, year, told, insists=week is not None)

    games = 1 if week else weeks_in(year) - 1
    lines = {player.id: completed(line, player.position, games) for player, line in matched.items()}
    first = _first_week_to_play(context, nfl, year)
    until = first + WEEKS_FRESH - 1
    new = OwnProjections(lines, adp, {} if week else dict.fromkeys(lines, until))
    what = f"{'projections' if lines else 'ADP'} of {count(len(lines or adp), 'player')}"
    with context.store.writing():
        total = stored.add_projections(
            context.store, context.entry.id, (year, week), new, context.now
        )
        context.record(f"Imported {what} for {_period((year, week))}.")

    facts = _scoring_facts(context, matched, lines)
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
        notes=[f"Sleeper's stay for everyone else. To go back to them: {undo}."],
        data={
            "kind": "projections",
            "season": year,
            "week": week or None,
            "players": len(lines or adp),
            "unmatched": unmatched,
        },
    )


def forget(context: Context, season: int | None, week: int | None) -> Reply:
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
    entry = context.find_entry()
    return [
        (_period(period), count(len({*own.lines, *own.adp}), "player"), ago(context.now - at))
        for period, at in (stored.imported(context.store, entry.id) if entry else {}).items()
        if (own := stored.own_projections(context.store, context.entry.id, *period))
    ]


def unmatched_table(names: list[str]) -> list[Table]:
    title = f"Left out, for want of exactly one match: {count(len(names), 'name')}"
    return [Table(title, [[listing(names, most=_LISTED)]])] if names else []


def _match(read: FileProjections, nfl: NflStore, year: int) -> tuple[Matched, list[str]]:
    players = nfl.players().values()
    matcher, active = Matcher(players), active_in(nfl, year) or {p.id for p in players if p.team}
    lines: dict[Player, list[dict[str, float]]] = {}
    unmatched = []
    for row in read.rows:
        named = row.player
        positions = (named.position,) if named.position else row.positions
        found = matcher.candidates(named.name, positions, named.team, year, active)
        if len(found) != 1:
            unmatched.append(named.name)
        elif line := row.line(next(iter(positions), found[0].position)):
            lines.setdefault(found[0], []).append(line)
    # Two different rows for one player are most likely namesakes, of whom I know only one.
    unmatched += [p.name for p, each in lines.items() if any(line != each[0] for line in each)]
    agreed = {p: each[0] for p, each in lines.items() if all(line == each[0] for line in each)}
    return agreed, list(dict.fromkeys(unmatched))


def _week(
    context: Context, file: File, matched: Matched, year: int, told: int | None, insists: bool
) -> int:
    """The week that the figures are for, or WHOLE_SEASON. Their size tells the two apart."""
    if not matched:
        return WHOLE_SEASON
    size, current = _weeks_of_points(matched), context.league.current
    if told is not None and told > weeks_in(year):
        raise InputError(f"{year} has no week {told}. Set week to the right one.")
    if told and size >= _SEASONAL:
        raise InputError(
            f"The figures in {file.name} are a whole season's, too large for week {told}."
            " Set week to 0."
        )
    if told or (told is not None and (insists or size > _WEEKLY)):
        return told
    if size >= _SEASONAL:
        return WHOLE_SEASON
    if size <= _WEEKLY and told is None and year == current.year and current.current_week:
        return current.current_week
    raise InputError(
        f"Which week of {year} is {file.name} for? Set week to its number, or to 0 if these are"
        " totals for the whole season."
    )


def _first_week_to_play(context: Context, nfl: NflStore, year: int) -> int:
    """By the NFL's schedule too, as the league's own week may not have been fetched lately."""
    current = context.league.current
    if year < current.year + (current.status == "complete"):
        return weeks_in(year) + 1
    # The demo league never plays on.
    games = nfl.games(year) if nfl.world == "nfl" else ()
    ahead = (game.week for game in games if game.kickoff > context.now)
    by_schedule = min(ahead, default=weeks_in(year) + 1 if games else 1)
    return max(by_schedule, current.last_scored_week + 1 if year == current.year else 1)


def _weeks_of_points(matched: Matched) -> float:
    """How many of the best players' weeks the file's best players are worth."""
    lines = {player.id: completed(line, player.position, 1) for player, line in matched.items()}
    points = StatLines.of(lines).points(REFERENCE_SCORING)
    by_position: dict[str, list[float]] = {}
    for player in matched:
        by_position.setdefault(player.position, []).append(points[player.id])
    return median(
        fmean(sorted(each)[-3:]) / _BEST_WEEK.get(position, _BEST_DEFENDER)
        for position, each in by_position.items()
        if 4 * len(each) >= max(map(len, by_position.values()))
    )


def _scoring_facts(
    context: Context, matched: Matched, lines: Mapping[str, Mapping[str, float]]
) -> list[str]:
    if not lines:
        return []
    points = StatLines.of(lines).points(context.league.current.rules.scoring)
    best = sorted(matched, key=lambda player: -points[player.id])[:3]
    given = sum(GIVEN_POINTS in line for line in matched.values())
    how = {
        0: "Its stats are scored by your league's rules.",
        len(lines): "I found no stats to score, so its points count as given.",
    }.get(given, f"Stats are scored by your rules; {count(given, 'player')} had only points.")
    return [how, f"Highest: {listing([f'{p.name} {points[p.id]:.1f}' for p in best])}."]


def _period(period: Period) -> str:
    year, week = period
    return f"week {week} of {year}" if week else f"the {year} season"
