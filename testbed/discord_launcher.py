"""`frontoffice`, with discord.py pointed at a loopback Discord: discord_launcher.py URL ARGS..."""

import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def point_at(url, assign=setattr):
    assign(Route, "BASE", f"{url}/api")
    assign(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{url}/gateway/"))


if __name__ == "__main__":
    from bot.terminal.main import main

    point_at(sys.argv.pop(1))
    main()
