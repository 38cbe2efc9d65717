"""Working out what members will ask, as soon as a league's data changes and before they do."""

import logging
import sqlite3
from datetime import timedelta
from functools import partial

from analytics.errors import InputError
from analytics.league.history import Team
from bot.app import App
from bot.commands.dispatch import handler_hooks
from bot.runtime.runner import StoppedError
from bot.snapshot.shared import shared_results
from bot.snapshot.view import Snapshot, take_snapshot
from storage.errors import UnavailableError
from storage.store.leagues import league_by_id
from storage.store.links import links_of
from storage.store.silence import active_leagues

# Looking, rather than being told, also notices a kickoff and a change made in the terminal.
_LOOK_SECONDS = 0.5
_LOG_EVERY = timedelta(hours=1)

log = logging.getLogger(__name__)


def keep_prepared(app: App) -> None:
    """Prepare each league that has changed, until the bot stops."""
    while not app.jobs.stopping.wait(_LOOK_SECONDS):
        try:
            prepare_leagues(app)
        except StoppedError:
            return
        except sqlite3.Error as error:
            log.debug("Preparing must wait for the store: %s", error)


def prepare_leagues(app: App) -> None:
    """Prepare the kept leagues that have changed, and then one team that has a manager linked.

    Teams are many, so each round takes one, and a league that changes never waits for them all.
    """
    waiting: list[tuple[Snapshot, Team]] = []
    for listed in active_leagues(app.store):
        # While the leagues before it were prepared, it may have been synced or disconnected.
        if not (app.shared.is_kept(listed.id) and (entry := league_by_id(app.store, listed.id))):
            continue
        try:
            snapshot = take_snapshot(app, entry, progress=app.give_way)
            shared_results(snapshot).get("prepared", partial(_run_hooks, "prepare", snapshot))
            waiting += [(snapshot, team) for team in _unprepared_teams(snapshot)]
        except (StoppedError, sqlite3.Error):
            raise
        except Exception:
            # One league that cannot be read must not end the preparing of all the others.
            if app.jobs.is_due(("log of preparing", entry.id), app.now(), _LOG_EVERY):
                log.exception("League %s could not be read for preparing", entry.id)
    for snapshot, team in waiting[:1]:
        work = partial(_run_hooks, "prepare_team", snapshot, team)
        shared_results(snapshot).get(f"prepared {team.id}", work)


def _unprepared_teams(snapshot: Snapshot) -> list[Team]:
    linked = {link.team for link in links_of(snapshot.store, snapshot.entry.id)}
    teams, done = snapshot.league.current.teams, shared_results(snapshot)
    return [team for team in teams if team.id in linked and f"prepared {team.id}" not in done]


def _run_hooks(name: str, snapshot: Snapshot, *more: object) -> None:
    for prepare in handler_hooks(name):
        snapshot.progress("Preparing")
        try:
            prepare(snapshot, *more)
        except (InputError, UnavailableError):
            # Whoever asks will be told why this league has no such answer.
            continue
        except StoppedError:
            raise
        except Exception:
            log.exception("Preparing league %s in %s failed", snapshot.entry.id, prepare.__module__)
