"""Published ranks and projections of later weeks, dated, and stored once for all leagues."""

import threading
import zlib
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from analytics.league.market import RankList
from analytics.league.nfl import Calendar, Player, World
from analytics.league.projected_stats import with_holes_filled, without_placeholders
from analytics.league.rank_lists import ListKind, week_begins
from analytics.league.scoring import StatLines
from storage.store.database import Store
from storage.store.nfl import NflStore, decode_lines, encode_lines
from storage.store.times import time_text

_RANKS = TypeAdapter(RankList)
# A league that is connected later may bring trades of the last year.
_ALL_LISTS_LAST = timedelta(days=400)
END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class OpinionStore:
    """Reads and writes one world's ranks and later weeks. Treat what it returns as read-only."""

    def __init__(self, store: Store, world: World = "nfl") -> None:
        self._store, self._world = store, world

    def ranks(self, kind: ListKind, before: date = date.max) -> RankList | None:
        """Read the last list of a kind that was published before a day."""
        row = self._store.db.execute(
            "SELECT body FROM rank_lists WHERE world = ? AND kind = ? AND published < ?"
            " ORDER BY published DESC LIMIT 1",
            (self._world, kind, before.isoformat()),
        ).fetchone()
        return _decoded_ranks(row[0]) if row else None

    def ranks_fetched(self, *kinds: ListKind) -> datetime | None:
        """Return when a list of any of these kinds last came."""
        query = "SELECT kind, max(fetched_at) FROM rank_lists WHERE world = ? GROUP BY kind"
        rows = self._store.db.execute(query, [self._world])
        return max((datetime.fromisoformat(at) for kind, at in rows if kind in kinds), default=None)

    def save_ranks(self, kind: ListKind, ranks: RankList, now: datetime) -> None:
        """Add a list to those of earlier days."""
        body = _RANKS.dump_json(ranks).decode()
        self._store.db.execute(
            "REPLACE INTO rank_lists VALUES (?, ?, ?, ?, ?)",
            (self._world, kind, ranks.published.isoformat(), time_text(now), body),
        )

    def prune_ranks(self, today: date) -> None:
        """Delete lists over a year old, but for those that a look back can still call for.

        Those are the last lists before each stored trade, and before each season's first game.
        """
        db, cutoff = self._store.db, today - _ALL_LISTS_LAST
        old = db.execute(
            "SELECT kind, published FROM rank_lists WHERE world = ? AND published < ?"
            " ORDER BY published",
            (self._world, cutoff.isoformat()),
        ).fetchall()
        if not old:
            return
        years = range(date.fromisoformat(old[0][1]).year - 1, cutoff.year + 1)
        trades = db.execute(
            "SELECT DISTINCT date(json_extract(move.value, '$.time'))"
            " FROM seasons, json_each(body, '$.transactions') AS move"
            " WHERE year >= ? AND json_extract(move.value, '$.kind') = 'trade'",
            [years.start],
        )
        days = {date.fromisoformat(day) for (day,) in trades} | {cutoff}
        days |= {week_begins(year, 1) + timedelta(days=2) for year in years}
        needed: set[tuple[str, str]] = set()
        for day in (day for day in days if day <= cutoff):
            # In order of publication, so each kind is left with its last.
            needed.update({kind: at for kind, at in old if at < day.isoformat()}.items())
        with self._store.writing():
            db.conn.executemany(
                "DELETE FROM rank_lists WHERE world = ? AND kind = ? AND published = ?",
                [(self._world, *key) for key in old if key not in needed],
            )

    def weeks_fetched(self, season: int, by: datetime = END_OF_TIME) -> dict[int, datetime]:
        """Return when each later week's projections had last been fetched, as of a time."""
        rows = self._store.db.execute(
            "SELECT week, max(fetched_at) FROM later_projections"
            " WHERE world = ? AND season = ? AND fetched_at <= ? GROUP BY week ORDER BY week",
            (self._world, season, time_text(by)),
        )
        return {week: datetime.fromisoformat(at) for week, at in rows}

    def later_week(self, season: int, week: int, by: datetime = END_OF_TIME) -> StatLines | None:
        """Read a later week's projections as they stood at a time, with their holes filled."""
        row = self._store.db.execute(
            "SELECT body FROM later_projections WHERE world = ? AND season = ? AND week = ?"
            " AND fetched_at <= ? ORDER BY fetched_at DESC LIMIT 1",
            (self._world, season, week, time_text(by)),
        ).fetchone()
        return _decoded_week(row[0], NflStore(self._store, self._world)) if row else None

    def save_later_week(
        self,
        calendar: Calendar,
        week: int,
        lines: StatLines,
        players: Mapping[str, Player],
        now: datetime,
    ) -> None:
        """Store a later week's projections. Each NFL week's last edition lasts the season."""
        if self._world != "demo":
            lines = without_placeholders(lines, players)
        key, body = (self._world, calendar.season), zlib.compress(encode_lines(lines))
        with self._store.writing() as db:
            db.execute("DELETE FROM later_projections WHERE world = ? AND season < ?", key)
            db.execute(
                "REPLACE INTO later_projections VALUES (?, ?, ?, ?, ?, ?)",
                (*key, week, calendar.week, time_text(now), body),
            )


@lru_cache(maxsize=16)
def _decoded_ranks(body: str) -> RankList:
    return _RANKS.validate_json(body)


@cached(LRUCache(maxsize=36), key=lambda body, nfl: (body, nfl.world), lock=threading.Lock())
def _decoded_week(body: bytes, nfl: NflStore) -> StatLines:
    lines = decode_lines(zlib.decompress(body))
    # Real rates say nothing of an invented game.
    return lines if nfl.world == "demo" else with_holes_filled(lines, nfl.players(), 1)
