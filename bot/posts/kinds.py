"""The kinds of post: what each is about, and when it goes out until the commissioner says."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from bot.posts import news
from bot.posts.news import News
from bot.posts.weeks import WEEK, sunday_kickoff, sunday_of
from bot.replies.when import DAYS
from bot.snapshot.view import Snapshot


@dataclass(frozen=True)
class WeeklyTime:
    """When a weekly post goes out by default, and for how long it is worth sending."""

    # Monday is 0.
    day: int
    time: time
    # The first week of the season that can bring such a post, if any.
    first_week: Callable[[Snapshot], int | None]
    # From when a post was due, to when it is no longer worth sending.
    useful_until: Callable[[datetime], datetime] = sunday_kickoff

    def not_before(self, snapshot: Snapshot) -> datetime | None:
        """Find the earliest moment for the next such post, or None if this season has no more."""
        week = self.first_week(snapshot) if snapshot.league.current.current_week else None
        return None if week is None else max(snapshot.now, sunday_of(snapshot, week) - WEEK)


@dataclass(frozen=True)
class PostKind:
    """A kind of post that a league can switch on. `writers` says how each is written."""

    # Typed, and stored with schedules and posts, so it never changes.
    name: str
    title: str
    # Oldest first.
    news: Callable[[Snapshot], list[News]]
    # Why there is nothing to post, when there is not.
    no_news: str
    # A weekly time, or the words for the event that brings the post.
    timing: WeeklyTime | str
    by_default: bool = False


def _deadline_week(snapshot: Snapshot) -> int | None:
    week = snapshot.league.current.rules.trade_deadline_week
    return week if news.trade_deadline(snapshot) else None


def _current_week(snapshot: Snapshot) -> int | None:
    return snapshot.league.current.current_week


def _week_after_a_game(snapshot: Snapshot) -> int:
    season = snapshot.league.current
    return max(season.last_scored_week, season.rules.first_week) + 1


_OFF_SEASON = "the league is out of season"
_NO_TRADE = "the league has made no trade this season"

WEEKLY = PostKind(
    "weekly",
    "weekly post",
    news.coming_week,
    f"{_OFF_SEASON}, or has no games set",
    WeeklyTime(DAYS.index("Thursday"), time(10), _current_week),
    by_default=True,
)
RECAP = PostKind(
    "recap",
    "recap",
    news.final_week,
    "no week has just ended",
    WeeklyTime(DAYS.index("Tuesday"), time(10), _week_after_a_game),
    by_default=True,
)
LIVE = PostKind(
    "live",
    "live scoreboard",
    news.live_week,
    f"{_OFF_SEASON}, or has no games set",
    "at the week's first kickoff, and edits itself until the scores are final",
)
TRADES = PostKind(
    "trades", "trade post", news.trades, _NO_TRADE, "as trades complete, in season", by_default=True
)
OFFSEASON_TRADES = PostKind(
    "offseason-trades",
    "off-season trade post",
    news.offseason_trades,
    _NO_TRADE,
    "as trades complete, out of season",
)
WAIVERS = PostKind(
    "waivers",
    "waiver digest",
    news.waivers,
    f"nobody has added a player lately, or {_OFF_SEASON}",
    WeeklyTime(
        DAYS.index("Wednesday"), time(12), _current_week, lambda due: due + timedelta(days=2)
    ),
)
TRADE_DEADLINE = PostKind(
    "trade-deadline",
    "trade deadline reminder",
    news.trade_deadline,
    "no trade deadline lies ahead",
    WeeklyTime(DAYS.index("Wednesday"), time(12), _deadline_week),
)
KEEPER_DEADLINE = PostKind(
    "keeper-deadline",
    "keeper deadline reminder",
    news.keeper_deadline,
    "no keeper deadline lies ahead",
    "three days before the deadline",
)
GRADES = PostKind(
    "grades",
    "post of draft grades",
    news.draft_grades,
    "this season's draft is not done",
    "when the draft ends",
)
NEW_SEASON = PostKind(
    "new-season",
    "notice of a new season",
    news.new_season,
    _OFF_SEASON,
    "when the league is renewed",
    by_default=True,
)

KINDS = {
    kind.name: kind
    for kind in (
        *(WEEKLY, RECAP, TRADES, OFFSEASON_TRADES, WAIVERS),
        *(TRADE_DEADLINE, KEEPER_DEADLINE, GRADES, NEW_SEASON, LIVE),
    )
}
