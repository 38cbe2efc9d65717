"""Keeping replies of the NFL's feeds that fail their checks out of the store, and noting why."""

import logging
from collections.abc import Awaitable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from analytics.league.nfl import WHOLE_SEASON, Calendar, Player
from analytics.league.scoring import StatLines
from bot.app import App
from storage.errors import OddReplyError, UnavailableError
from storage.sources.checks.differences import Check, Difference, grounds_to_refuse, in_words
from storage.sources.checks.stat_lines import (
    ball_carriers,
    projections_differences,
    stats_differences,
)
from storage.store.feed_faults import CheckedFeed, FeedPart, clear_fault, feed_faults, note_fault
from storage.store.nfl import NflStore

T = TypeVar("T")

# Each feed's service, and its name.
FEEDS: Mapping[CheckedFeed, tuple[str, str]] = {
    "calendar": ("Sleeper", "NFL calendar"),
    "players": ("Sleeper", "list of players"),
    "stats": ("Sleeper", "stats"),
    "projections": ("Sleeper", "projections"),
    "games": ("nflverse", "NFL schedule"),
    "crosswalk": ("DynastyProcess", "list of ESPN's ids"),
    "ids": ("DynastyProcess", "list of FantasyPros' ids"),
    "values": ("DynastyProcess", "market values"),
    "ranks": ("DynastyProcess", "experts' ranks"),
}
NO_LINES = StatLines.of({})

log = logging.getLogger(__name__)


class Screen:
    """Judges the replies of one round of fetching, and keeps the record of those refused."""

    def __init__(self, app: App) -> None:
        self._store, self._now = app.store, app.now()
        self.faults = feed_faults(self._store, self._now)
        # Why each reply of this round was refused.
        self.errors: dict[FeedPart, OddReplyError] = {}
        self._passed: list[FeedPart] = []

    async def read(
        self, part: FeedPart, call: Awaitable[T], *, is_optional: bool = True
    ) -> T | None:
        """Await a fetch, and return None if its reply is unreadable or an optional feed is down."""
        try:
            return await call
        except OddReplyError as error:
            self.errors[part] = OddReplyError(error.service, f"{error.sent}, for {_name(part)}")
        except UnavailableError:
            if not is_optional:
                raise
        return None

    def admits(self, part: FeedPart, check: Check[T], new: T, stored: T | None) -> bool:
        """Tell whether a reply may take the place of the stored one."""
        fault = self.faults.get(part)
        refused_for = self._now - fault.since if fault else timedelta(0)
        if differences := grounds_to_refuse(check, new, stored, refused_for):
            self.errors[part] = refusal(part, differences)
        else:
            self._passed.append(part)
        return not differences

    def record(self) -> None:
        """Write down this round's refusals, and clear those of the parts that have mended."""
        for part, error in self.errors.items():
            if part not in self.faults:
                log.warning("%s", error.finding)
            note_fault(self._store, part, error.finding, self._now)
        for part in self.faults.keys() & (set(self._passed) - self.errors.keys()):
            clear_fault(self._store, part)


def refusal(part: FeedPart, differences: Sequence[Difference]) -> OddReplyError:
    """Make the error that names a reply and its differences."""
    return OddReplyError(FEEDS[part.feed][0], in_words(_name(part), differences))


def lines_check(
    part: FeedPart, calendar: Calendar, players: Mapping[str, Player]
) -> Check[StatLines]:
    """Return the check for a period's stats or projections."""
    check = stats_differences if part.feed == "stats" else projections_differences
    return partial(check, period=(part.season, part.week), calendar=calendar, players=players)


def ids_in_stats(stored: NflStore, calendar: Calendar) -> list[str]:
    """List the ball carriers of the last two stored weeks, whom a list of players has to have."""
    recent = sorted(
        period for period in stored.fetched("stats") if period[0] >= calendar.season - 1
    )
    weeks = (stored.stats(*period) for period in recent[-2:])
    return sorted({player for lines in weeks if lines for player in ball_carriers(lines)})


def _name(part: FeedPart) -> str:
    name = FEEDS[part.feed][1]
    if not part.season:
        return f"its {name}"
    if part.week == WHOLE_SEASON:
        return f"{name} of {part.season}"
    return f"{name} of week {part.week}, {part.season}"
