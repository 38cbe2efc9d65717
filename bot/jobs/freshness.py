"""Which of an answer's inputs are overdue, and keeping a record of the work that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from analytics.errors import InputError
from analytics.league.history import Season
from analytics.words import ago
from bot.app import App
from bot.jobs.runner import StoppedError
from storage.errors import GoneError, LastingError, UnavailableError
from storage.store import health
from storage.store.nfl import NflStore

# With older league data than this, posts wait and answers begin with a warning.
LEAGUE_LASTS = timedelta(hours=12)
# Each is several missed turns of its feed.
_DAILY_FEED_LASTS = timedelta(days=3)
_WEEKLY_FEED_LASTS = timedelta(days=8)


@dataclass(frozen=True)
class Overdue:
    # What it is, as the subject of "fetched 3 days ago".
    name: str
    age: timedelta

    def __str__(self) -> str:
        return f"{self.name} fetched {ago(self.age)}"


def overdue_feeds(nfl: NflStore, season: Season, now: datetime) -> list[Overdue]:
    """List the NFL's feeds that this season needs and that have stopped coming, oldest first."""
    needed = {"Injuries": (nfl.last_fetched("players"), _DAILY_FEED_LASTS)}
    if season.current_week:
        needed["Projections"] = (nfl.last_fetched("projections"), _DAILY_FEED_LASTS)
        needed["NFL schedule"] = (nfl.last_fetched("games"), _WEEKLY_FEED_LASTS)
        stats = nfl.fetched("stats")
        played = range(1, season.last_scored_week + 1)
        if lacking := [week for week in played if (season.year, week) not in stats]:
            # The stats are as old as the last week before the hole, whatever came after it.
            earlier = [at for period, at in stats.items() if period < (season.year, lacking[0])]
            needed["Stats"] = (max(earlier, default=None), _DAILY_FEED_LASTS)
    overdue = [
        Overdue(name, now - at) for name, (at, lasts) in needed.items() if at and now - at > lasts
    ]
    return sorted(overdue, key=lambda feed: -feed.age)


@contextmanager
def watched(app: App, league: int, task: str) -> Iterator[None]:
    """Record whether the work inside succeeds, for /admin status. Its errors pass through."""
    try:
        yield
    except StoppedError:
        raise
    except Exception as error:
        # A full disk must not hide the error itself.
        with suppress(sqlite3.Error):
            health.note_failure(app.store, league, task, *_described(error), app.now())
        raise
    health.clear_failure(app.store, league, task)


def _described(error: Exception) -> tuple[health.Cause, str]:
    if isinstance(error, GoneError):
        return "gone", str(error)
    if isinstance(error, LastingError | InputError):
        return "lasting", str(error)
    if isinstance(error, UnavailableError):
        return "passing", str(error)
    return "passing", "Something went wrong on my side. The details are in the host's log."
