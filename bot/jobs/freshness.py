"""Which of an answer's inputs are overdue, and keeping a record of the work that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from analytics.errors import InputError
from analytics.league.history import Season
from bot.app import App
from bot.runtime.runner import StoppedError
from storage.errors import GoneError, LastingError, UnavailableError
from storage.store import health
from storage.store.nfl import Feed, NflStore

# With older league data than this, posts wait and answers begin with a warning.
LEAGUE_LASTS = timedelta(hours=12)
# Each is several missed turns of its feed.
_LASTS: dict[Feed, timedelta] = {
    "players": timedelta(days=3),
    "projections": timedelta(days=3),
    "stats": timedelta(days=3),
    "games": timedelta(days=8),
}
_NAMES: dict[Feed, str] = {
    "players": "injuries",
    "stats": "stats",
    "projections": "projections",
    "games": "kickoff times",
}


@dataclass(frozen=True)
class Overdue:
    """An NFL feed that has stopped coming, and how old its data is."""

    feed: Feed
    age: timedelta

    @property
    def name(self) -> str:
        """What a manager would call the feed."""
        return _NAMES[self.feed]


def overdue_feeds(nfl: NflStore, season: Season, now: datetime) -> list[Overdue]:
    """List the NFL's feeds that this season needs and that have stopped coming, oldest first."""
    needed: dict[Feed, datetime | None] = {"players": nfl.last_fetched("players")}
    if season.current_week:
        needed["projections"] = nfl.last_fetched("projections")
        needed["games"] = nfl.last_fetched("games")
        stats = nfl.fetched("stats")
        played = range(1, season.last_scored_week + 1)
        if lacking := [week for week in played if (season.year, week) not in stats]:
            # The stats are as old as the last week before the hole, whatever came after it.
            earlier = [at for period, at in stats.items() if period < (season.year, lacking[0])]
            needed["stats"] = max(earlier, default=None)
    ages = [Overdue(feed, now - at) for feed, at in needed.items() if at]
    return sorted((each for each in ages if each.age > _LASTS[each.feed]), key=lambda e: -e.age)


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
    """Sort an error by its cause, and word it for an admin."""
    if isinstance(error, GoneError):
        return "gone", str(error)
    if isinstance(error, LastingError | InputError):
        return "lasting", str(error)
    if isinstance(error, UnavailableError):
        return "passing", str(error)
    return "passing", "Something went wrong on my side. The details are in the host's log."
