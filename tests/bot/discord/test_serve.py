"""Starting the bot: the token, the invite link and the refusals."""

import asyncio
import logging
import os
import re
import stat

import discord
import pytest
from pydantic import SecretStr

from analytics.errors import InputError
from bot.discord import tokens
from bot.discord.cog import open_app
from bot.discord.serve import FrontOfficeBot, serve
from storage.errors import UnavailableError
from testbed.discord_launcher import point_at
from testbed.loopback_discord import TOKEN


@pytest.fixture
def settings(server, tmp_path):
    return server.settings(tmp_path).model_copy(update={"discord_token": None})


@pytest.fixture
def start(lab, loopback, settings, monkeypatch):
    """Runs `serve` as far as the gateway, with a token in the environment or typed."""
    point_at(loopback.url, monkeypatch.setattr)
    monkeypatch.setattr(logging.root, "handlers", [])
    # It would last for all later tests. `test_guest.py` gives it a process of its own.
    monkeypatch.setattr("bot.discord.tuning.tune_process", lambda: None)

    async def stop_here(bot):
        logging.getLogger("bot").info("A careless line with %s", bot.http.token)

    monkeypatch.setattr(FrontOfficeBot, "connect", stop_here)
    # Signals can be handled only on the main thread, which the tests need for Discord.
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)

    async def run(token=None, typed=None):
        monkeypatch.setattr(tokens, "can_ask", lambda: typed is not None)
        monkeypatch.setattr("click.termui.hidden_prompt_func", lambda _: typed)
        secret = token and SecretStr(token)
        await asyncio.to_thread(serve, settings.model_copy(update={"discord_token": secret}))

    return run


async def test_the_first_run_asks_for_the_token_and_keeps_it_private(start, settings, capsys):
    await start(typed=f' "{TOKEN}" ')
    printed = "".join(capsys.readouterr())
    assert "New Application" in printed and "[token]" in printed and TOKEN not in printed
    path = tokens.token_path(settings)
    assert path.read_text() == TOKEN
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600

    await start()
    printed = capsys.readouterr().out
    assert "New Application" not in printed
    asked = discord.Permissions(int(re.search(r"client_id=900.*permissions=(\d+)", printed)[1]))
    assert {name for name, is_asked in asked if is_asked} == {
        *("read_messages", "send_messages"),
        *("embed_links", "attach_files", "read_message_history"),
    }


@pytest.mark.parametrize("wrong", ["not.the.token", "two\nlines", "tökén"])
@pytest.mark.parametrize("how", ["token", "typed"])
async def test_a_wrong_token_is_explained_and_not_kept(start, settings, how, wrong):
    with pytest.raises(InputError, match="Reset Token") as refusal:
        await start(**{how: wrong})
    assert wrong not in str(refusal.value) and ". " not in str(refusal.value)
    assert not tokens.token_path(settings).exists()


async def test_a_missing_token_is_explained(start):
    with pytest.raises(InputError, match="set DISCORD_TOKEN"):
        await start()


async def test_a_kept_token_that_was_reset_is_asked_for_again(start, settings):
    tokens.keep_token(settings, "an.old.token")
    with pytest.raises(InputError, match="saved token"):
        await start()
    await start(typed=TOKEN)
    assert tokens.kept_token(settings) == TOKEN


async def test_a_second_bot_on_the_same_store_is_refused(start, settings):
    with open_app(settings), pytest.raises(InputError, match="already running"):
        await start(TOKEN)
    await start(TOKEN)
    assert not tokens.token_path(settings).exists()


async def test_discord_being_down_is_a_fault_and_no_wrong_token(start, loopback):
    await loopback.stop_listening()
    with pytest.raises(UnavailableError, match="cannot be reached"):
        await start(TOKEN)
