"""The kinds of post: what each is about, when it may go out, and who writes it."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import cast

from bot.commands.context import Context
from bot.posts.when import DAYS, last_and_next
from bot.reply import Reply

NFL_ZONE = "America/New_York"


@dataclass(frozen=True)
class Kind:
    # Stored with schedules and posts, so it never changes.
    name: str
    title: str
    # "module:function" taking a Context and returning a Reply, or None with nothing to say.
    writer: str
    # When it goes out until the commissioner says otherwise. Monday is 0.
    day: int
    time: time
    # What a post written now would be about; None out of season.
    topic: Callable[[Context], str | None]
    # Whether that topic's time has come. If not, a post that is due waits.
    is_ready: Callable[[Context], bool]
    # From when a post was due, to when it is no longer worth sending.
    useful_until: Callable[[datetime], datetime]

    def write(self, context: Context) -> Reply | None:
        return cast(Reply | None, pkgutil.resolve_name(self.writer)(context))


def _current_week(context: Context) -> str | None:
    season = context.league.current
    return f"week {season.current_week} of {season.year}" if season.current_week else None


def _sunday_kickoff(after: datetime) -> datetime:
    """When most of a week's games begin, and advice on them is too late."""
    return last_and_next(DAYS.index("Sunday"), time(13), NFL_ZONE, after)[1]


def _week_lies_ahead(context: Context) -> bool:
    season, now = context.league.current, context.now
    week, sunday = season.current_week, _sunday_kickoff(now)
    # A league is in season from the day of its draft, weeks before the first game.
    kickoffs = [game.kickoff for game in context.nfl.games(season.year) if game.week == week]
    if kickoffs and min(kickoffs) > sunday + timedelta(days=1):
        return False
    # From Sunday to Wednesday, a week that has scores is the old one, not yet made final.
    before_thursday = sunday - now > timedelta(days=3, hours=13)
    has_scores = any(entry.points for entry in season.team_weeks if entry.week == week)
    return not (before_thursday and has_scores)


WEEKLY = Kind(
    "weekly",
    "weekly post",
    "bot.posts.weekly:weekly_post",
    DAYS.index("Thursday"),
    time(10),
    topic=_current_week,
    is_ready=_week_lies_ahead,
    useful_until=_sunday_kickoff,
)

KINDS = {kind.name: kind for kind in (WEEKLY,)}
