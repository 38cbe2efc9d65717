"""Which NFL data is missing or old, and fetching it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, Calendar, Game, NflData, Player, weeks_in
from analytics.league.scoring import StatLines
from bot.app import App
from bot.jobs.opinion_sync import update_opinions
from bot.jobs.screening import NO_LINES, Screen, ids_in_stats, lines_check
from storage.sources import nflverse
from storage.sources.calls import OPTIONAL_ATTEMPTS, Getter, together
from storage.sources.checks.nfl import calendar_differences, games_differences, players_differences
from storage.sources.sleeper import nfl
from storage.sources.sleeper.api import Sleeper
from storage.store.feed_faults import FeedPart
from storage.store.nfl import Feed, NflStore, Period, save_nfl

# Sleeper asks that its list of players be fetched about once a day.
PLAYERS_LAST = timedelta(days=1)
_GAMES_LAST = timedelta(hours=12)
_LIVE_WEEK_LASTS = timedelta(minutes=10)
_RECENT_WEEK_LASTS = timedelta(hours=6)
# However many leagues sync meanwhile, a reply that was refused is asked for no sooner.
_REFUSED_RESTS, _REFUSED_PLAYERS_REST = timedelta(minutes=10), timedelta(hours=1)


@dataclass(frozen=True)
class StoredFeeds:
    """When each feed was fetched, read ahead since the network's thread has no connection."""

    now: datetime
    fetched: dict[Feed, dict[Period, datetime]]
    # Refused a moment ago, and not to be asked for yet.
    resting: Collection[FeedPart] = ()

    @classmethod
    def of(cls, store: NflStore, now: datetime, resting: Collection[FeedPart]) -> "StoredFeeds":
        """Read from the store when each feed was fetched."""
        feeds: tuple[Feed, ...] = ("players", "games", "stats", "projections")
        return cls(now, {feed: store.fetched(feed) for feed in feeds}, resting)

    def is_old(self, feed: Feed, lasts: timedelta) -> bool:
        """Tell whether a feed was never fetched, or not within the time that it `lasts`."""
        if FeedPart(feed) in self.resting:
            return False
        latest = max(self.fetched[feed].values(), default=None)
        return latest is None or self.now - latest >= lasts

    def lacking(self, feed: Feed, periods: Iterable[Period], live: set[Period]) -> list[Period]:
        """List the periods of a feed that are missing, or may have changed since they came."""

        def lacks(period: Period) -> bool:
            if FeedPart(feed, *period) in self.resting:
                return False
            at = self.fetched[feed].get(period)
            if at is None:
                return True
            if period in live:
                return self.now - at >= _LIVE_WEEK_LASTS
            return at < _settles(period) and self.now - at >= _RECENT_WEEK_LASTS

        return sorted(filter(lacks, set(periods)))


def fetch_for(
    app: App,
    seasons: Sequence[Season],
    players_last: timedelta = PLAYERS_LAST,
    hurry: bool = False,
    *,
    retry_refused: bool = False,
) -> NflData:
    """Fetch the NFL data that these seasons need and the store lacks, less what fails its checks.

    Raises if that leaves no calendar or no list of players at all.
    """
    stored, screen, now = NflStore(app.store), Screen(app), app.now()
    held = StoredFeeds.of(stored, now, () if retry_refused else _resting(screen, now))
    attempts, base = 1 if hurry else OPTIONAL_ATTEMPTS, app.settings.sleeper_url
    last_calendar = stored.calendar()

    async def fetch(http: Getter) -> NflData:
        sleeper, part = Sleeper(http, base, hurry=hurry), FeedPart("calendar")
        found = await screen.read(part, nfl.fetch_calendar(sleeper), is_optional=False)
        check = partial(calendar_differences, today=now.date())
        if found and not screen.admits(part, check, found, last_calendar):
            found = None
        if (calendar := found or last_calendar) is None:
            raise screen.errors[part]
        games = partial(nflverse.fetch_games, http, app.settings.nflverse_url, attempts)
        data = await fetch_nfl(sleeper, games, screen, held, calendar, seasons, players_last)
        return replace(data, calendar=found)

    data = app.network.run(fetch)
    calendar = data.calendar or last_calendar
    assert calendar is not None
    data = _screened(data, calendar, stored, screen)
    screen.record()
    return data


def update_nfl(
    app: App, seasons: Sequence[Season], players_last: timedelta = PLAYERS_LAST, hurry: bool = False
) -> None:
    """Fetch and store the NFL data that these seasons need and the store lacks."""
    save_nfl(app.store, fetch_for(app, seasons, players_last, hurry), app.now())
    if not hurry:
        update_opinions(app)


def _resting(screen: Screen, now: datetime) -> set[FeedPart]:
    """Find the parts that were refused too short a while ago to be asked for again."""
    return {
        part
        for part, fault in screen.faults.items()
        if now - fault.latest
        < (_REFUSED_PLAYERS_REST if part.feed == "players" else _REFUSED_RESTS)
    }


def _screened(data: NflData, calendar: Calendar, stored: NflStore, screen: Screen) -> NflData:
    """Leave out the replies that fail their checks, and those that hold nothing yet."""
    listing = FeedPart("players")
    if data.players:
        check = partial(
            players_differences, calendar=calendar, in_stats=ids_in_stats(stored, calendar)
        )
        if not screen.admits(listing, check, data.players, stored.players() or None):
            data = replace(data, players={})
    if listing in screen.errors and not stored.fetched("players"):
        raise screen.errors[listing]
    if not (data.games or data.stats or data.projections):
        return data
    players = data.players or stored.players()
    if data.games:
        schedule = partial(games_differences, calendar=calendar, players=players)
        before = stored.games(calendar.season) or None
        if not screen.admits(FeedPart("games"), schedule, data.games, before):
            data = replace(data, games=())

    def good(feed: Feed, fetched: Mapping[Period, StatLines]) -> dict[Period, StatLines]:
        kept = {}
        for period, lines in fetched.items():
            part = FeedPart(feed, *period)
            check = lines_check(part, calendar, players)
            if screen.admits(part, check, lines, stored.as_sent(feed, *period)) and lines:
                kept[period] = lines
        return kept

    stats, projections = good("stats", data.stats), good("projections", data.projections)
    return replace(data, stats=stats, projections=projections)


async def fetch_nfl(
    sleeper: Sleeper,
    fetch_games: Callable[[], Awaitable[tuple[Game, ...] | None]],
    screen: Screen,
    held: StoredFeeds,
    calendar: Calendar,
    seasons: Sequence[Season],
    players_last: timedelta = PLAYERS_LAST,
) -> NflData:
    """Fetch what these seasons and the present week need, without history if in a hurry.

    A period for which Sleeper has nothing gets empty lines. `screen` hears of unreadable replies.
    """
    played, projected, live = _periods(calendar, seasons)
    if sleeper.hurry:
        played &= live
        projected = {p for p in projected if p in live or p[1] == WHOLE_SEASON}

    async def lines(feed: Feed, periods: Iterable[Period]) -> dict[Period, StatLines]:
        fetch = nfl.fetch_stats if feed == "stats" else nfl.fetch_projections
        found = {}

        async def read(period: Period) -> None:
            found[period] = await fetch(sleeper, *period) or NO_LINES

        await together(
            screen.read(FeedPart(feed, *period), read(period), is_optional=feed != "stats")
            for period in held.lacking(feed, periods, live)
        )
        return found

    async def players() -> dict[str, Player] | None:
        is_stored = bool(held.fetched["players"])
        if is_stored and not held.is_old("players", players_last):
            return None
        call = nfl.fetch_players(sleeper, calendar.season)
        return await screen.read(FeedPart("players"), call, is_optional=is_stored)

    async def games() -> tuple[Game, ...] | None:
        if not held.is_old("games", _GAMES_LAST):
            return None
        return await screen.read(FeedPart("games"), fetch_games())

    stats = asyncio.ensure_future(lines("stats", played))
    projections = asyncio.ensure_future(lines("projections", projected))
    listed, schedule = asyncio.ensure_future(players()), asyncio.ensure_future(games())
    await together([stats, projections, listed, schedule])
    return NflData(
        calendar=calendar,
        players=listed.result() or {},
        games=schedule.result() or (),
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
