"""NFL data, stored once for all leagues."""

import hashlib
import io
import json
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, Literal, Self, TypeVar, cast

import numpy as np
from cachetools import LRUCache
from pydantic import TypeAdapter

from analytics.league.nfl import (
    WHOLE_SEASON,
    Calendar,
    Game,
    NflData,
    Player,
    World,
    games_in,
    weeks_in,
)
from analytics.league.player_news import with_releases, without_stale_tags
from analytics.league.projected_stats import with_holes_filled, without_placeholders
from analytics.league.scoring import StatLines
from storage.store.database import Store
from storage.store.times import time_text

Feed = Literal["calendar", "players", "games", "stats", "projections", "crosswalk"]
# A season and a week.
Period = tuple[int, int]
T = TypeVar("T")

_CALENDAR = TypeAdapter(Calendar)
_PLAYERS = TypeAdapter(dict[str, Player])
_GAMES = TypeAdapter(tuple[Game, ...])
_CROSSWALK = TypeAdapter(dict[int, str])
_LABELS = TypeAdapter(tuple[tuple[str, ...], tuple[str, ...], dict[str, str]])

# A projection this much older than the list of players knows nothing of the list's injuries.
_PROJECTIONS_LAG = timedelta(days=1)

# By the digest of the stored bytes, so an entry is never stale, whichever process wrote last.
_decoded: LRUCache[Hashable, Any] = LRUCache(maxsize=256)
_decoded_lock = threading.Lock()


class NflStore:
    """Reads the stored NFL data of one world, real or demo.

    Reads are cached and shared between threads: treat what they return as read-only.
    """

    def __init__(self, store: Store, world: World = "nfl") -> None:
        self._store = store
        self.world = world
        # By player, the week in which a league's admin says that he is back.
        self.out_until: Mapping[str, int] = {}

    def as_of(self, week: int) -> Self:
        """Return a view without the season's projections that were imported after that week."""
        return self

    def noting_in(self, used: set[Period]) -> Self:
        """Return a view that notes in `used` whichever of a league's own projections it reads."""
        return self

    def imported_in(self, season: int) -> dict[str, int]:
        """Return, by player, the week from which a league's own season projection speaks."""
        return {}

    def calendar(self) -> Calendar | None:
        """Read where the NFL's year stood at the last sync."""
        return self._read("calendar", 0, 0, _CALENDAR.validate_json)

    def players(self) -> Mapping[str, Player]:
        """Read every player, by id."""
        return self._read("players", 0, 0, _PLAYERS.validate_json) or {}

    def crosswalk(self) -> Mapping[int, str]:
        """Read our id for each of ESPN's player ids; empty until an ESPN league has needed it."""
        return self._read("crosswalk", 0, 0, _CROSSWALK.validate_json) or {}

    def games(self, season: int) -> tuple[Game, ...]:
        """Read a regular season's games; empty if the schedule's feed has never answered."""
        return self._read("games", season, 0, _GAMES.validate_json) or ()

    def stats(self, season: int, week: int) -> StatLines | None:
        """Read what every player did in a week, if that is stored."""
        return self._read("stats", season, week, decode_lines)

    def stats_of(self, seasons: Iterable[int]) -> dict[Period, StatLines]:
        """Read all the stats of some seasons, by season and week."""
        periods = ((season, week) for season in seasons for week in range(1, weeks_in(season) + 1))
        return {period: lines for period in periods if (lines := self.stats(*period))}

    def projections(self, season: int, week: int = WHOLE_SEASON) -> StatLines | None:
        """Read the projections for a week or a season, with placeholders and holes mended."""
        return self._shared_projections(season, week)

    def as_sent(self, feed: Feed, season: int, week: int) -> StatLines | None:
        """Read a period's stats or projections as they came, with nothing mended."""
        return self._read(feed, season, week, decode_lines)

    def teams_in(self, season: int, week: int) -> dict[str, str]:
        """Find each player's NFL team in a week: by today's list, unless the week is past."""
        teams = {player.id: player.team for player in self.players().values() if player.team}
        calendar = self.calendar()
        if calendar and (season, week) < (calendar.season, calendar.week):
            teams |= self.projected_teams(season, range(1, week + 1))
        return teams

    def players_in(self, season: int, week: int, now: datetime) -> Mapping[str, Player]:
        """List the players as they stand for a week still to be decided, without old news."""
        players, calendar = self.players(), self.calendar()
        if calendar and season < calendar.season:
            # Today's list is about another season.
            teams = self.teams_in(season, week)
            return {id_: replace(p, team=teams.get(id_)) for id_, p in players.items()}
        were_signed = set(self.projected_teams(season, range(WHOLE_SEASON, week + 1)))
        were_signed.update(*(x.players for w in range(1, week) if (x := self.stats(season, w))))
        players = with_releases(players, were_signed)

        lines, listed_at = self._shared_projections(season, week), self.last_fetched("players")
        if not lines or not listed_at:
            return players
        if NflStore.fetched(self, "projections")[season, week] < listed_at - _PROJECTIONS_LAG:
            return players
        games = (game for game in self.games(season) if game.week == week)
        kickoffs = {team: game.kickoff for game in games for team in (game.home, game.away)}
        return without_stale_tags(players, lines, kickoffs, now)

    def projected_teams(self, season: int, weeks: range) -> dict[str, str]:
        """Find each player's team in the last of those weeks' projections that names one."""
        stored = (self._read("projections", season, week, decode_lines) for week in weeks)
        return {player: team for lines in stored if lines for player, team in lines.teams.items()}

    def _shared_projections(self, season: int, week: int) -> StatLines | None:
        lines = self._read("projections", season, week, decode_lines)
        if lines is None:
            return None
        reliable = self._mended(lines, without_placeholders)
        return self._mended(reliable, with_holes_filled, games_in(season, week))

    def _mended(self, lines: StatLines, mend: Callable[..., StatLines], *more: int) -> StatLines:
        """Remember `mend(lines, players, *more)` for as long as the list of players stands."""
        # Real rates say nothing of an invented game.
        if self.world == "demo":
            return lines
        key = (lines, mend, self.version("players", range(1)), *more)
        with _decoded_lock:
            if key in _decoded:
                return cast(StatLines, _decoded[key])
        mended = mend(lines, self.players(), *more)
        with _decoded_lock:
            _decoded[key] = mended
        return mended

    def fetched(self, feed: Feed) -> dict[Period, datetime]:
        """Return when each season and week of a feed was last fetched."""
        rows = self._listed(feed, "season, week, fetched_at")
        return {(season, week): datetime.fromisoformat(at) for season, week, at in rows}

    def last_fetched(self, feed: Feed) -> datetime | None:
        """Return when any part of a feed was last fetched."""
        return max(self.fetched(feed).values(), default=None)

    def version(self, feed: Feed, seasons: range) -> str:
        """Return a cache key that changes when a feed's content for those seasons does."""
        rows = self._listed(feed, "season, week, digest")
        return _digest("".join(digest for year, _, digest in rows if year in seasons).encode())

    def _listed(self, feed: Feed, columns: str) -> list[list[Any]]:
        """Read some columns of a feed's rows, in order."""
        # As one row, since for each row a thread must win Python's lock back from the busy ones.
        query = f"SELECT json_group_array(json_array({columns})) FROM nfl_feeds"
        where = "WHERE world = ? AND feed = ?"
        (rows,) = self._store.db.execute(f"{query} {where}", (self.world, feed)).fetchone()
        return sorted(json.loads(rows))

    def _read(self, feed: Feed, season: int, week: int, decode: Callable[[bytes], T]) -> T | None:
        where = "FROM nfl_feeds WHERE world = ? AND feed = ? AND season = ? AND week = ?"
        key = (self.world, feed, season, week)
        row = self._store.db.execute(f"SELECT digest {where}", key).fetchone()
        if row is None:
            return None
        with _decoded_lock:
            if row[0] in _decoded:
                return cast(T, _decoded[row[0]])
        digest, body = self._store.db.execute(f"SELECT digest, body {where}", key).fetchone()
        value = decode(body)
        with _decoded_lock:
            _decoded[digest] = value
        return value


def save_nfl(store: Store, data: NflData, now: datetime) -> None:
    """Store what a sync brought, in place of the same feeds' same seasons and weeks."""
    bodies: dict[tuple[Feed, int, int], bytes] = {}
    if data.calendar:
        bodies["calendar", 0, 0] = _CALENDAR.dump_json(data.calendar)
    if data.players:
        bodies["players", 0, 0] = _PLAYERS.dump_json(dict(data.players), exclude_defaults=True)
    if data.crosswalk:
        bodies["crosswalk", 0, 0] = _CROSSWALK.dump_json(dict(data.crosswalk))
    for season in {game.season for game in data.games}:
        games = tuple(game for game in data.games if game.season == season)
        bodies["games", season, 0] = _GAMES.dump_json(games)
    for (season, week), lines in data.stats.items():
        bodies["stats", season, week] = encode_lines(lines)
    for (season, week), lines in data.projections.items():
        bodies["projections", season, week] = encode_lines(lines)
    with store.writing() as db:
        db.conn.executemany(
            # An update, unlike a REPLACE, lets a trigger see that nothing is new.
            "INSERT INTO nfl_feeds VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
            " fetched_at = excluded.fetched_at, digest = excluded.digest, body = excluded.body",
            [
                (data.world, *key, time_text(now), _digest(body), body)
                for key, body in bodies.items()
            ],
        )


def _digest(body: bytes) -> str:
    return hashlib.blake2b(body, digest_size=16).hexdigest()


def encode_lines(lines: StatLines) -> bytes:
    """Pack stat lines as four .npy arrays: the labels as JSON, then rows, columns and values."""
    labels = _LABELS.dump_json((lines.players, lines.stats, dict(lines.teams)))
    buffer = io.BytesIO()
    for array in (np.frombuffer(labels, np.uint8), lines.rows, lines.columns, lines.values):
        np.save(buffer, array)
    return buffer.getvalue()


def decode_lines(body: bytes) -> StatLines:
    """Unpack what `encode_lines` packed."""
    buffer = io.BytesIO(body)
    labels, rows, columns, values = (np.load(buffer) for _ in range(4))
    players, stats, teams = _LABELS.validate_json(labels.tobytes())
    return StatLines(players, stats, rows, columns, values, teams)
