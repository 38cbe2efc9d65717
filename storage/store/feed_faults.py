"""The parts of the NFL's feeds whose last reply was refused. They are the same for all leagues."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from storage.store.database import Store
from storage.store.nfl import Feed
from storage.store.times import time_text

CheckedFeed = Feed | Literal["values", "ranks", "ids"]
# A part that has not been asked for in this long is no longer needed, as last week's is not.
_FORGOTTEN_AFTER = timedelta(days=7)


class FeedPart(NamedTuple):
    """One reply's worth of a feed."""

    feed: CheckedFeed
    season: int = 0
    week: int = 0


@dataclass(frozen=True)
class FeedFault:
    """What was wrong with a reply, and the first and latest time that the feed was refused."""

    finding: str
    since: datetime
    latest: datetime


def feed_faults(store: Store, now: datetime) -> dict[FeedPart, FeedFault]:
    """Return the parts that stand refused, latest season and week first."""
    rows = store.db.execute(
        "SELECT * FROM feed_faults WHERE latest > ? ORDER BY feed, season DESC, week DESC",
        [time_text(now - _FORGOTTEN_AFTER)],
    )
    return {
        FeedPart(feed, season, week): FeedFault(finding, *map(datetime.fromisoformat, times))
        for feed, season, week, finding, *times in rows
    }


def note_fault(store: Store, part: FeedPart, finding: str, now: datetime) -> None:
    """Record a refusal. It dates from the feed's first, so that a new week is not new trouble."""
    with store.writing() as db:
        db.execute("DELETE FROM feed_faults WHERE latest <= ?", [time_text(now - _FORGOTTEN_AFTER)])
        db.execute(
            "REPLACE INTO feed_faults SELECT ?, ?, ?, ?, coalesce(min(since), ?), ?"
            " FROM feed_faults WHERE feed = ?",
            (*part, finding, time_text(now), time_text(now), part.feed),
        )


def clear_fault(store: Store, part: FeedPart) -> None:
    """Record that a part has passed its checks."""
    store.db.table("feed_faults").delete_where("feed = ? AND season = ? AND week = ?", part)
