"""`frontoffice serve` as a process that starts in a moment, and says what work it is inside.

It is forked from one that has done the imports and the warm-up, and its idle waits are shortened.
"""

import multiprocessing
import os
import pkgutil
import signal
import sys
import tempfile
import threading
import time
from datetime import timedelta
from multiprocessing.connection import Connection
from pathlib import Path

from discord.state import ConnectionState

from bot.background import live_scores
from bot.background.scheduler import Scheduler
from bot.commands import dispatch
from bot.discord import serve, warming, workers  # noqa: F401  Imported once for all forks.
from bot.runtime.runner import Jobs
from bot.terminal.main import main
from testbed.discord_launcher import point_at

_WORK = {
    "fit": "bot.jobs.pick_fits.sample",
    "import": "bot.commands.imports.upload.import_file",
    "keepers": "bot.commands.keepers.declare.declare",
    "migration": "storage.store.database.Store._migrate",
    "writing a post": "bot.background.writing.write",
    "sending a post": "bot.background.scheduler.send",
    "editing a post": "bot.background.live_scores.LiveScores._edit",
}


def run_serve(discord_url: str, environment: dict[str, str], log: Path, news: Connection) -> None:
    # A group of its own, by which the processes that it leaves behind are found.
    os.setpgid(0, 0)
    threading.Thread(target=_end_with_the_benchmark, daemon=True).start()
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    os.environ.update(environment)
    tempfile.tempdir = None
    point_at(discord_url)
    workers.warm_handlers = lambda *_: None
    _shorten_waits()
    for work, name in _WORK.items():
        owner, _, attribute = name.rpartition(".")
        holder = pkgutil.resolve_name(owner)
        setattr(holder, attribute, _announced(work, getattr(holder, attribute), news))
    _announce_syncs(news)
    sys.argv = ["frontoffice", "serve"]
    main()


def _end_with_the_benchmark() -> None:
    multiprocessing.parent_process().join()
    os.killpg(os.getpid(), signal.SIGKILL)


def _announced(work, function, news):
    def announcing(*arguments, **options):
        began = time.monotonic()
        news.send((work, None))
        try:
            return function(*arguments, **options)
        finally:
            news.send((work, time.monotonic() - began))

    return announcing


def _announce_syncs(news: Connection) -> None:
    start = Jobs.start

    def starting(jobs, lane, key, work, *more, **options):
        is_sync = lane == "sync" and key != "due"
        work = _announced("sync", work, news) if is_sync else work
        return start(jobs, lane, key, work, *more, **options)

    Jobs.start = starting


def _shorten_waits() -> None:
    connect, start = ConnectionState.__init__, Scheduler.start

    def connecting(state, **options):
        connect(state, **options | {"guild_ready_timeout": 0.05})

    def starting(scheduler):
        scheduler.turns |= {scheduler.write_events: 0.2, scheduler.send_waiting: 0.1}
        scheduler.turns[scheduler.edit_live_posts] = 0.2
        start(scheduler)

    ConnectionState.__init__, Scheduler.start = connecting, starting
    live_scores.EDIT_EVERY = timedelta(seconds=1)


dispatch.load_handlers()
