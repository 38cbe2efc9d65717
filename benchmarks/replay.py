"""Serves the recordings on this machine, in place of Sleeper, ESPN and nflverse."""

import threading
from pathlib import Path

import click

from benchmarks.options import data_option
from testbed.loopback import Loopback
from testbed.replay import WEEK_9, Recordings, league_folders, newest_league_id
from testbed.replay_espn import espn_leagues


@click.command()
@data_option
@click.option("--snapshot", help=f"A folder to lay over the rest, such as {WEEK_9}.")
@click.option("--port", default=0, help="Any free one by default.")
def main(data: Path, snapshot: str | None, port: int) -> None:
    """Serve the recordings on this machine until interrupted."""
    with Loopback(Recordings(data, snapshot), port) as server:
        print(*(f"FRONTOFFICE_{name}_URL={server.url}" for name in ("SLEEPER", "ESPN", "NFLVERSE")))
        for name, league_id in espn_leagues(data).items():
            print(league_id, name)
        for folder in league_folders(data):
            print(newest_league_id(folder), folder.name, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
