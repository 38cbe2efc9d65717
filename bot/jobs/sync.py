"""Keeping connected leagues, and the NFL data that they need, up to date."""

import contextlib
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from analytics.league.history import League
from bot.app import App
from bot.jobs.connect import fetch_league
from bot.jobs.freshness import overdue_feeds, watched
from bot.jobs.league_screening import noting_odd_replies, screen_season
from bot.jobs.nfl_sync import update_nfl
from bot.jobs.platforms import service_of
from bot.jobs.saving import connected_league, save_seasons
from bot.runtime.runner import Job, Progress
from storage.errors import GoneError, OddReplyError, UnavailableError
from storage.store import health
from storage.store.feed_faults import feed_faults
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore
from storage.store.silence import active_leagues

_SYNC_EVERY = timedelta(hours=1)
_TURNS_AN_HOUR = 20
_MEND_EVERY = timedelta(days=1)


def sync_league(
    app: App, entry: LeagueEntry, *, hurry: bool = False, mend: bool = False, whole: bool = False
) -> Job[LeagueEntry]:
    """Start the job that fetches the current season, or its renewal, and the NFL data it needs.

    `mend` also checks which earlier seasons there are, asks again for what they lack, and reads
    one of them again, in turns. `whole` reads them all again.
    """

    def work(progress: Progress) -> LeagueEntry:
        league = connected_league(app, entry)
        if not league.service:
            return entry
        progress(f"Fetching the latest from {league.service}")
        try:
            with (
                watched(app, entry.id, health.SEASON),
                noting_odd_replies(app, entry.id, hurry=hurry),
            ):
                fresh = _sync_season(app, entry, league, hurry)
        except OddReplyError:
            # The NFL's feeds go on, and a new list of players may be all that the rosters lack.
            if not hurry:
                with contextlib.suppress(UnavailableError):
                    update_nfl(app, league.seasons)
            raise
        except GoneError:
            remade = None if hurry else _find_remade(app, entry, league)
            if remade is None:
                raise
            known = replace(league, seasons=league.seasons[:-1] or league.seasons)
            fresh = fetch_league(app, entry.server, remade, known, progress, entry)
        if hurry:
            update_nfl(app, connected_league(app, entry).seasons, hurry=True)
            return fresh
        with watched(app, entry.id, health.RENEWAL):
            fresh = _follow_renewals(app, fresh, progress)
        progress("Reading players and weekly stats")
        _sync_feeds(app, fresh)
        if mend or whole:
            league = connected_league(app, entry)
            reread = [season.year for season in league.seasons[:-1]]
            if reread and not whole:
                reread = [reread[app.now().toordinal() % len(reread)]]
            return fetch_league(
                app, entry.server, league.current.id, league, progress, entry, reread
            )
        app.after_sync(fresh)
        return fresh

    key = ("league", entry.id, hurry, mend, whole)
    return app.jobs.start("refresh" if hurry else "sync", key, work, entry.platform)


def _sync_season(app: App, entry: LeagueEntry, league: League, hurry: bool) -> LeagueEntry:
    """Fetch the current season and save it at once, as somebody may be waiting."""
    service = service_of(league.platform)
    current = service.refetch(app, entry.server, league.current, hurry)
    if not hurry and connected_league(app, entry).current != league.current:
        # A refresh has overtaken this sync, and what it brought must not be undone.
        current = service.refetch(app, entry.server, current, True)
    screen_season(app, league.service or "", current, league.current, entry.id)
    with app.store.writing():
        stored = connected_league(app, entry)
        if current.id not in {season.id for season in stored.seasons}:
            # Another sync has meanwhile found that season's replacement.
            return entry
        return save_seasons(
            app, entry.server, replace(league, seasons=(current,)), entry, is_whole=False
        )


def _find_remade(app: App, entry: LeagueEntry, league: League) -> str | None:
    """Find the id to connect in place of a current season that is gone."""
    service = service_of(league.platform)
    found = (service.find_renewal(app, entry.server, season) for season in league.seasons[-2:])
    return next(filter(None, found), None)


def _follow_renewals(app: App, entry: LeagueEntry, progress: Progress) -> LeagueEntry:
    """Move a league whose season is over on to its latest season, if there is one."""
    league, now = connected_league(app, entry), app.now()
    season = league.current
    # In January a season may still be on. One that was abandoned never ends, but may be renewed.
    if season.status != "complete" and (now.year, now.month) < (season.year + 1, 3):
        return entry
    renewal = service_of(league.platform).find_renewal(app, entry.server, season)
    if renewal is None:
        return entry
    entry = fetch_league(app, entry.server, renewal, league, progress, entry)
    has_moved = connected_league(app, entry).current.year > season.year
    return _follow_renewals(app, entry, progress) if has_moved else entry


def _sync_feeds(app: App, entry: LeagueEntry) -> None:
    """Update the NFL's feeds, and judge them by their ages: an optional one fails silently."""
    seasons = connected_league(app, entry).seasons
    try:
        update_nfl(app, seasons)
        health.note_full_sync(app.store, entry.id, app.now())
    finally:
        overdue = overdue_feeds(NflStore(app.store), seasons[-1], app.now())
        refused = {part.feed for part in feed_faults(app.store, app.now())}
        if reason := ", ".join([*(feed.name for feed in overdue), *sorted(refused)]):
            health.note_failure(app.store, entry.id, health.FEEDS, "passing", reason, app.now())
        else:
            health.clear_failure(app.store, entry.id, health.FEEDS)


def sync_due(app: App) -> None:
    """Start background syncs of whatever has grown old. The bot calls this every few minutes."""

    def sync_all(_: Progress) -> None:
        # The NFL goes first, so that the leagues find its data there and do not each fetch it.
        if app.jobs.is_due("nfl", app.now(), _SYNC_EVERY):
            with contextlib.suppress(UnavailableError):
                update_nfl(app, ())
        entries = active_leagues(app.store)
        due = (entry for entry in entries if app.jobs.is_due(entry.id, app.now(), _SYNC_EVERY))
        # Spread over the hour, or they would use up the rate limit while askers and posts wait.
        mends_left = 1 + len(entries) // (24 * _TURNS_AN_HOUR)
        for entry in islice(due, 3 + len(entries) // _TURNS_AN_HOUR):
            app.after_sync(entry)
            mend = mends_left > 0 and app.jobs.is_due((entry.id, "mend"), app.now(), _MEND_EVERY)
            mends_left -= mend
            sync_league(app, entry, mend=mend)

    app.jobs.start("sync", "due", sync_all)
