"""Where a league's week stands against the calendar."""

from datetime import UTC, date, datetime, time, timedelta

from bot.commands.context import Context
from bot.replies.when import DAYS, last_and_next

NFL_ZONE = "America/New_York"
WEEK = timedelta(weeks=1)


def sunday_kickoff(after: datetime) -> datetime:
    """When most of a week's games begin, and advice on them is too late."""
    return last_and_next(DAYS.index("Sunday"), time(13), NFL_ZONE, after)[1]


def kickoffs(context: Context, week: int) -> dict[str, datetime]:
    """By NFL team. Empty while the NFL's schedule is unknown."""
    games = context.nfl.games(context.league.current.year)
    return {team: g.kickoff for g in games if g.week == week for team in (g.home, g.away)}


def sunday_of(context: Context, week: int) -> datetime:
    if known := kickoffs(context, week):
        return sunday_kickoff(min(known.values()) - timedelta(hours=12))
    # The season opens in the week of the first Monday in September.
    september = date(context.league.current.year, 9, 1)
    labor_day = september + timedelta(days=-september.weekday() % 7)
    return sunday_kickoff(datetime.combine(labor_day, time(), UTC) + (week - 1) * WEEK)


def awaits_final_scores(context: Context) -> bool:
    """Whether the week's Sunday has come, and the platform has yet to close the week."""
    season, now = context.league.current, context.now
    week = season.current_week
    if week is None:
        return False
    # From Sunday to Wednesday, a week that has scores is the old one, whatever the dates say.
    before_thursday = sunday_kickoff(now) - now > timedelta(days=3, hours=13)
    has_scores = any(entry.points for entry in season.team_weeks if entry.week == week)
    return (before_thursday and has_scores) or timedelta() <= now - sunday_of(context, week) < WEEK


def week_lies_ahead(context: Context) -> bool:
    """A league is in season from the day of its draft, weeks before the first game."""
    week = context.league.current.current_week
    is_near = week is not None and sunday_of(context, week) <= sunday_kickoff(context.now)
    return is_near and not awaits_final_scores(context)
