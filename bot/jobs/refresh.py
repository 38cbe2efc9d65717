"""Fresher data for somebody who is waiting. If it does not come, the store still answers."""

import contextlib
import sqlite3
import time
from concurrent.futures import wait
from datetime import timedelta
from typing import Any

from analytics.errors import InputError
from analytics.league.history import League
from bot.app import App
from bot.jobs.nfl_sync import PLAYERS_LAST, update_nfl
from bot.jobs.sync import sync_league
from bot.runtime.runner import Job, Progress
from storage.errors import UnavailableError
from storage.store import health, leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore

_CATCH_UP_AFTER = timedelta(hours=6)
# Under `serve`, askers within this long of each other share one refresh.
_FRESH_FOR = timedelta(seconds=30)
_FRESH_FOR_IN_A_DRAFT = timedelta(seconds=5)


def catch_up_league(app: App, entry: LeagueEntry, progress: Progress) -> LeagueEntry:
    """Sync a league that no running bot keeps up to date, if its last full sync is long ago.

    If that fails, the store still answers. Returns the entry as it then stands.
    """
    last = health.last_full_sync(app.store, entry.id)
    is_recent = last is not None and app.now() - last < _CATCH_UP_AFTER
    if app.serving or is_recent or not _has_service(entry):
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
    """Try briefly to fetch the current season's latest, and return the entry as it then stands."""
    fresh_for = _FRESH_FOR_IN_A_DRAFT if entry.id in app.open_drafts else _FRESH_FOR
    is_fresh = app.serving and app.now() - entry.synced_at < fresh_for
    if is_fresh or not _has_service(entry):
        return entry
    _wait_briefly(app, sync_league(app, entry, hurry=True))
    return leagues.league_by_id(app.store, entry.id) or entry


def refresh_nfl(app: App, players_within: timedelta = PLAYERS_LAST) -> None:
    """Try briefly to fetch the calendar, players, schedule and this week's projections."""

    def work(_: Progress) -> None:
        update_nfl(app, (), players_within, hurry=True)

    nfl = NflStore(app.store)
    asked, listed = nfl.last_fetched("calendar"), nfl.last_fetched("players")
    now = app.now()
    if not (asked and listed and now - asked < _FRESH_FOR and now - listed < players_within):
        _wait_briefly(app, app.jobs.start("refresh", ("nfl", players_within), work))


def _wait_briefly(app: App, job: Job[Any]) -> None:
    """Wait a moment for a refresh. However it fails, the job logs why and the store answers."""
    # The bot's refresh goes on for the next asker; the terminal's ends with the command.
    seconds = 8 if not app.serving else 0.3 if job.follows_failure else 1.5
    # Counted from the first asker, so that a platform that hangs does not slow them all.
    wait([job.future], job.asked_at + seconds - time.monotonic())


def _has_service(entry: LeagueEntry) -> bool:
    return League(entry.platform, ()).service is not None
