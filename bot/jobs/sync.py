"""Bringing leagues and NFL data into the store. A connect is stored whole or not at all."""

import contextlib
import sqlite3
import time
from collections.abc import Collection
from concurrent.futures import wait
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

from analytics.errors import InputError
from analytics.league.history import League, Platform, Season
from analytics.league.nfl import NflData
from bot.app import App
from bot.jobs.freshness import overdue_feeds, watched
from bot.jobs.nfl_sync import PLAYERS_LAST, Holdings, fetch_for, fetch_nfl
from bot.jobs.platforms import service_of
from bot.jobs.retractions import retract
from bot.jobs.rollover import carry_over
from bot.runtime.runner import Job, Progress
from storage.errors import GoneError, UnavailableError
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.league import fetch_seasons
from storage.store import health, leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore, save_nfl
from storage.store.silence import active_leagues

_SYNC_EVERY = timedelta(hours=1)
_TURNS_AN_HOUR = 20
_MEND_EVERY = timedelta(days=1)
_CATCH_UP_AFTER = timedelta(hours=6)
# Under `serve`, askers within this long of each other share one refresh.
_FRESH_FOR = timedelta(seconds=30)
_FRESH_FOR_IN_A_DRAFT = timedelta(seconds=5)


def connect_league(
    app: App, server: str, league_id: str, platform: Platform = "sleeper"
) -> Job[LeagueEntry]:
    def work(progress: Progress) -> LeagueEntry:
        known = leagues.league_with_season(app.store, server, league_id, platform)
        stored = leagues.seasons_as_fetched(app.store, known.id) if known else ()
        failure = health.failures_of(app.store, known.id).get(health.SEASON) if known else None
        if failure and failure.cause == "gone":
            # Connecting again then leads back to the season before.
            stored = stored[:-1] or stored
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
    app: App, entry: LeagueEntry, *, hurry: bool = False, mend: bool = False, whole: bool = False
) -> Job[LeagueEntry]:
    """Fetch the current season, or its renewal, and the NFL data that the league needs.

    `mend` also checks which earlier seasons there are, asks again for what they lack, and reads
    one of them again, in turns. `whole` reads them all again.
    """

    def work(progress: Progress) -> LeagueEntry:
        league = _still_connected(app, entry)
        if not league.service:
            return entry
        progress(f"Fetching the latest from {league.service}")
        try:
            with watched(app, entry.id, health.SEASON):
                fresh = _sync_season(app, entry, league, hurry)
        except GoneError:
            remade = None if hurry else _find_remade(app, entry, league)
            if remade is None:
                raise
            known = replace(league, seasons=league.seasons[:-1] or league.seasons)
            fresh = _connect(app, entry.server, remade, known, progress, entry)
        if hurry:
            save_nfl(app.store, fetch_for(app, _seasons(app, entry), hurry=True), app.now())
            return fresh
        with watched(app, entry.id, health.RENEWAL):
            fresh = _follow_renewals(app, fresh, progress)
        progress("Reading players and weekly stats")
        _sync_feeds(app, fresh)
        if mend or whole:
            league = _still_connected(app, entry)
            reread = [season.year for season in league.seasons[:-1]]
            if reread and not whole:
                reread = [reread[app.now().toordinal() % len(reread)]]
            return _connect(app, entry.server, league.current.id, league, progress, entry, reread)
        start_fits(app, fresh)
        return fresh

    key = ("league", entry.id, hurry, mend, whole)
    return app.jobs.start("refresh" if hurry else "sync", key, work, entry.platform)


def _sync_season(app: App, entry: LeagueEntry, league: League, hurry: bool) -> LeagueEntry:
    """Saved at once: somebody may be waiting, and after the bigger feeds it could be stale."""
    service = service_of(league.platform)
    current = service.refetch(app, entry.server, league.current, hurry)
    if not hurry and _still_connected(app, entry).current != league.current:
        # A refresh has overtaken this sync, and what it brought must not be undone.
        current = service.refetch(app, entry.server, current, True)
    with app.store.writing():
        stored = _still_connected(app, entry)
        if current.id not in {season.id for season in stored.seasons}:
            # Another sync has meanwhile found that season's replacement.
            return entry
        return _save(app, entry.server, replace(league, seasons=(current,)), entry, is_whole=False)


def _find_remade(app: App, entry: LeagueEntry, league: League) -> str | None:
    """The id to connect in place of a current season that is gone."""
    service = service_of(league.platform)
    found = (service.find_renewal(app, entry.server, season) for season in league.seasons[-2:])
    return next(filter(None, found), None)


def _follow_renewals(app: App, entry: LeagueEntry, progress: Progress) -> LeagueEntry:
    league, now = _still_connected(app, entry), app.now()
    season = league.current
    # In January a season may still be on. One that was abandoned never ends, but may be renewed.
    if season.status != "complete" and (now.year, now.month) < (season.year + 1, 3):
        return entry
    renewal = service_of(league.platform).find_renewal(app, entry.server, season)
    if renewal is None:
        return entry
    entry = _connect(app, entry.server, renewal, league, progress, entry)
    has_moved = _seasons(app, entry)[-1].year > season.year
    return _follow_renewals(app, entry, progress) if has_moved else entry


def _sync_feeds(app: App, entry: LeagueEntry) -> None:
    """An optional feed fails without an error, so the feeds are judged by their ages."""
    seasons = _seasons(app, entry)
    try:
        save_nfl(app.store, fetch_for(app, seasons), app.now())
        health.note_full_sync(app.store, entry.id, app.now())
    finally:
        if overdue := overdue_feeds(NflStore(app.store), seasons[-1], app.now()):
            reason = ", ".join(feed.name for feed in overdue)
            health.note_failure(app.store, entry.id, health.FEEDS, "passing", reason, app.now())
        else:
            health.clear_failure(app.store, entry.id, health.FEEDS)


def catch_up_league(app: App, entry: LeagueEntry, progress: Progress) -> LeagueEntry:
    """Sync a league that no running bot keeps up to date, if its last full sync is long ago.

    If that fails, the store still answers. Returns the entry as it then stands.
    """
    last = health.last_full_sync(app.store, entry.id)
    is_recent = last is not None and app.now() - last < _CATCH_UP_AFTER
    if app.serving or is_recent or not leagues.load_league(app.store, entry).service:
        return entry
    progress("Catching up with the league")
    # The short try comes first, so that a platform that is down is not waited for at length.
    began = app.now()
    answered = refresh_league(app, entry).synced_at >= began
    failure = health.failures_of(app.store, entry.id).get(health.SEASON)
    if answered or (failure and failure.cause == "gone"):
        with contextlib.suppress(UnavailableError, InputError, sqlite3.OperationalError):
            sync_league(app, entry, mend=True).wait(progress)
    return leagues.league_by_id(app.store, entry.id) or entry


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
        entries = active_leagues(app.store)
        due = (entry for entry in entries if app.jobs.is_due(entry.id, app.now(), _SYNC_EVERY))
        # Spread over the hour, or they would use up the rate limit while askers and posts wait.
        mends_left = 1 + len(entries) // (24 * _TURNS_AN_HOUR)
        for entry in islice(due, 3 + len(entries) // _TURNS_AN_HOUR):
            start_fits(app, entry)
            mend = mends_left > 0 and app.jobs.is_due((entry.id, "mend"), app.now(), _MEND_EVERY)
            mends_left -= mend
            sync_league(app, entry, mend=mend)

    app.jobs.start("sync", "due", sync_all)


def _connect(
    app: App,
    server: str,
    league_id: str,
    known: League,
    progress: Progress,
    updating: LeagueEntry | None = None,
    reread: Collection[int] = (),
) -> LeagueEntry:
    service = service_of(known.platform)
    seasons = service.connect(app, server, league_id, known.seasons, reread, progress)
    progress("Reading players and weekly stats")
    nfl = fetch_for(app, seasons)
    if updating and seasons[-1].id == known.current.id:
        latest = _still_connected(app, updating).current
        if latest != known.current and latest.id == known.current.id:
            # A refresh has overtaken this sync, and what it brought must not be undone.
            seasons = (*seasons[:-1], service.refetch(app, server, seasons[-1], True))
    # Connecting by an earlier season's id leaves the later ones as they are.
    later = [season for season in known.seasons if season.year > seasons[-1].year]
    return _store(app, server, replace(known, seasons=(*seasons, *later)), nfl, updating)


def _store(
    app: App, server: str, league: League, nfl: NflData, updating: LeagueEntry | None = None
) -> LeagueEntry:
    """Store all of a league's seasons, in place of those that were stored."""
    with app.store.writing():
        if updating:
            _still_connected(app, updating)
        save_nfl(app.store, nfl, app.now())
        entry = _save(app, server, league, updating, is_whole=True)
        health.note_full_sync(app.store, entry.id, app.now())
        health.clear_failure(app.store, entry.id, health.SEASON)
    start_fits(app, entry)
    return entry


def _save(
    app: App, server: str, league: League, updating: LeagueEntry | None, *, is_whole: bool
) -> LeagueEntry:
    store, now = app.store, app.now()
    known = leagues.stored_as(store, server, league) or updating
    before = _seasons(app, known) if known else ()
    if known and is_whole:
        leagues.keep_only_years(store, known.id, [season.year for season in league.seasons])
    entry = leagues.save_league(store, server, league, now, known)
    by_year = {season.year: season for season in league.seasons}
    for old in before:
        if old.year in by_year:
            retract(store, entry.id, old, by_year[old.year])
    if before and (is_whole or league.current.id == before[-1].id):
        carry_over(store, entry.id, before[-1], league.current, now)
    return entry


def _seasons(app: App, entry: LeagueEntry) -> tuple[Season, ...]:
    return _still_connected(app, entry).seasons


def _still_connected(app: App, entry: LeagueEntry) -> League:
    """A sync that outlasts /admin disconnect must not bring the league back."""
    seasons = leagues.seasons_as_fetched(app.store, entry.id)
    if not seasons:
        raise InputError(f"{entry.name} has been disconnected.")
    return League(entry.platform, seasons)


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
