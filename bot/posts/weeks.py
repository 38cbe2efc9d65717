"""Where a league's week stands against the calendar."""

from datetime import UTC, date, datetime, time, timedelta

from bot.replies.when import DAYS, last_and_next
from bot.snapshot.view import Snapshot

NFL_ZONE = "America/New_York"
WEEK = timedelta(weeks=1)
# From a kickoff until its points have settled, overtime and delays included.
GAME_IS_ON = timedelta(hours=4, minutes=30)


def sunday_kickoff(after: datetime) -> datetime:
    """Find the next Sunday at 1 pm Eastern, when most games begin and advice is too late."""
    return last_and_next(DAYS.index("Sunday"), time(13), NFL_ZONE, after)[1]


def kickoffs(snapshot: Snapshot, week: int) -> dict[str, datetime]:
    """Map each NFL team to its kickoff that week. Empty while the schedule is unknown."""
    games = snapshot.nfl.games(snapshot.league.current.year)
    return {team: g.kickoff for g in games if g.week == week for team in (g.home, g.away)}


def games_are_on(snapshot: Snapshot) -> bool:
    """Tell whether an NFL game of the league's current week is being played, or has just been."""
    week = snapshot.league.current.current_week
    starts = kickoffs(snapshot, week).values() if week else ()
    return any(start <= snapshot.now < start + GAME_IS_ON for start in starts)


def sunday_of(snapshot: Snapshot, week: int) -> datetime:
    """Find when the Sunday games of a week of the current season begin."""
    if known := kickoffs(snapshot, week):
        return sunday_kickoff(min(known.values()) - timedelta(hours=12))
    # The season opens in the week of the first Monday in September.
    september = date(snapshot.league.current.year, 9, 1)
    labor_day = september + timedelta(days=-september.weekday() % 7)
    return sunday_kickoff(datetime.combine(labor_day, time(), UTC) + (week - 1) * WEEK)


def awaits_final_scores(snapshot: Snapshot) -> bool:
    """Tell whether the week's Sunday has come, and the platform has yet to close the week."""
    season, now = snapshot.league.current, snapshot.now
    week = season.current_week
    if week is None:
        return False
    # From Sunday to Wednesday, a week that has scores is the old one, whatever the dates say.
    before_thursday = sunday_kickoff(now) - now > timedelta(days=3, hours=13)
    has_scores = any(entry.points for entry in season.team_weeks if entry.week == week)
    return (before_thursday and has_scores) or timedelta() <= now - sunday_of(snapshot, week) < WEEK


def week_lies_ahead(snapshot: Snapshot) -> bool:
    """Tell whether the league's current week is the one to be played this coming Sunday."""
    week = snapshot.league.current.current_week
    is_near = week is not None and sunday_of(snapshot, week) <= sunday_kickoff(snapshot.now)
    return is_near and not awaits_final_scores(snapshot)
