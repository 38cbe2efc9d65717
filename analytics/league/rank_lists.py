"""The kinds of published ranks, and when a list of each still speaks of the present."""

from datetime import date, timedelta
from typing import Literal

from analytics.league.nfl import Calendar
from analytics.league.rules import Rules

# Dynasty lists for one and for two quarterbacks; the experts' before the season and during it.
ListKind = Literal["dynasty 1qb", "dynasty 2qb", "draft", "rest of season"]

# A game, and its injuries, can pass unseen by projections of this age, but not two.
LATER_WEEKS_LAST = timedelta(days=8)
# Both come weekly. Little changes a dynasty list, or any list while no games are played.
_SLOW_LIST_LASTS = timedelta(days=60)
_LIST_IN_SEASON_LASTS = timedelta(days=14)
# The first list for the rest of the season comes out on the Friday of this week.
_LAST_WEEK_OF_DRAFT_LISTS = 2


def week_begins(season: int, week: int) -> date:
    """Find the Tuesday that opens an NFL week. Week 1's is the day after Labor Day."""
    first = date(season, 9, 1)
    labor_day = first + timedelta(days=-first.weekday() % 7)
    return labor_day + timedelta(days=1, weeks=week - 1)


def football_day(today: date, calendar: Calendar | None) -> date:
    """Return today, or the end of the calendar's week if the NFL's data has not got further."""
    if calendar and calendar.phase in ("pre", "regular"):
        return min(today, week_begins(calendar.season, calendar.week + 1))
    return today


def dynasty_kind(rules: Rules) -> ListKind:
    """Choose the dynasty list for the number of quarterbacks that a league can start."""
    quarterbacks = rules.slots.count("QB") + rules.slots.count("SUPER_FLEX")
    return "dynasty 2qb" if quarterbacks > 1 else "dynasty 1qb"


def is_current(kind: ListKind, published: date, day: date, season: int, week: int) -> bool:
    """Say whether a list may be relied upon on a day before that week of that season."""
    age = day - published
    if kind == "draft":
        lasts = _SLOW_LIST_LASTS if week == 1 else _LIST_IN_SEASON_LASTS
        return published.year == season and week <= _LAST_WEEK_OF_DRAFT_LISTS and age <= lasts
    if kind == "rest of season":
        # January belongs to the season before.
        its_season = published.year - (published.month < 3)
        return its_season == season and age <= _LIST_IN_SEASON_LASTS
    return age <= _SLOW_LIST_LASTS
