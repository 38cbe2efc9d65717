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
    """Return the path of the file that keeps the token, beside the store."""
    return settings.store_path.with_name("discord-token")


def kept_token(settings: Settings) -> str | None:
    """Read the saved token, or return None if there is none."""
    path = token_path(settings)
    return tidy(path.read_text("utf-8-sig", "replace")) if path.exists() else None


def keep_token(settings: Settings, token: str) -> None:
    """Save the token in a file that only this user can read."""
    path = token_path(settings)
    # The file is the user's alone from the moment that it exists.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(token)
    Path(draft).replace(path)


def can_ask() -> bool:
    """Tell whether somebody at a terminal could type a token."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask_for_token() -> str:
    """Explain how to get a token, and read one from the terminal without showing it."""
    click.echo(_WALKTHROUGH)
    try:
        typed = click.prompt("Paste the token and press Enter (it stays hidden)", hide_input=True)
    except click.Abort:
        raise InputError(
            "No token was given: run frontoffice serve again once you have one."
        ) from None
    return tidy(typed)


def tidy(token: str) -> str:
    """Strip the spaces, quotes and `Bot ` prefix that get pasted with a token."""
    return token.strip().strip("\"'").removeprefix("Bot ")


def could_be_token(token: str) -> bool:
    """Tell whether the text is printable ASCII without spaces, as a request's header needs."""
    return re.fullmatch(r"[!-~]+", token) is not None
