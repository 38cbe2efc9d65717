"""A league's own projections, and the NFL's data as that league sees it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Self

from pydantic import TypeAdapter

from analytics.league.nfl import WHOLE_SEASON, Player, World, games_in, weeks_in
from analytics.league.own_projections import for_one_week, laid_over
from analytics.league.player_news import with_absences
from analytics.league.projected_stats import with_holes_filled
from analytics.league.scoring import StatLines
from analytics.seeds import fingerprint
from storage.store.database import Store
from storage.store.nfl import Feed, NflStore, Period
from storage.store.times import time_text

# After this many weeks, Sleeper's weekly projections know of news that a season's file does not.
WEEKS_FRESH = 4


@dataclass(frozen=True, eq=False)
class OwnProjections:
    """A league's uploaded projections for one season or week, by player."""

    lines: dict[str, dict[str, float]] = field(default_factory=dict)
    adp: dict[str, float] = field(default_factory=dict)
    # A player's line for the season also stands for the week's, from the first week still to be
    # played when it came, for WEEKS_FRESH weeks. This is the last of them.
    until: dict[str, int] = field(default_factory=dict)

    def came_by(self, week: int) -> dict[str, dict[str, float]]:
        """The season's lines that had been imported when that week was played."""
        return {p: line for p, line in self.lines.items() if self.until[p] - WEEKS_FRESH < week}


_BODY = TypeAdapter(OwnProjections)


class LeagueNfl(NflStore):
    """The NFL's data with one league's own projections and absences laid over Sleeper's."""

    def __init__(
        self,
        store: Store,
        world: World,
        league: int,
        used: set[Period],
        out_until: Mapping[str, int],
    ) -> None:
        """Whichever of the league's own projections get read are added to `used`."""
        super().__init__(store, world)
        self._league, self._used = league, used
        self._as_of: int | None = None
        self.out_until = out_until
        # Sleeper's list of players, and the same with the absences.
        self._ruled_out: tuple[Mapping[str, Player], Mapping[str, Player]] | None = None

    def as_of(self, week: int) -> Self:
        """Return a view without the projections imported, or absences declared, after that week."""
        then = copy(self)
        then._as_of, then.out_until = week, {}
        return then

    def noting_in(self, used: set[Period]) -> Self:
        """Return a view that notes in `used` whichever of the league's own projections it reads."""
        view = copy(self)
        view._used = used
        return view

    def players(self) -> Mapping[str, Player]:
        """Read every player, by id, ruling out those who the league's admins say are out."""
        listed = super().players()
        if not self.out_until:
            return listed
        if self._ruled_out is None or self._ruled_out[0] is not listed:
            self._ruled_out = listed, with_absences(listed, self.out_until)
        return self._ruled_out[1]

    def projections(self, season: int, week: int = WHOLE_SEASON) -> StatLines | None:
        """Read the projections for a week or a season, preferring the league's own."""
        shared = super().projections(season, week)
        own = own_projections(self._store, self._league, season, week)
        whole = None
        if week == WHOLE_SEASON:
            own = _known_by(own, self._as_of) if own and self._as_of else own
        elif shared and (held := own_projections(self._store, self._league, season, WHOLE_SEASON)):
            whole = _fresh_in(held, week)
        self._used.update((season, w) for w, each in ((week, own), (WHOLE_SEASON, whole)) if each)
        if not (own or whole):
            return shared
        combined = _combined(shared, own, whole, season)
        return self._mended(combined, with_holes_filled, games_in(season, week))

    def imported_in(self, season: int) -> dict[str, int]:
        """Return, by player, the week from which the league's own season projection speaks."""
        own = own_projections(self._store, self._league, season, WHOLE_SEASON) or OwnProjections()
        players = own.came_by(self._as_of) if self._as_of else own.lines
        return {player: own.until[player] - WEEKS_FRESH + 1 for player in players}

    def fetched(self, feed: Feed) -> dict[Period, datetime]:
        """Return when each season and week of a feed was last fetched or imported."""
        own = imported(self._store, self._league) if feed == "projections" else {}
        return own | super().fetched(feed)

    def version(self, feed: Feed, seasons: range) -> str:
        """Return a cache key that changes when a feed, or what the league adds to it, does."""
        shared = super().version(feed, seasons)
        if feed == "players" and self.out_until:
            return fingerprint(shared, self.out_until)
        query = "SELECT * FROM own_projections WHERE league = ? AND ? ORDER BY season, week"
        own = self._store.db.execute(query, (self._league, feed == "projections")).fetchall()
        return fingerprint(shared, own) if own else shared


def own_projections(store: Store, league: int, season: int, week: int) -> OwnProjections | None:
    """Load a league's own projections for one season or week."""
    row = store.db.execute(
        "SELECT body FROM own_projections WHERE league = ? AND season = ? AND week = ?",
        (league, season, week),
    ).fetchone()
    return _decoded(row[0]) if row else None


def imported(store: Store, league: int) -> dict[Period, datetime]:
    """Return when each season or week of a league's own projections was last added to."""
    rows = store.db.execute(
        "SELECT season, week, imported_at FROM own_projections WHERE league = ? ORDER BY 1, 2",
        [league],
    )
    return {(season, week): datetime.fromisoformat(at) for season, week, at in rows}


def add_projections(
    store: Store, league: int, period: Period, new: OwnProjections, now: datetime
) -> OwnProjections:
    """Add to a league's own projections, replacing the same players', and return them all."""
    with store.writing() as db:
        old = own_projections(store, league, *period) or OwnProjections()
        both = OwnProjections(old.lines | new.lines, old.adp | new.adp, old.until | new.until)
        db.execute(
            "REPLACE INTO own_projections VALUES (?, ?, ?, ?, ?)",
            (league, *period, time_text(now), _BODY.dump_json(both).decode()),
        )
    return both


def forget_projections(store: Store, league: int, period: Period) -> None:
    """Delete a league's own projections for one season or week."""
    where = "league = ? AND season = ? AND week = ?"
    store.db.table("own_projections").delete_where(where, (league, *period))


@lru_cache(maxsize=6)
def _decoded(body: str) -> OwnProjections:
    return _BODY.validate_json(body)


@lru_cache(maxsize=24)
def _known_by(whole: OwnProjections, week: int) -> OwnProjections | None:
    lines = whole.came_by(week)
    return OwnProjections(lines, whole.adp) if lines or whole.adp else None


@lru_cache(maxsize=64)
def _fresh_in(whole: OwnProjections, week: int) -> OwnProjections | None:
    lines = {p: line for p, line in whole.came_by(week).items() if week <= whole.until[p]}
    return OwnProjections(lines) if lines else None


@lru_cache(maxsize=24)
def _combined(
    shared: StatLines | None, own: OwnProjections | None, whole: OwnProjections | None, season: int
) -> StatLines:
    own = own or OwnProjections()
    lines = for_one_week(whole.lines, weeks_in(season) - 1, shared) if shared and whole else {}
    return laid_over(shared, lines | own.lines, own.adp)
