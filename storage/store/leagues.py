"""Connected leagues. Each belongs to one server, and is never read through another."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from analytics.league.history import League, Platform, Season
from storage.store.database import Store
from storage.store.keeper_marks import with_marks
from storage.store.times import time_text

_SEASON = TypeAdapter(Season)
_DEFAULT = ""
_parsed: WeakValueDictionary[bytes, Season] = WeakValueDictionary()


@dataclass(frozen=True)
class LeagueEntry:
    """A league's row. Its id outlives seasons, so other tables refer to it."""

    id: int
    server: str
    platform: Platform
    name: str
    synced_at: datetime
    # Rises whenever the stored seasons change.
    revision: int


_ENTRY = TypeAdapter(LeagueEntry)


def save_league(
    store: Store, server: str, league: League, now: datetime, into: LeagueEntry | None = None
) -> LeagueEntry:
    """Add a league, or update `into` or one that shares a season with it. Other seasons stay."""
    with store.writing() as db:
        if known := into or stored_as(store, server, league):
            league_id = known.id
        else:
            league_id = db.execute(
                "INSERT INTO leagues VALUES (NULL, ?, ?, ?, ?, ?, 0, 0) RETURNING id",
                (server, league.platform, league.name, time_text(now), time_text(now)),
            ).fetchall()[0][0]
        # A renewal that was deleted and made again has the same year under a new id.
        db.conn.executemany(
            "DELETE FROM seasons WHERE league = ? AND year = ? AND id != ?",
            [(league_id, season.year, season.id) for season in league.seasons],
        )
        changed = db.conn.executemany(
            "INSERT INTO seasons VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body",
            [(league_id, s.id, s.year, _SEASON.dump_json(s).decode()) for s in league.seasons],
        ).rowcount
        db.execute(
            "UPDATE leagues SET synced_at = ?, revision = revision + ?, name ="
            " (SELECT json_extract(body, '$.name') FROM seasons WHERE league = leagues.id"
            "  ORDER BY year DESC) WHERE id = ?",
            (time_text(now), bool(changed), league_id),
        )
        return _entries(store, "id = ?", league_id)[0]


def keep_only_years(store: Store, league: int, years: Collection[int]) -> None:
    """Delete a league's seasons of any other year."""
    where = "league = ? AND year NOT IN (SELECT value FROM json_each(?))"
    with store.writing() as db:
        if db.execute(f"DELETE FROM seasons WHERE {where}", (league, str([*years]))).rowcount:
            db.execute("UPDATE leagues SET revision = revision + 1 WHERE id = ?", [league])


def stored_as(store: Store, server: str, league: League) -> LeagueEntry | None:
    """Find the server's stored league that shares a season with this one."""
    sharing = (league_with_season(store, server, s.id, league.platform) for s in league.seasons)
    return next(filter(None, sharing), None)


def load_league(store: Store, entry: LeagueEntry) -> League:
    """Load a league's seasons, with its admins' corrections, cached for each revision."""
    return _load(store, entry.id, entry.platform, entry.revision)


# At about 4 MB for seven seasons. With much less room, a pass over all leagues would push out
# those being asked about.
@lru_cache(maxsize=32)
def _load(store: Store, league_id: int, platform: Platform, revision: int) -> League:
    seasons = _as_fetched(store, league_id, revision)
    return League(platform, tuple(with_marks(store, league_id, season) for season in seasons))


def seasons_as_fetched(store: Store, league: int) -> tuple[Season, ...]:
    """Load a league's seasons, oldest first, without what its admins have laid over them."""
    entry = league_by_id(store, league)
    return _as_fetched(store, league, entry.revision) if entry else ()


@lru_cache(maxsize=32)
def _as_fetched(store: Store, league: int, _revision: int) -> tuple[Season, ...]:
    rows = store.db.execute("SELECT body FROM seasons WHERE league = ? ORDER BY year", [league])
    return tuple(_parse(body) for (body,) in rows)


def _parse(body: str) -> Season:
    """Parse a season, or reuse an equal one: a live draft makes a revision of every pick."""
    key = sha256(body.encode()).digest()
    season = _parsed[key] = _parsed.get(key) or _SEASON.validate_json(body)
    return season


def all_leagues(store: Store) -> list[LeagueEntry]:
    """List the leagues of all servers, oldest first."""
    return _entries(store, "TRUE")


def leagues_of(store: Store, server: str) -> list[LeagueEntry]:
    """List a server's leagues, oldest first."""
    return _entries(store, "server = ?", server)


def league_by_id(store: Store, league_id: int) -> LeagueEntry | None:
    """Find a league by its id in the store."""
    return next(iter(_entries(store, "id = ?", league_id)), None)


def league_with_season(
    store: Store, server: str, season_id: str, platform: Platform | None = None
) -> LeagueEntry | None:
    """Find a server's league by the platform's id for any of its seasons.

    Where seasons are stored as "id-year", the bare id finds it too.
    """
    where = "server = ? AND id IN (SELECT league FROM seasons WHERE id IN (?, ? || '-' || year))"
    found = _entries(store, where, server, season_id, season_id)
    return next((entry for entry in found if platform in (None, entry.platform)), None)


def league_for_channel(store: Store, server: str, channel: str | None) -> LeagueEntry | None:
    """Find the league tied to a channel, or else the server's default."""
    where = (
        "id = (SELECT league FROM channel_leagues WHERE server = ? AND channel IN (?, ?)"
        " ORDER BY channel DESC)"
    )
    return next(iter(_entries(store, where, server, channel, _DEFAULT)), None)


def tie_channel(store: Store, entry: LeagueEntry, channel: str | None) -> None:
    """Tie a channel to the league or, without one, make the league its server's default."""
    row = {"server": entry.server, "channel": channel or _DEFAULT, "league": entry.id}
    store.db.table("channel_leagues").upsert(row)


def delete_league(store: Store, entry: LeagueEntry) -> None:
    """Delete a league and every row that refers to it.

    If it was the default, the server's newest other league takes its place.
    """
    with store.writing() as db:
        db.execute("PRAGMA secure_delete = ON")
        db.table("leagues").delete(entry.id)
        others = sorted(leagues_of(store, entry.server), key=lambda e: e.platform != "demo")
        if others and not league_for_channel(store, entry.server, None):
            tie_channel(store, others[-1], None)


def untie_channel(store: Store, server: str, channel: str) -> None:
    """Return a channel to its server's default league."""
    store.db.table("channel_leagues").delete_where("server = ? AND channel = ?", [server, channel])


def _entries(store: Store, where: str, *values: object) -> list[LeagueEntry]:
    columns = ", ".join(LeagueEntry.__dataclass_fields__)
    rows = store.db.query(f"SELECT {columns} FROM leagues WHERE {where} ORDER BY id", values)
    return [_ENTRY.validate_python(row) for row in rows]
