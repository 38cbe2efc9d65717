"""Which NFL data is missing or old, and fetching it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, Calendar, Game, NflData, weeks_in
from analytics.league.scoring import StatLines
from bot.app import App
from bot.jobs.opinion_sync import update_opinions
from storage.errors import UnavailableError
from storage.sources import nflverse
from storage.sources.calls import OPTIONAL_ATTEMPTS, together
from storage.sources.sleeper import nfl
from storage.sources.sleeper.api import Sleeper
from storage.store.nfl import Feed, NflStore, Period, save_nfl

# Sleeper asks that its list of players be fetched about once a day.
PLAYERS_LAST = timedelta(days=1)
_GAMES_LAST = timedelta(hours=12)
_LIVE_WEEK_LASTS = timedelta(minutes=10)
_RECENT_WEEK_LASTS = timedelta(hours=6)


@dataclass(frozen=True)
class StoredFeeds:
    """When each feed was fetched, read ahead since the network's thread has no connection."""

    now: datetime
    fetched: dict[Feed, dict[Period, datetime]]

    @classmethod
    def of(cls, store: NflStore, now: datetime) -> "StoredFeeds":
        """Read from the store when each feed was fetched."""
        feeds: tuple[Feed, ...] = ("players", "games", "stats", "projections")
        return cls(now, {feed: store.fetched(feed) for feed in feeds})

    def is_old(self, feed: Feed, lasts: timedelta) -> bool:
        """Tell whether a feed was never fetched, or not within the time that it `lasts`."""
        latest = max(self.fetched[feed].values(), default=None)
        return latest is None or self.now - latest >= lasts

    def lacking(self, feed: Feed, periods: Iterable[Period], live: set[Period]) -> list[Period]:
        """List the periods of a feed that are missing, or may have changed since they came."""

        def lacks(period: Period) -> bool:
            at = self.fetched[feed].get(period)
            if at is None:
                return True
            if period in live:
                return self.now - at >= _LIVE_WEEK_LASTS
            return at < _settles(period) and self.now - at >= _RECENT_WEEK_LASTS

        return sorted(filter(lacks, set(periods)))


def fetch_for(
    app: App, seasons: Sequence[Season], players_last: timedelta = PLAYERS_LAST, hurry: bool = False
) -> NflData:
    """Fetch the NFL data that these seasons need and the store lacks."""
    stored = NflStore(app.store)
    held = StoredFeeds.of(stored, app.now())
    attempts = 1 if hurry else OPTIONAL_ATTEMPTS
    data = app.network.run(
        lambda http: fetch_nfl(
            Sleeper(http, app.settings.sleeper_url, hurry=hurry),
            partial(nflverse.fetch_games, http, app.settings.nflverse_url, attempts),
            held,
            seasons,
            players_last,
        )
    )
    return _without_cut_short(data, stored)


def update_nfl(
    app: App, seasons: Sequence[Season], players_last: timedelta = PLAYERS_LAST, hurry: bool = False
) -> None:
    """Fetch and store the NFL data that these seasons need and the store lacks."""
    save_nfl(app.store, fetch_for(app, seasons, players_last, hurry), app.now())
    if not hurry:
        update_opinions(app)


def _without_cut_short(data: NflData, stored: NflStore) -> NflData:
    """Leave out any reply that has lost most of the stored one's players."""
    if data.players and 2 * len(data.players) < len(stored.players()):
        data = replace(data, players={})
    stats = {}
    for period, lines in data.stats.items():
        before = stored.stats(*period)
        if before is None or 2 * len(lines.players) >= len(before.players):
            stats[period] = lines
    return replace(data, stats=stats)


async def fetch_nfl(
    sleeper: Sleeper,
    fetch_games: Callable[[], Awaitable[tuple[Game, ...]]],
    held: StoredFeeds,
    seasons: Sequence[Season],
    players_last: timedelta = PLAYERS_LAST,
) -> NflData:
    """Fetch what these seasons and the present week need, without history if in a hurry."""
    calendar = await nfl.fetch_calendar(sleeper)
    played, projected, live = _periods(calendar, seasons)
    if sleeper.hurry:
        played &= live
        projected = {p for p in projected if p in live or p[1] == WHOLE_SEASON}

    async def lines(
        fetch: Callable[[Sleeper, int, int], Awaitable[StatLines | None]], periods: list[Period]
    ) -> dict[Period, StatLines]:
        found = await together(fetch(sleeper, *period) for period in periods)
        return {period: each for period, each in zip(periods, found, strict=True) if each}

    async def players() -> NflData:
        if not held.is_old("players", players_last):
            return NflData()
        try:
            return NflData(players=await nfl.fetch_players(sleeper, calendar.season))
        except UnavailableError:
            if not held.fetched["players"]:
                raise
            return NflData()

    async def games() -> tuple[Game, ...]:
        return await fetch_games() if held.is_old("games", _GAMES_LAST) else ()

    stats = asyncio.ensure_future(lines(nfl.fetch_stats, held.lacking("stats", played, live)))
    projections = asyncio.ensure_future(
        lines(nfl.fetch_projections, held.lacking("projections", projected, live))
    )
    base, schedule = asyncio.ensure_future(players()), asyncio.ensure_future(games())
    await together([stats, projections, base, schedule])
    return replace(
        base.result(),
        calendar=calendar,
        games=schedule.result(),
        stats=stats.result(),
        projections=projections.result(),
    )


def _periods(
    calendar: Calendar, seasons: Sequence[Season]
) -> tuple[set[Period], set[Period], set[Period]]:
    """Find the weeks that have stats, those whose projections matter, and those still changing."""
    # Last season stands in for projections when their feed is down.
    played_to = {calendar.season - 1: weeks_in(calendar.season - 1), calendar.season: calendar.week}
    live: set[Period] = set()
    if calendar.phase == "regular":
        # On a Tuesday the calendar still names the week just played.
        live = {(calendar.season, week) for week in (calendar.week, calendar.week + 1)}
    coming = {calendar.season}
    for season in seasons:
        over = season.status == "complete" or season.year < calendar.season
        reached = weeks_in(season.year) if over else season.current_week or season.last_scored_week
        played_to[season.year] = max(played_to.get(season.year, 0), reached)
    for season in seasons[-1:]:
        if season.current_week:
            live.add((season.year, season.current_week))
        coming.add(season.year + (season.status == "complete"))
        coming.update(draft.season for draft in season.drafts if draft.status != "complete")
    live = {(year, week) for year, week in live if 1 <= week <= weeks_in(year)}
    played = {(year, week) for year, last in played_to.items() for week in range(1, last + 1)}
    so_far = {(year, earlier) for year, week in live for earlier in range(week + 1)}
    return played, so_far | {(year, WHOLE_SEASON) for year in coming}, live


def _settles(period: Period) -> datetime:
    """Return when corrections to a week's stats have stopped: a week after its last game."""
    season, week = period
    return datetime(season, 9, 15, tzinfo=UTC) + timedelta(weeks=week)
