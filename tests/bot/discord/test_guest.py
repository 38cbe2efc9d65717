"""Each test has a process of its own, where nothing of ours has been imported yet."""

import json
import os
import subprocess
import sys

STATE = """
import asyncio, gc, json, logging, os, sys, tempfile, threading
import discord
from discord.ext import commands

def state():
    root = logging.getLogger()
    return {
        "collector": (gc.isenabled(), gc.get_threshold()),
        "frozen objects": gc.get_freeze_count(),
        "switch interval": sys.getswitchinterval(),
        "environment": dict(os.environ),
        "logging": (root.level, root.handlers[:], root.manager.disable),
        "temporary folder": tempfile.gettempdir(),
        "blocked imports": [name for name, module in list(sys.modules.items()) if module is None],
    }

before, changed = state(), set()

def compare(*_):
    changed.update(name for name, value in state().items() if value != before[name])

def draw():
    from analytics.charts.canvas import new_page
    from bot.replies.pictures import picture
    picture("chart", "", lambda: compare() or new_page("Chart", 1))
"""
HOST = """
async def host():
    async with commands.Bot("!", intents=discord.Intents.default()) as bot:
        from bot.commands import dispatch
        from bot.discord import warming
        # Compiling every kernel would take minutes.
        warming._compile_in_subprocess, dispatch.load_handlers = compare, draw
        await bot.load_extension("bot.discord.extension")
        await asyncio.wrap_future(bot.get_cog("FrontOffice")._workers._loader.submit(draw))
        from bot.jobs.sampling import sample
        from tests.support.stan import normal_model
        assert sample(normal_model(), {"N": 40, "y": [4, 6] * 20}, seed=1).passed
        compare()

asyncio.run(host())
"""
SERVE = """
from analytics.errors import InputError
from bot.discord.serve import serve
from bot.settings import load_settings
try:
    serve(load_settings())
except InputError:  # It has no token.
    draw()
"""


def changes_made_by(script, home):
    code = f"{STATE}{script}print(json.dumps(sorted(changed)))"
    # Only these, as this process's environment may already hold what the script would add.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.upper()
        in ("PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "FRONTOFFICE_CACHE", "XDG_CACHE_HOME")
    }
    environment["FRONTOFFICE_HOME"] = str(home)
    command = [sys.executable, "-c", code]
    output = subprocess.check_output(
        command, env=environment, stdin=subprocess.DEVNULL, timeout=300
    )
    return json.loads(output)


def test_the_extension_warms_up_draws_and_fits_without_changing_its_hosts_process(tmp_path):
    assert changes_made_by(HOST, tmp_path) == []


def test_serve_tunes_its_own_process(tmp_path):
    assert changes_made_by(SERVE, tmp_path) == ["collector", "switch interval"]
