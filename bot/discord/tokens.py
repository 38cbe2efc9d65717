"""The bot's token: from the environment, from its file, or from the person at the terminal."""

import os
import re
import sys
import tempfile
from pathlib import Path

import click

from analytics.errors import InputError
from bot.settings import Settings

PORTAL = "https://discord.com/developers/applications"

_WALKTHROUGH = f"""\
Front Office needs a bot account of its own on Discord. This takes two minutes, once.

  1. Open {PORTAL} and sign in.
  2. Choose New Application, and give it the name that your league will see.
  3. Open Bot in the menu on the left. Leave the privileged intents off.
  4. Choose Reset Token, then Copy. The token is the bot's password: show it to nobody.
"""


def token_path(settings: Settings) -> Path:
    return settings.store_path.with_name("discord-token")


def kept_token(settings: Settings) -> str | None:
    path = token_path(settings)
    return tidy(path.read_text("utf-8-sig", "replace")) if path.exists() else None


def keep_token(settings: Settings, token: str) -> None:
    path = token_path(settings)
    # The file is the user's alone from the moment that it exists.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(token)
    Path(draft).replace(path)


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask_for_token() -> str:
    click.echo(_WALKTHROUGH)
    try:
        typed = click.prompt("Paste the token and press Enter (it stays hidden)", hide_input=True)
    except click.Abort:
        raise InputError(
            "No token was given: run frontoffice serve again once you have one."
        ) from None
    return tidy(typed)


def tidy(token: str) -> str:
    return token.strip().strip("\"'").removeprefix("Bot ")


def could_be_token(token: str) -> bool:
    """Anything else cannot go in a request's header."""
    return re.fullmatch(r"[!-~]+", token) is not None
