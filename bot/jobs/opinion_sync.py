"""Fetching market values, experts' ranks and later weeks' projections. All are optional."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from analytics.league.nfl import Calendar, World, weeks_in
from analytics.league.scoring import StatLines
from bot.app import App
from bot.jobs.screening import NO_LINES, Screen, lines_check
from storage.sources import dynastyprocess
from storage.sources.calls import Getter, together
from storage.sources.checks.nfl import ids_differences, ranks_differences
from storage.sources.dynastyprocess import PublishedList
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.nfl import fetch_projections
from storage.store.feed_faults import FeedPart
from storage.store.nfl import NflStore
from storage.store.opinions import OpinionStore

T = TypeVar("T")

LIST_FEEDS = {
    FeedPart("values"): dynastyprocess.fetch_values,
    FeedPart("ranks"): dynastyprocess.fetch_ranks,
}
_LISTS_LAST = timedelta(hours=12)
_LATER_WEEKS_LAST = timedelta(days=1)
# However many leagues sync meanwhile, a feed that is down is asked no more often.
_RETRY_AFTER = timedelta(minutes=15)
# After this many weeks have failed, the feed is taken to be down.
_MOST_MISSES = 2


def update_opinions(app: App, demo: Getter | None = None) -> None:
    """Fetch and store the opinions that have grown old, or all of those of a `demo` service."""
    world: World = "demo" if demo else "nfl"
    sync = _OpinionSync(app, world, demo)
    if calendar := sync.nfl.calendar():
        sync.update_lists()
        sync.update_later_weeks(calendar)
        # The record is of the real feeds.
        if demo is None:
            sync.screen.record()


class _OpinionSync:
    """One round of fetching, for the real NFL or the demo's."""

    def __init__(self, app: App, world: World, demo: Getter | None) -> None:
        self._app, self._demo, self._now = app, demo, app.now()
        self._stored = OpinionStore(app.store, world)
        self.nfl = NflStore(app.store, world)
        self.screen = Screen(app)

    def update_lists(self) -> None:
        """Fetch the dynasty values and the experts' ranks, and store those that pass the checks."""
        base = None if self._demo else self._app.settings.nflverse_url
        fetched = {
            FeedPart("values"): self._stored.ranks_fetched("dynasty 1qb"),
            FeedPart("ranks"): self._stored.ranks_fetched("draft", "rest of season"),
        }
        # Refused ids are asked for only with the lists, and a hiccup must not stand for hours.
        lasts = timedelta(0) if FeedPart("ids") in self.screen.faults else _LISTS_LAST
        due = [part for part, at in fetched.items() if self._is_old(at, lasts)]
        if not due or not self._may_ask("rank lists"):
            return

        def fetch(part: FeedPart, getter: Getter) -> Awaitable[list[PublishedList] | None]:
            return self.screen.read(part, LIST_FEEDS[part](getter, base))

        replies = self._run(lambda getter: together(fetch(part, getter) for part in due))
        lists = [(part, each) for part, got in zip(due, replies, strict=True) for each in got or ()]
        if not lists:
            return
        published, players = [each for _, each in lists], self.nfl.players()
        matched = dynastyprocess.match_players(published, self._ids(published, base), players)
        has_news = False
        for part, each in lists:
            check = partial(ranks_differences, rows=len(each.rows), today=self._now.date())
            new, old = matched[each.kind], self._stored.ranks(each.kind)
            if self.screen.admits(part, check, new, old):
                self._stored.save_ranks(each.kind, new, self._now)
                has_news |= old is None or new.published > old.published
        if has_news:
            self._stored.prune_ranks(self._now.date())

    def _ids(self, lists: Sequence[PublishedList], base: object | None) -> dict[str, str]:
        """Fetch our ids for FantasyPros'. Without good ones, players are matched by name."""
        part = FeedPart("ids")
        ids = self._run(lambda get: self.screen.read(part, dynastyprocess.fetch_ids(get, base)))
        check = partial(ids_differences, lists=lists, players=self.nfl.players())
        return ids if ids is not None and self.screen.admits(part, check, ids, None) else {}

    def update_later_weeks(self, calendar: Calendar) -> None:
        """Fetch the projections of the weeks after this one, and store those that pass."""
        if calendar.phase not in ("pre", "regular"):
            return
        season, fetched = calendar.season, self._stored.weeks_fetched(calendar.season)
        later = range(max(calendar.week, 1) + 1, weeks_in(season) + 1)
        due = [week for week in later if self._is_old(fetched.get(week), _LATER_WEEKS_LAST)]
        if not due or not self._may_ask("later weeks"):
            return
        base, misses = None if self._demo else self._app.settings.sleeper_url, 0

        async def fetch(week: int, getter: Getter) -> StatLines:
            return await fetch_projections(Sleeper(getter, base), season, week) or NO_LINES

        def read(part: FeedPart, getter: Getter) -> Awaitable[StatLines | None]:
            return self.screen.read(part, fetch(part.week, getter))

        # One at a time: each reply is megabytes, and somebody's refresh may be waiting.
        for week in due:
            part, players = FeedPart("projections", season, week), self.nfl.players()
            new, old = self._run(partial(read, part)), self._stored.later_week(season, week)
            check = lines_check(part, calendar, players)
            if new is not None and self.screen.admits(part, check, new, old) and new:
                self._stored.save_later_week(calendar, week, new, players, self._now)
            elif (misses := misses + 1) >= _MOST_MISSES:
                return

    def _is_old(self, fetched: datetime | None, lasts: timedelta) -> bool:
        return self._demo is not None or fetched is None or self._now - fetched >= lasts

    def _may_ask(self, feed: str) -> bool:
        return self._demo is not None or self._app.jobs.is_due(feed, self._now, _RETRY_AFTER)

    def _run(self, call: Callable[[Getter], Awaitable[T]]) -> T:
        return self._app.network.run(lambda http: call(self._demo or http))
