import asyncio
import json
import os
import queue
import re
import subprocess
import tempfile
import time
from pathlib import Path
from unittest.mock import Mock

import pytest
from filelock import FileLock

from bot.discord import serve
from bot.discord.logins import pause_before_login
from bot.discord.upkeep import own_scratch
from testbed.discord_process import ending, frontoffice
from testbed.loopback_discord import until


def test_a_crash_loop_cannot_use_up_the_days_logins():
    remaining, seconds_left = 1000, 86_400.0
    while (seconds_left := seconds_left - 1 - pause_before_login(remaining, seconds_left)) > 0:
        remaining -= 1
    assert remaining >= 100
    assert pause_before_login(990, 86_400) == 0


async def test_the_bot_waits_when_few_logins_are_left(loopback, server, tmp_path):
    loopback.logins_left = 90
    async with frontoffice(loopback, server.environment(tmp_path), "serve") as process:
        async with asyncio.timeout(120):
            while b"90 logins left" not in (line := await process.stdout.readline()):
                assert line
        process.terminate()
        code, _ = await ending(process)
    assert (code, loopback.logins_left) == (0, 90)


async def test_a_running_bot_shows_life_and_backs_up(loopback, server, tmp_path):
    async with frontoffice(loopback, server.environment(tmp_path), "serve"):
        await until(lambda: list(tmp_path.glob("backups/daily-*.db")), 120)
        assert (tmp_path / "alive").exists()


async def test_a_start_clears_what_a_kill_left_and_explains_a_dead_gateway(
    loopback, server, tmp_path
):
    left = tmp_path / "scratch" / "frontoffice-fit"
    left.mkdir(parents=True)
    loopback.gateway_is_down = True
    async with frontoffice(loopback, server.environment(tmp_path), "serve") as process:
        code, printed = await ending(process)
    assert code == 1 and "Discord cannot be reached" in printed and not left.exists()


def test_temporary_files_go_to_the_bots_own_folder(tmp_path):
    with own_scratch(tmp_path / "scratch"):
        assert tempfile.gettempdir() == str(tmp_path / "scratch")
    assert tempfile.gettempdir() != str(tmp_path / "scratch")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_sigterm_ends_a_start_cleanly(loopback, server, tmp_path):
    with FileLock(tmp_path / "frontoffice.migration-lock"):
        async with frontoffice(loopback, server.environment(tmp_path), "serve") as process:
            await until((tmp_path / "frontoffice.serve-lock").exists, 120)
            process.terminate()
            assert await ending(process) == (0, "")


def test_a_stop_does_not_wait_for_ever(monkeypatch):
    codes, task = queue.Queue(), Mock()
    monkeypatch.setattr(serve, "_STOP_SECONDS", 0)
    monkeypatch.setattr(serve, "os", Mock(_exit=codes.put))
    serve._stop(task)
    assert task.cancel.called and codes.get(timeout=20) == 0


@pytest.mark.skipif(os.name == "nt", reason="The image is Linux")
@pytest.mark.parametrize(("minutes", "is_healthy"), [(0.5, True), (3, False), (None, False)])
def test_the_images_health_check_reads_the_sign_of_life(tmp_path, minutes, is_healthy):
    dockerfile = (Path(__file__).parents[3] / "Dockerfile").read_text()
    check = re.search(r"HEALTHCHECK.*?CMD (\[.*?\])$", dockerfile, re.DOTALL | re.MULTILINE)[1]
    if minutes:
        (tmp_path / "alive").touch()
        os.utime(tmp_path / "alive", (time.time() - 60 * minutes,) * 2)
    command = json.loads(check.replace("/data", str(tmp_path)))
    assert (subprocess.run(command, capture_output=True).returncode == 0) == is_healthy
