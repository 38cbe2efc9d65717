"""Bringing leagues and NFL data into the store. A connect is stored whole or not at all."""

import contextlib
import time
from concurrent.futures import wait
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

from analytics.errors import InputError
from analytics.league.history import League, Platform
from analytics.league.nfl import NflData
from bot.app import App
from bot.jobs.nfl_sync import PLAYERS_LAST, Holdings, fetch_for, fetch_nfl
from bot.jobs.platforms import service_of
from bot.jobs.rollover import carry_over
from bot.jobs.runner import Job, Progress
from storage.errors import UnavailableError
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.league import fetch_seasons
from storage.store import leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore, save_nfl

_SYNC_EVERY = timedelta(hours=1)
_TURNS_AN_HOUR = 20
_MEND_EVERY = timedelta(days=1)
# Under `serve`, askers within this long of each other share one refresh.
_FRESH_FOR = timedelta(seconds=30)
_FRESH_FOR_IN_A_DRAFT = timedelta(seconds=5)


def connect_league(
    app: App, server: str, league_id: str, platform: Platform = "sleeper"
) -> Job[LeagueEntry]:
    def work(progress: Progress) -> LeagueEntry:
        known = leagues.league_with_season(app.store, server, league_id, platform)
        stored = leagues.load_league(app.store, known).seasons if known else ()
        return _connect(app, server, league_id, League(platform, stored), progress)

    return app.jobs.start("sync", ("connect", server, platform, league_id), work, platform)


def connect_demo(app: App, server: str) -> Job[LeagueEntry]:
    """The invented league, read by the code that reads a real one."""

    def work(progress: Progress) -> LeagueEntry:
        from storage.sources.demo.service import DEMO_LEAGUE_ID, DemoService

        progress("Inventing a league")
        service = DemoService(app.now())
        sleeper = Sleeper(service)
        nothing = Holdings(app.now(), {"players": {}, "games": {}, "stats": {}, "projections": {}})
        seasons = app.network.run(lambda _: fetch_seasons(sleeper, DEMO_LEAGUE_ID, {}))
        nfl = app.network.run(lambda _: fetch_nfl(sleeper, service.fetch_games, nothing, seasons))
        return _store(app, server, League("demo", seasons), replace(nfl, world="demo"))

    return app.jobs.start("sync", ("demo", server), work)


def sync_league(
    app: App, entry: LeagueEntry, *, hurry: bool = False, mend: bool = False
) -> Job[LeagueEntry]:
    """The current season, or its renewal, and the NFL data that the league needs.

    `mend` also asks again for what earlier seasons lack.
    """

    def work(progress: Progress) -> LeagueEntry:
        league = _still_connected(app, entry)
        if not league.service:
            return entry
        progress(f"Fetching the latest from {league.service}")
        service = service_of(league.platform)
        current = service.refetch(app, entry.server, league.current, hurry)
        if not hurry and _still_connected(app, entry).current != league.current:
            # A refresh has overtaken this sync, and what it brought must not be undone.
            current = service.refetch(app, entry.server, current, True)
        league = replace(league, seasons=(*league.seasons[:-1], current))
        # At once: somebody may be waiting, and by the end of the bigger feeds it could be stale.
        with app.store.writing():
            _still_connected(app, entry)
            latest = replace(league, seasons=(current,))
            fresh = leagues.save_league(app.store, entry.server, latest, app.now())
        if not hurry and (renewal := service.find_renewal(app, entry.server, current)):
            return _connect(app, entry.server, renewal, league, progress, entry)
        if mend and any(season.missing for season in league.seasons[:-1]):
            return _connect(app, entry.server, current.id, league, progress, entry)
        save_nfl(app.store, fetch_for(app, league.seasons, hurry=hurry), app.now())
        if not hurry:
            start_fits(app, fresh)
        return fresh

    key = ("league", entry.id, hurry, mend)
    return app.jobs.start("refresh" if hurry else "sync", key, work, entry.platform)


def refresh_league(app: App, entry: LeagueEntry) -> LeagueEntry:
    """A short try at the current season's latest. Returns the entry as it then stands."""
    league = leagues.load_league(app.store, entry)
    drafting = league.current.open_draft
    age = app.now() - entry.synced_at
    fresh = app.serving and age < (_FRESH_FOR_IN_A_DRAFT if drafting else _FRESH_FOR)
    if fresh or not league.service:
        return entry
    _wait_briefly(app, sync_league(app, entry, hurry=True))
    return leagues.league_by_id(app.store, entry.id) or entry


def refresh_nfl(app: App, players_within: timedelta = PLAYERS_LAST) -> None:
    """A short try at the calendar, players, schedule and this week's projections."""

    def work(_: Progress) -> None:
        save_nfl(app.store, fetch_for(app, (), players_within, hurry=True), app.now())

    nfl = NflStore(app.store)
    asked, listed = nfl.last_fetched("calendar"), nfl.last_fetched("players")
    now = app.now()
    if not (asked and listed and now - asked < _FRESH_FOR and now - listed < players_within):
        _wait_briefly(app, app.jobs.start("refresh", ("nfl", players_within), work))


def sync_due(app: App) -> None:
    """Start background syncs of whatever has grown old. The bot calls this every few minutes."""

    def sync_all(_: Progress) -> None:
        # The NFL goes first, so that the leagues find its data there and do not each fetch it.
        if app.jobs.is_due("nfl", app.now(), _SYNC_EVERY):
            with contextlib.suppress(UnavailableError):
                save_nfl(app.store, fetch_for(app, ()), app.now())
        entries = leagues.all_leagues(app.store)
        due = (entry for entry in entries if app.jobs.is_due(entry.id, app.now(), _SYNC_EVERY))
        # Spread over the hour, or they would use up the rate limit while askers and posts wait.
        for entry in islice(due, 3 + len(entries) // _TURNS_AN_HOUR):
            start_fits(app, entry)
            sync_league(
                app, entry, mend=app.jobs.is_due((entry.id, "mend"), app.now(), _MEND_EVERY)
            )

    app.jobs.start("sync", "due", sync_all)


def _connect(
    app: App,
    server: str,
    league_id: str,
    known: League,
    progress: Progress,
    updating: LeagueEntry | None = None,
) -> LeagueEntry:
    seasons = service_of(known.platform).connect(app, server, league_id, known.seasons, progress)
    progress("Reading players and weekly stats")
    return _store(app, server, replace(known, seasons=seasons), fetch_for(app, seasons), updating)


def _store(
    app: App, server: str, league: League, nfl: NflData, updating: LeagueEntry | None = None
) -> LeagueEntry:
    with app.store.writing():
        if updating:
            _still_connected(app, updating)
        known = leagues.stored_as(app.store, server, league)
        old = known and leagues.load_league(app.store, known).current
        save_nfl(app.store, nfl, app.now())
        entry = leagues.save_league(app.store, server, league, app.now())
        if old and league.current.year > old.year:
            carry_over(app.store, entry.id, old, league.current, app.now())
    start_fits(app, entry)
    return entry


def _still_connected(app: App, entry: LeagueEntry) -> League:
    """A sync that outlasts /admin disconnect must not bring the league back."""
    latest = leagues.league_by_id(app.store, entry.id)
    if latest is None:
        raise InputError(f"{entry.name} has been disconnected.")
    return leagues.load_league(app.store, latest)


def start_fits(app: App, entry: LeagueEntry) -> None:
    # The terminal would exit before a fit ended, so there a command fits what it needs.
    if app.serving:
        from bot.commands.trade.gaps import start_weighing
        from bot.jobs import fits

        fits.start_fits(app, entry)
        start_weighing(app, entry)


def _wait_briefly(app: App, job: Job[Any]) -> None:
    """However the refresh fails, the store still answers. The job has logged why."""
    # The bot's refresh goes on for the next asker; the terminal's ends with the command.
    seconds = 8 if not app.serving else 0.3 if job.follows_failure else 1.5
    # Counted from the first asker, so that a platform that hangs does not slow them all.
    wait([job.future], job.asked_at + seconds - time.monotonic())
