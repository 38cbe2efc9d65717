"""Many leagues in one store, each in its own server, made from one that was really connected."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.builds import Build
from benchmarks.load import copying
from benchmarks.load.services import copy_id
from benchmarks.load.stage import server_id
from bot.app import App
from bot.commands import scheduling
from bot.commands.context import Caller, Channel, Context
from bot.posts import planning
from storage.store import leagues
from storage.store.schedules import save_schedule
from testbed.loopback import Loopback


def season_ids(league: str, count: int) -> list[str]:
    """List the id of each server's current season. Server 0 keeps the league's own."""
    return [league, *map(copy_id, range(1, count))]


def copy_store(sleeper: Loopback, home: Path, to: Path) -> None:
    """Copy the store of one home folder into a new one, whichever build wrote it."""
    to.mkdir()
    with (
        closing(sqlite3.connect(sleeper.settings(home).store_path)) as source,
        closing(sqlite3.connect(sleeper.settings(to).store_path)) as target,
    ):
        source.backup(target)


def seed(build: Build, sleeper: Loopback, connected: Path, home: Path, ids: list[str]) -> None:
    """Give a server for each id the league of server 0 in `connected`, with its fits."""
    copy_store(sleeper, connected, home)
    servers = {server_id(number): season for number, season in enumerate(ids)}
    subprocess.run(
        build.running(copying.__file__, json.dumps(servers)),
        env=os.environ | sleeper.environment(home) | build.environment,
        check=True,
    )


def make_posts_due(sleeper: Loopback, home: Path) -> None:
    """Switch on each league's usual posts, with the weekly one set for this very minute."""
    now = datetime.now(UTC)
    minute = now.time().replace(second=0, microsecond=0)
    due = {"day": now.weekday(), "time": minute, "zone": "UTC", "settled_until": now - copying.AGE}
    with App(sleeper.settings(home)) as app, app.store.writing():
        for entry in leagues.all_leagues(app.store):
            context = Context(app, Caller(entry.server, member="", name="Front Office"))
            scheduling.set_channel(context, Channel(entry.server, "general"))
            save_schedule(app.store, replace(planning.schedules(context.snapshot)["weekly"], **due))
