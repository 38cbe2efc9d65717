"""Connecting a league. It is stored whole or not at all."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from analytics.league.history import League, Platform, Season
from analytics.league.nfl import NflData
from bot.app import App
from bot.jobs.league_screening import screen_season
from bot.jobs.nfl_sync import StoredFeeds, fetch_for, fetch_nfl
from bot.jobs.opinion_sync import update_opinions
from bot.jobs.platforms import service_of
from bot.jobs.saving import connected_league, replace_league
from bot.jobs.screening import Screen
from bot.runtime.runner import Job, Progress
from storage.errors import OddReplyError
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.league import fetch_seasons
from storage.sources.sleeper.nfl import fetch_calendar
from storage.store import health, leagues
from storage.store.leagues import LeagueEntry

log = logging.getLogger(__name__)


def connect_league(
    app: App, server: str, league_id: str, platform: Platform = "sleeper"
) -> Job[LeagueEntry]:
    """Start the job that reads a league and all its seasons from a platform into the store."""

    def work(progress: Progress) -> LeagueEntry:
        known = leagues.league_with_season(app.store, server, league_id, platform)
        stored = leagues.seasons_as_fetched(app.store, known.id) if known else ()
        failure = health.failures_of(app.store, known.id).get(health.SEASON) if known else None
        if failure and failure.cause == "gone":
            # Connecting again then leads back to the season before.
            stored = stored[:-1] or stored
        return fetch_league(app, server, league_id, League(platform, stored), progress)

    return app.jobs.start("sync", ("connect", server, platform, league_id), work, platform)


def connect_demo(app: App, server: str) -> Job[LeagueEntry]:
    """Start the job that stores the invented league, by the code that reads a real one."""

    def work(progress: Progress) -> LeagueEntry:
        # Only the demo needs the code that invents a league.
        from storage.sources.demo.service import DEMO_LEAGUE_ID, DemoService

        progress("Inventing a league")
        service = DemoService(app.now())
        sleeper = Sleeper(service)
        nothing = StoredFeeds(
            app.now(), {"players": {}, "games": {}, "stats": {}, "projections": {}}
        )
        seasons = app.network.run(lambda _: fetch_seasons(sleeper, DEMO_LEAGUE_ID, {}))
        calendar, screen = app.network.run(lambda _: fetch_calendar(sleeper)), Screen(app)
        nfl = app.network.run(
            lambda _: fetch_nfl(sleeper, service.fetch_games, screen, nothing, calendar, seasons)
        )
        played = {period: lines for period, lines in nfl.stats.items() if lines}
        projected = {period: lines for period, lines in nfl.projections.items() if lines}
        nfl = replace(nfl, stats=played, projections=projected)
        entry = replace_league(app, server, League("demo", seasons), replace(nfl, world="demo"))
        update_opinions(app, service)
        return entry

    return app.jobs.start("sync", ("demo", server), work)


def fetch_league(
    app: App,
    server: str,
    league_id: str,
    known: League,
    progress: Progress,
    updating: LeagueEntry | None = None,
    reread: Collection[int] = (),
) -> LeagueEntry:
    """Fetch and store a league's seasons, apart from settled ones that are `known` already."""
    service = service_of(known.platform)
    seasons = service.connect(app, server, league_id, known.seasons, reread, progress)
    progress("Reading players and weekly stats")
    nfl = fetch_for(app, seasons, retry_refused=True)
    if updating and seasons[-1].id == known.current.id:
        latest = connected_league(app, updating).current
        if latest != known.current and latest.id == known.current.id:
            # A refresh has overtaken this sync, and what it brought must not be undone.
            seasons = (*seasons[:-1], service.refetch(app, server, seasons[-1], True))
    seasons = _screened(app, known, seasons, nfl, updating)
    # Connecting by an earlier season's id leaves the later ones as they are.
    later = [season for season in known.seasons if season.year > seasons[-1].year]
    entry = replace_league(app, server, replace(known, seasons=(*seasons, *later)), nfl, updating)
    update_opinions(app)
    return entry


def _screened(
    app: App, known: League, seasons: Sequence[Season], nfl: NflData, updating: LeagueEntry | None
) -> tuple[Season, ...]:
    """Refuse a latest season that fails its checks. An earlier one that does stays as stored."""
    service, stored = known.service or "", {season.id: season for season in known.seasons}
    *past, latest = seasons
    league = updating.id if updating else None
    screen_season(app, service, latest, stored.get(latest.id), league, nfl.players)
    for index, season in enumerate(past):
        if before := stored.get(season.id):
            try:
                screen_season(app, service, season, before, players=nfl.players)
            except OddReplyError as error:
                log.warning("%s", error.finding)
                past[index] = before
    return (*past, latest)
