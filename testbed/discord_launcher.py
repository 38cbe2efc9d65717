"""`frontoffice`, with discord.py pointed at a loopback Discord: discord_launcher.py URL ARGS...

If TESTBED_CLOCK names a file, the bot takes the time from it.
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


if __name__ == "__main__":
    from bot.terminal.main import main

    point_at(sys.argv.pop(1))
    if clock := os.environ.get("TESTBED_CLOCK"):
        take_time_from(Path(clock))
    main()
