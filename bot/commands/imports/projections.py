"""/admin import of a league's own projections."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.matching import Matcher
from analytics.league.nfl import WHOLE_SEASON, Player, weeks_in
from analytics.league.own_projections import ADP, completed
from analytics.league.projection_checks import unexplained_share
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.words import ago, count, listing
from bot.commands.context import Context
from bot.commands.imports import span as spans
from bot.commands.imports.span import Matched
from bot.jobs.imports import active_in, fetch_nfl_for
from bot.replies.reply import File, Reply, Table
from storage.sources.files.league_projections import FileProjections, read_league_projections
from storage.store import own_projections as stored
from storage.store.nfl import NflStore, Period
from storage.store.own_projections import WEEKS_FRESH, OwnProjections

_LISTED = 40
# Stats that leave more of a file's own points unexplained are missing something.
_MOST_UNEXPLAINED = 0.07

# By position: each player's stats, beside the file's points for him if it has any.
_Figures = dict[str, list[Mapping[str, float]]]


@dataclass(frozen=True)
class _Matches:
    lines: Matched
    unmatched: list[str]
    # Those with neither points nor the stats that matter at their position.
    statless: list[str]
    figures: _Figures


def import_projections(
    context: Context, file: File, season: int | None, week: int | None, span: str | None
) -> Reply:
    league, read = context.league, read_league_projections(file.name, file.content)
    name = re.sub(r"[\W_]+", " ", file.name.casefold())
    if span and week:
        raise InputError("Give a span or a week, not both.")
    if not span and week is None and re.search(r"\b(ros|rest of (the )?season)\b", name):
        raise InputError(f"{file.name} is named as if its figures were partial. {spans.WHICH_SPAN}")
    present = league.current.year + (league.current.status == "complete")
    # A year that begins a date is when the file was saved.
    named = re.search(r"(?<!\d)(?<!\d\d \d\d )(20\d\d)(?! \d\d \d\d|\d)", name)
    year = season or read.season or (int(named[1]) if named else present)
    nfl = NflStore(context.store, league.world)
    if not nfl.players():
        fetch_nfl_for(context.app, (), context.progress)
    matches = _match(read, nfl, year)
    matched, unmatched = matches.lines, matches.unmatched
    if not matched:
        raise InputError(
            f"I could match none of the players in {file.name}, such as {unmatched[0]}."
            " Check that it is the right file."
            if unmatched
            else f'{file.name} lacks stats for its players. Add a "Points" column.'
        )
    _check_stats(context, file, read, matches.figures)
    adp = {player.id: line[ADP] for player, line in matched.items() if ADP in line}
    matched = {player: line for player, line in matched.items() if ADP not in line}
    numbered = re.search(r"(?<![a-z])(?:week|wk|w) ?(\d\d?)(?!\d)", name)
    told = next(
        (w for w in (week, read.week, numbered and int(numbered[1])) if w is not None), None
    )
    first = spans.first_week_to_play(context, nfl, year)
    if not matched or span == "season":
        week = WHOLE_SEASON
    elif span == "rest":
        size, week = spans.size_of(context, nfl, year, matched), WHOLE_SEASON
        matched = spans.at_seasons_pace(file.name, size, matched, nfl, year, first)
    else:
        size, insists = spans.size_of(context, nfl, year, matched), week is not None
        week = spans.week_of(context, file.name, size, year, told, insists)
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

    facts = [*read.reading.warnings(), *_scoring_facts(context, matched, lines)]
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
        notes=[
            *read.reading.notes(),
            f"Sleeper's stay for everyone else. To go back to them: {undo}.",
        ],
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


def _match(read: FileProjections, nfl: NflStore, year: int) -> _Matches:
    players = nfl.players().values()
    matcher, active = Matcher(players), active_in(nfl, year) or {p.id for p in players if p.team}
    lines: dict[Player, list[dict[str, float]]] = {}
    unmatched, statless = [], []
    figures: _Figures = {}
    for row in read.rows:
        named = row.player
        positions = (named.position,) if named.position else row.positions
        found = matcher.candidates(named.name, positions, named.team, year, active)
        if len(found) != 1:
            unmatched.append(named.name)
        elif line := row.line(next(iter(positions), found[0].position)):
            lines.setdefault(found[0], []).append(line)
            if not line.keys() & {GIVEN_POINTS, ADP}:
                figures.setdefault(found[0].position, []).append(row.figures)
        else:
            statless.append(named.name)
    # Two different rows for one player are most likely namesakes, of whom I know only one.
    unmatched += [p.name for p, each in lines.items() if any(line != each[0] for line in each)]
    agreed = {p: each[0] for p, each in lines.items() if all(line == each[0] for line in each)}
    return _Matches(agreed, list(dict.fromkeys(unmatched)), statless, figures)


def _check_stats(context: Context, file: File, read: FileProjections, figures: _Figures) -> None:
    """Refuse stats that would undersell their players, for want of a column."""
    step = 'Add what is missing, under a name like "Rec", "Rec Yds", "Rush TD" or "Pass Yds".'
    if unread := [f'"{title[:30]}"' for title in read.reading.unread_columns]:
        step = (
            f"I did not understand {listing(unread, most=12)}. Give stats names like"
            ' "Rec", "Rec Yds", "Rush TD" and "Pass Yds".'
        )
    for position, lines in figures.items():
        pointed = [line for line in lines if GIVEN_POINTS in line]
        # No two sites score a defence alike.
        if position != "DEF" and (share := unexplained_share(pointed)) > _MOST_UNEXPLAINED:
            raise InputError(
                f"The stats that I read in {file.name} fall {share:.0%} short of its own points at"
                f" {position}, so I stored nothing. {step} Or keep only the players and their"
                " points, if those are in your scoring."
            )
        lacks_catches = any(line.get("rec_yd") and "rec" not in line for line in lines)
        if lacks_catches and context.league.current.rules.scoring.get("rec"):
            raise InputError(
                f"Your league scores receptions, and I found none in {file.name}, so I stored"
                f" nothing. {step}"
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
