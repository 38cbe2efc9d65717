"""What each terminal command does once its options are parsed."""

import io
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from analytics.errors import InputError
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Command, Option
from bot.commands.context import LOCAL_SERVER, Caller, Channel, Context, Member, Role
from bot.commands.dispatch import check_file_size, explain, run_command
from bot.replies.reply import File, Reply
from bot.runtime.runner import Job, Progress
from bot.settings import load_settings
from bot.terminal import render
from storage.errors import UnavailableError

COMMISSIONER = Caller(LOCAL_SERVER, "terminal", "The commissioner", True, in_terminal=True)

_BY_ID = {"channel": Channel, "member": Member, "role": Role}
_DEMO_TEAM = "1"
_TOUR: tuple[tuple[str, dict[str, object]], ...] = (
    ("admin connect", {"league": "demo"}),
    ("draft suggest", {}),
    ("dfs lineups", {}),
    ("admin post", {}),
    # These need Stan. They come last, so that numba compiles for the others meanwhile.
    ("picks curve", {}),
    ("trade check", {"give": "45, 244", "get": "56, 113"}),
)


def guarded(work: Callable[[], None]) -> None:
    """Run a command's work, explaining any error and exiting 2 for bad input or 1 for a fault."""
    for stream in (sys.stdout, sys.stderr):
        # Team names hold emoji, which a Windows code page cannot.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        work()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Click ends quietly.
        raise
    except Exception as error:
        render.say(explain(error), err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)


def command(declared: Command, /, **values: Any) -> None:
    """Run a declared command as the commissioner, save its files and print its reply."""
    caller = replace(
        COMMISSIONER,
        server=values.get("_server") or LOCAL_SERVER,
        league=values.get("_league"),
        team=values.get("_team"),
    )
    given = {o.parameter: _value(o, values[o.parameter]) for o in declared.options}
    with App(load_settings()) as app:
        reply = _answer(app, caller, declared, given)
    render.show(reply, render.write_files(reply, values["_out"]), values["_json"])


def demo(_out: Path, _json: bool) -> None:
    """Connect the invented league, and run each main command on it."""
    visitor = replace(COMMISSIONER, league="demo", team=_DEMO_TEAM)
    answers: dict[str, object] = {}
    written: list[str] = []
    with App(load_settings()) as app:
        compiling = _start_compiling(app)
        for name, given in _TOUR:
            if name == "picks curve":
                # If Stan cannot be had, the answer says why.
                with suppress(UnavailableError), render.progress_bar() as progress:
                    compiling.wait(progress)
            reply = _answer(app, visitor, COMMANDS[name], given)
            files = render.write_files(reply, _out)
            answers[name] = render.as_json(reply, files)
            written += files
            if not _json:
                render.say(f"\n$ {Context(app, visitor).spell(name, **given)}", dim=True)
                render.print_reply(reply, files)
    if _json:
        render.print_json({"answers": answers, "files": written})
    else:
        render.say(
            f"\nEvery command now works on this league: add --league demo --team {_DEMO_TEAM}."
            "\nSee them all with: frontoffice help"
            "\nFor your own league: frontoffice admin connect --league SLEEPER_OR_ESPN_ADDRESS"
        )


def serve() -> None:
    """Run the Discord bot with the settings in the environment."""
    from bot.discord import serve

    serve.serve(load_settings())


def _start_compiling(app: App) -> Job[Path]:
    """Start installing Stan and compiling the model of picks, if that has not been done."""
    # Few commands need these, and every one imports this module.
    from analytics.picks.fitting import PROGRAMS
    from bot.jobs.cmdstan import compiled_model

    def work(progress: Progress) -> Path:
        return compiled_model(app.settings.cache, PROGRAMS["value"], progress)

    return app.jobs.start("fit", "compiling", work)


def _answer(app: App, caller: Caller, declared: Command, given: Mapping[str, object]) -> Reply:
    with render.progress_bar() as progress:
        return run_command(Context(app, caller, progress), declared, given)


def _value(option: Option, typed: Any) -> object:
    if typed is None:
        return None
    if option.kind == "file":
        check_file_size(typed.name, typed.stat().st_size)
        return File(typed.name, typed.read_bytes())
    if option.kind in _BY_ID:
        if not typed.isdecimal():
            raise InputError(
                f"--{option.name} takes a {option.kind}'s id. In Discord, turn on Developer Mode,"
                f" then press and hold the {option.kind} and copy its ID."
            )
        return _BY_ID[option.kind](typed, typed)
    return typed
