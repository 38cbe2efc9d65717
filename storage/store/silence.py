"""Leagues for which the bot does nothing unasked: no syncs, scheduled posts or alerts."""

from enum import StrEnum

from storage.store.database import Store
from storage.store.leagues import LeagueEntry, all_leagues


class Silence(StrEnum):
    """A reason for which the bot does nothing unasked for a league."""

    # The bot is not in the league's server.
    REMOVED = "removed"
    PAUSED = "paused"
    # The demo, in a server that has a real league.
    DEMO = "demo"


def silent_leagues(store: Store) -> dict[int, Silence]:
    """Return why each silent league is silent, by the league's id."""
    rows = store.db.execute(
        """SELECT id, CASE
            WHEN server IN left_servers THEN :REMOVED
            WHEN platform = 'demo'
                AND server IN (SELECT server FROM leagues WHERE platform != 'demo') THEN :DEMO
            WHEN id IN paused_leagues THEN :PAUSED
        END FROM leagues""",
        {reason.name: reason.value for reason in Silence},
    )
    return {league: Silence(reason) for league, reason in rows if reason}


def active_leagues(store: Store) -> list[LeagueEntry]:
    """List the leagues, of all servers, that background work should serve."""
    silent = silent_leagues(store)
    return [entry for entry in all_leagues(store) if entry.id not in silent]


def set_paused(store: Store, league: int, paused: bool) -> bool:
    """Pause or resume a league, and return whether that changed anything."""
    add = "INSERT OR IGNORE INTO paused_leagues VALUES (?)"
    remove = "DELETE FROM paused_leagues WHERE league = ?"
    return bool(store.db.execute(add if paused else remove, [league]).rowcount)


def set_left(store: Store, server: str, has_left: bool) -> bool:
    """Record whether the bot has left a server, and return whether that is news."""
    add = "INSERT OR IGNORE INTO left_servers VALUES (?)"
    remove = "DELETE FROM left_servers WHERE server = ?"
    return bool(store.db.execute(add if has_left else remove, [server]).rowcount)


def left_servers(store: Store) -> set[str]:
    """Return the ids of the servers that the bot has left."""
    return {server for (server,) in store.db.execute("SELECT server FROM left_servers")}
