"""Fetching market values, experts' ranks and later weeks' projections. All are optional."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from analytics.league.nfl import Calendar, World, weeks_in
from analytics.league.scoring import StatLines
from bot.app import App
from storage.sources import dynastyprocess
from storage.sources.calls import Getter, together
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.nfl import fetch_projections
from storage.store.nfl import NflStore
from storage.store.opinions import OpinionStore

T = TypeVar("T")

_LISTS_LAST = timedelta(hours=12)
_LATER_WEEKS_LAST = timedelta(days=1)
# However many leagues sync meanwhile, a feed that is down is asked no more often.
_RETRY_AFTER = timedelta(minutes=15)
# After this many weeks have failed, the feed is taken to be down.
_MOST_MISSES = 2
# Whole lists hold some 400 players or more.
_FEWEST_RANKED = 100


def update_opinions(app: App, demo: Getter | None = None) -> None:
    """Fetch and store the opinions that have grown old, or all of those of a `demo` service."""
    world: World = "demo" if demo else "nfl"
    sync = _OpinionSync(app, world, demo)
    if calendar := sync.nfl.calendar():
        sync.update_lists()
        sync.update_later_weeks(calendar)


class _OpinionSync:
    """One round of fetching, for the real NFL or the demo's."""

    def __init__(self, app: App, world: World, demo: Getter | None) -> None:
        self._app, self._demo, self._now = app, demo, app.now()
        self._stored = OpinionStore(app.store, world)
        self.nfl = NflStore(app.store, world)

    def update_lists(self) -> None:
        """Fetch the dynasty values and the experts' ranks, and store those that look whole."""
        base = None if self._demo else self._app.settings.nflverse_url
        fetched = {
            dynastyprocess.fetch_values: self._stored.ranks_fetched("dynasty 1qb"),
            dynastyprocess.fetch_ranks: self._stored.ranks_fetched("draft", "rest of season"),
        }
        due = [fetch for fetch, at in fetched.items() if self._is_old(at, _LISTS_LAST)]
        if not due or not self._may_ask("rank lists"):
            return
        replies = self._run(lambda getter: together(fetch(getter, base) for fetch in due))
        # A list dated in the future would hide every real one until then.
        tomorrow = self._now.date() + timedelta(days=1)
        lists = [each for reply in replies for each in reply if each.published <= tomorrow]
        if not lists:
            return
        ids = self._run(lambda getter: dynastyprocess.fetch_ids(getter, base))
        for kind, new in dynastyprocess.match_players(lists, ids, self.nfl.players()).items():
            old = self._stored.ranks(kind)
            is_recent = old is not None and new.published - old.published < timedelta(weeks=4)
            fewest = len(old.ranks) / 2 if old and is_recent else 0
            if len(new.ranks) >= max(fewest, _FEWEST_RANKED):
                self._stored.save_ranks(kind, new, self._now)

    def update_later_weeks(self, calendar: Calendar) -> None:
        """Fetch the projections of the weeks after this one, and store those that look whole."""
        if calendar.phase not in ("pre", "regular"):
            return
        season, fetched = calendar.season, self._stored.weeks_fetched(calendar.season)
        later = range(max(calendar.week, 1) + 1, weeks_in(season) + 1)
        due = [week for week in later if self._is_old(fetched.get(week), _LATER_WEEKS_LAST)]
        if not due or not self._may_ask("later weeks"):
            return
        base, misses = None if self._demo else self._app.settings.sleeper_url, 0

        def fetch(week: int, getter: Getter) -> Awaitable[StatLines | None]:
            return fetch_projections(Sleeper(getter, base), season, week)

        # One at a time: each reply is megabytes, and somebody's refresh may be waiting.
        for week in due:
            new, old = self._run(partial(fetch, week)), self._stored.later_week(season, week)
            if new and 2 * len(new) >= len(old or ()):
                self._stored.save_later_week(calendar, week, new, self.nfl.players(), self._now)
            elif (misses := misses + 1) >= _MOST_MISSES:
                return

    def _is_old(self, fetched: datetime | None, lasts: timedelta) -> bool:
        return self._demo is not None or fetched is None or self._now - fetched >= lasts

    def _may_ask(self, feed: str) -> bool:
        return self._demo is not None or self._app.jobs.is_due(feed, self._now, _RETRY_AFTER)

    def _run(self, call: Callable[[Getter], Awaitable[T]]) -> T:
        return self._app.network.run(lambda http: call(self._demo or http))
