"""Stored verdicts on completed trades, beside what those trades have brought since."""

from dataclasses import dataclass
from datetime import datetime

from analytics.trades.completed import completed_trades
from analytics.trades.hindsight import TradeResults
from bot.snapshot.view import Snapshot
from storage.store.verdicts import details_of


@dataclass(frozen=True)
class SideSince:
    """One side of a reviewed trade: what was expected for it, and what it has had so far."""

    team: int
    name: str
    gets: tuple[str, ...]
    # The verdict's gain in points, over all the seasons that it counted.
    expected: float
    # What its new players have scored as its starters, over a free agent, less the same for those
    # it gave away. A pick counts through the player taken with it.
    so_far: float


@dataclass(frozen=True)
class Hindsight:
    """The verdict on a completed trade, beside what the trade has brought since."""

    year: int
    week: int
    traded_at: datetime
    # The side that the verdict favoured comes first.
    sides: tuple[SideSince, ...]
    # Weeks played since, in the seasons that count.
    weeks: int

    @property
    def has_held(self) -> bool | None:
        """Whether the favoured side is ahead. None while nothing parts the sides."""
        first, *others = (side.so_far for side in self.sides)
        return None if first == max(others) else first > max(others)


def verdicts_in_hindsight(snapshot: Snapshot) -> list[Hindsight]:
    """List the completed trades that have a verdict, with their results, the latest first."""
    stored = details_of(snapshot.store, snapshot.entry.id)
    results, found = TradeResults(snapshot.league, snapshot.nfl.players()), []
    for trade in reversed(completed_trades(snapshot.league)):
        if (details := stored.get(trade.topic)) and details.gains:
            brought, weeks = results.since(trade, details.week, details.free_agents)
            sides = [
                SideSince(t["id"], t["name"], tuple(t["gets"]), gain, round(brought[t["id"]], 2))
                for t, gain in zip(details.data["teams"], details.gains, strict=True)
            ]
            ranked = tuple(sorted(sides, key=lambda side: -side.expected))
            found.append(Hindsight(details.year, details.week, trade.move.time, ranked, weeks))
    return found
