"""Recorded leagues, loaded through the real connect."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from analytics.league.history import League, Platform
from bot.app import App
from bot.commands.context import LOCAL_SERVER
from bot.jobs.connect import connect_league
from storage.store.leagues import LeagueEntry, load_league
from storage.store.nfl import NflStore
from testbed.loopback import Loopback
from testbed.replay import Recordings, league_folders, newest_league_id
from testbed.replay_espn import espn_leagues


@dataclass(frozen=True)
class RecordedLeague:
    # Its folder's name, such as "keeper-half-ppr".
    name: str
    app: App
    entry: LeagueEntry
    league: League
    nfl: NflStore


def _league_ids(data: Path, platform: Platform) -> dict[str, str]:
    if platform == "espn":
        return espn_leagues(data)
    return {folder.name: newest_league_id(folder) for folder in league_folders(data)}


@contextmanager
def recorded_leagues(
    data: Path, only: str | None = None, snapshot: str | None = None, platform: Platform = "sleeper"
) -> Iterator[list[RecordedLeague]]:
    """Those whose name holds `only`, in one scratch store that lasts for the `with` block."""
    with tempfile.TemporaryDirectory() as home, Loopback(Recordings(data, snapshot)) as server:
        settings = server.settings(Path(home))
        entries = {}
        for name, league_id in _league_ids(data, platform).items():
            if only is None or only in name:
                # An App each, or the rate limit would spread eleven leagues over minutes.
                with App(settings) as app:
                    entries[name] = connect_league(app, LOCAL_SERVER, league_id, platform).wait()
        with App(settings) as app:
            yield [
                RecordedLeague(name, app, entry, load_league(app.store, entry), NflStore(app.store))
                for name, entry in entries.items()
            ]
