"""A snapshot as of an earlier time, for reviews of old trades, draft grades and backtests."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import cached_property

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, Game, Player
from analytics.league.rank_lists import week_begins
from analytics.league.scoring import StatLines
from analytics.season.state import NflKnowledge
from analytics.trades.horizon import season_ahead
from analytics.trades.rewind import next_week, rewind, rewind_nfl
from bot.snapshot.season import read_nfl
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore


def before_week(snapshot: Snapshot, season: Season, week: int) -> Snapshot:
    """Return the league and the NFL as they stood just before a week's first kickoff."""
    return rewound(snapshot, rewind(season, week))


def rewound(
    snapshot: Snapshot, then: Season, unseen: Collection[int] = (), at: datetime | None = None
) -> Snapshot:
    """Return a snapshot whose league ends with `then`, and whose NFL knows nothing later.

    `unseen` names the weeks whose stored projections had not come out yet. Opinions are those of
    the moment `at`, by default the Thursday on which the next week kicked off.
    """
    nfl = _PastNfl(snapshot, season_ahead(then)[0], unseen)
    thursday = datetime.combine(week_begins(*then.week_ahead) + timedelta(days=2), time(), UTC)
    return replace(ending_with(snapshot, then), nfl=nfl, as_of=at or thursday)


def ending_with(snapshot: Snapshot, then: Season) -> Snapshot:
    """Return a snapshot whose current season is `then`, still with today's news of the NFL."""
    earlier = (season for season in snapshot.league.seasons if season.year < then.year)
    return replace(snapshot, league=replace(snapshot.league, seasons=(*earlier, then)))


class _PastNfl(NflStore):
    """The NFL's data as it was known before a season's next week."""

    def __init__(self, snapshot: Snapshot, season: Season, unseen: Collection[int]) -> None:
        super().__init__(snapshot.store, snapshot.nfl.world)
        self._season, self._unseen = season, unseen
        self._stored = snapshot.nfl.as_of(next_week(season))

    @cached_property
    def _known(self) -> NflKnowledge:
        return rewind_nfl(read_nfl(self._stored, self._season), self._season.rules, self._unseen)

    def players(self) -> Mapping[str, Player]:
        return self._known.players

    def games(self, season: int) -> tuple[Game, ...]:
        return tuple(self._known.games) if season == self._season.year else ()

    def stats(self, season: int, week: int) -> StatLines | None:
        is_past = (season, week) < (self._season.year, next_week(self._season))
        return self._stored.stats(season, week) if is_past else None

    def projections(self, season: int, week: int = WHOLE_SEASON) -> StatLines | None:
        return self._known.projections.get(week) if season == self._season.year else None

    def imported_in(self, season: int) -> dict[str, int]:
        return self._stored.imported_in(season)
