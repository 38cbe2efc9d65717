"""Recorded leagues, loaded through the real connect."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from analytics.league.history import League
from benchmarks.loopback import Loopback
from benchmarks.replay import Recordings, league_folders, newest_league_id
from bot.app import App
from bot.commands.context import LOCAL_SERVER
from bot.jobs.sync import connect_league
from storage.store.leagues import LeagueEntry, load_league
from storage.store.nfl import NflStore


@dataclass(frozen=True)
class RecordedLeague:
    # Its folder's name, such as "keeper-half-ppr".
    name: str
    app: App
    entry: LeagueEntry
    league: League
    nfl: NflStore


@contextmanager
def recorded_leagues(
    data: Path, only: str | None = None, snapshot: str | None = None
) -> Iterator[list[RecordedLeague]]:
    """Those whose name holds `only`, in one scratch store that lasts for the `with` block."""
    with tempfile.TemporaryDirectory() as home, Loopback(Recordings(data, snapshot)) as server:
        settings = server.settings(Path(home))
        entries = {}
        for folder in league_folders(data):
            if only is None or only in folder.name:
                # An App each, or the rate limit would spread eleven leagues over minutes.
                with App(settings) as app:
                    job = connect_league(app, LOCAL_SERVER, newest_league_id(folder))
                    entries[folder.name] = job.wait()
        with App(settings) as app:
            yield [
                RecordedLeague(name, app, entry, load_league(app.store, entry), NflStore(app.store))
                for name, entry in entries.items()
            ]
