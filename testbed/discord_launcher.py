"""`frontoffice`, with discord.py pointed at a loopback Discord: discord_launcher.py URL ARGS...

If TESTBED_CLOCK names a file, the bot takes the time from it. If TESTBED_BRISK is set, its
scheduler is brisk.
"""

import os
import sys
from datetime import datetime
from pathlib import Path

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def point_at(url, assign=setattr):
    assign(Route, "BASE", f"{url}/api")
    assign(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{url}/gateway/"))


def take_time_from(file):
    from bot.app import App

    App.__init__.__kwdefaults__["clock"] = lambda: datetime.fromisoformat(file.read_text())


def make_scheduler_brisk(assign=setattr):
    """Have the turns that come every few seconds come ten times as often."""
    from bot.background.scheduler import Scheduler

    start = Scheduler.start

    def start_briskly(scheduler):
        scheduler.turns |= {turn: gap / 10 for turn, gap in scheduler.turns.items() if gap <= 5}
        start(scheduler)

    assign(Scheduler, "start", start_briskly)


if __name__ == "__main__":
    from bot.terminal.main import main

    point_at(sys.argv.pop(1))
    if clock := os.environ.get("TESTBED_CLOCK"):
        take_time_from(Path(clock))
    if os.environ.get("TESTBED_BRISK"):
        make_scheduler_brisk()
    main()
