"""Leagues that come from files: the NFL data that they need, and their place in the year."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from analytics.league.history import League, Season
from analytics.league.matching import Matcher
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from bot.app import App
from bot.jobs.nfl_sync import update_nfl
from bot.runtime.runner import Progress
from storage.errors import UnavailableError
from storage.store import leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore

_FRESH_FOR = timedelta(minutes=10)
_GAME_LASTS = timedelta(hours=5)
_CALENDAR_LAGS = timedelta(days=3)


def fetch_nfl_for(app: App, seasons: Sequence[Season], progress: Progress) -> NflStore:
    """Fetch and store the players, projections and these seasons' stats, and wait for them."""

    def work(report: Progress) -> None:
        report("Reading players and weekly stats")
        update_nfl(app, seasons)

    key = ("nfl for files", tuple((season.year, season.status) for season in seasons))
    app.jobs.start("sync", key, work).wait(progress)
    return NflStore(app.store)


def catch_up(app: App, entry: LeagueEntry, current: Season, progress: Progress) -> LeagueEntry:
    """Bring a league from files up to date, as far as the NFL's data alone can."""
    nfl = NflStore(app.store)
    asked = nfl.last_fetched("calendar")
    lacks = not nfl.projections(current.year + (current.status == "complete"))
    retry = lacks and app.jobs.is_due(("files", entry.id), app.now(), _FRESH_FOR)
    if retry or not asked or app.now() - asked >= _FRESH_FOR:
        with suppress(UnavailableError):
            fetch_nfl_for(app, (current,), progress)
    with app.store.writing():
        latest = leagues.league_by_id(app.store, entry.id) or entry
        if latest != entry:
            # An import has come in meanwhile, and must not be undone.
            return latest
        season = by_calendar(app, current)
        if not any(pick.player for draft in season.drafts for pick in draft.picks):
            season = with_players(season, Matcher(nfl.players().values()), nfl, {})
        if season == current:
            return entry
        league = League("files", (season,))
        return leagues.save_league(app.store, entry.server, league, entry.synced_at)


def by_calendar(app: App, season: Season) -> Season:
    """Move an unfinished season on to the week that the NFL has reached."""
    nfl = NflStore(app.store)
    calendar = nfl.calendar()
    if season.status == "complete" or calendar is None or calendar.season < season.year:
        return season
    played = weeks_in(season.year)
    if calendar.season == season.year and calendar.phase != "post":
        # On a Tuesday the calendar still names the week just played.
        ends = [g.kickoff + _GAME_LASTS for g in nfl.games(season.year) if g.week == calendar.week]
        is_over = bool(ends) and max(ends) < app.now() < max(ends) + _CALENDAR_LAGS
        played = max(calendar.week - 1 + is_over, season.last_scored_week)
    last = season.rules.weeks[-1]
    status = "complete" if played >= last else season.status
    return replace(season, status=status, last_scored_week=min(played, last))


def with_players(season: Season, matcher: Matcher, nfl: NflStore, clubs: dict[int, str]) -> Season:
    """Find each pick's player by name. `clubs` are the NFL teams given, by pick number."""
    if not season.drafts or not nfl.players():
        return season
    draft, active = season.drafts[0], active_in(nfl, season.year)
    picks, unmatched = [], {}
    for pick in draft.picks:
        club = clubs.get(pick.number, "")
        found = matcher.candidates(pick.name, (pick.position,), club, season.year, active)
        if pick.name and len(found) != 1:
            unmatched[f"{season.year} pick {pick.number}"] = pick.name
        picks.append(replace(pick, player=found[0].id if pick.name and len(found) == 1 else None))
    # Where the file gave points, a name without a match costs nothing.
    unmatched = {} if season.pick_points else unmatched
    return replace(season, drafts=(replace(draft, picks=tuple(picks)),), unmatched=unmatched)


def active_in(nfl: NflStore, year: int) -> set[str]:
    """Collect the ids of the players who played that season, or were expected to."""
    weeks = (nfl.stats(year, week) for week in range(1, weeks_in(year) + 1))
    active = {p for lines in weeks if lines for p in lines.column("gp") or lines.players}
    expected = nfl.projections(year, WHOLE_SEASON)
    return active.union(expected.players if expected else ())
