import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.commands.catalog import COMMANDS
from bot.terminal.main import build
from storage.store.database import sole_user
from testbed.generated import LEAGUE, LEAGUE_ID


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(env=server.environment(tmp_path / "my home"))
    return lambda *arguments, **extra: runner.invoke(build(), arguments, **extra)


def test_demo_shows_each_job_and_leaves_a_league_to_ask_about(server, tmp_path):
    def frontoffice(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "bot.terminal", *arguments, "--out", tmp_path / "out", "--json"],
            env=os.environ | server.environment(tmp_path / "my home"),
            capture_output=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    shown = frontoffice("demo")

    assert {"picks curve", "trade check", "draft suggest", "dfs lineups"} <= shown["answers"].keys()
    for answer in shown["answers"].values():
        assert "invented" in json.dumps(answer)
    pictures = [Path(file) for file in shown["files"] if file.endswith(".png")]
    assert len(pictures) >= 2
    assert all(picture.read_bytes().startswith(b"\x89PNG") for picture in pictures)
    assert frontoffice("trade", "check", "--give", "100", "--get", "1")["win_probability"] > 0.6
    assert len(frontoffice("dfs", "lineups")["lineups"][0]["players"]) == 9
    assert server.requests == []


def test_bad_input_exits_2_and_a_fault_1(run, service):
    result = run("draft", "suggest", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "frontoffice admin connect" in result.stderr

    service.faults["league"] = 503
    result = run("admin", "connect", "--league", LEAGUE_ID)
    assert result.exit_code == 1
    assert "Sleeper is having trouble" in result.stderr


def test_a_bad_setting_is_named(run):
    result = run("help", env={"FRONTOFFICE_SLEEPER_URL": "not an address"})
    assert result.exit_code == 2
    assert "FRONTOFFICE_SLEEPER_URL" in result.stderr


def test_league_team_and_server_choose_what_is_asked_about(run, service):
    service.replies[LEAGUE]["previous_league_id"] = "0"
    service.replies[f"{LEAGUE}/users"][2]["metadata"]["team_name"] = "[red]\x1b[2J🔥Los Niños"
    assert run("admin", "connect", "--league", LEAGUE_ID, "--server", "5").exit_code == 0
    assert run("draft", "suggest").exit_code == 2
    result = run("help", "--server", "5", "--league", "test league", "--team", "3", color=True)
    assert "You manage [red] [2J🔥Los Niños in Test League." in result.stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(run, name):
    result = run(*name.split(), "--help")
    assert result.exit_code == 0
    assert all(f"--{option.name}" in result.stdout for option in COMMANDS[name].options)


def test_help_imports_no_numerical_library():
    code = "import sys, bot.terminal.main as m; m.build(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_reader_that_stops_early_is_no_fault_to_report(server, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "bot.terminal", "help"],
        env=os.environ | server.environment(tmp_path),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_backup_and_restore(run, tmp_path):
    assert run("backup").exit_code == 2
    run("help")
    (copy,) = json.loads(run("backup", "--json").stdout)["files"]
    run("admin", "connect", "--league", "demo")
    assert copy in run("restore").stderr
    with sole_user(tmp_path / "my home" / "frontoffice.db"):
        assert "already running" in run("restore", copy).stderr
    assert run("restore", copy).exit_code == 0
    assert "No league is connected" in run("help").stdout


def test_doctor_names_each_problem_and_nothing_private(run, service, server, tmp_path):
    run("help")
    service.faults["parquet"] = 500
    result = run("doctor", "--json", env={"DISCORD_TOKEN": "top secret"})
    failed = [check["name"] for check in json.loads(result.stdout)["checks"] if not check["ok"]]
    assert (result.exit_code, failed) == (1, ["Token", "NFL schedule"])
    for private in ("top secret", server.url.removeprefix("http://"), tmp_path.name):
        assert private not in result.output


@pytest.mark.parametrize(("name", "collects"), [("serve", True), ("demo", True), ("help", False)])
def test_only_long_commands_collect_garbage(name, collects):
    script = "from bot.terminal.main import gc, main\ntry: main()\nfinally: print(gc.isenabled())"
    said = subprocess.check_output([sys.executable, "-c", script, name, "--help"], text=True)
    assert said.split()[-1] == str(collects)
