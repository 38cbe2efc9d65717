"""`frontoffice doctor`. It prints no token, cookie, path, address or name: it is safe to paste."""

import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from analytics.picks.fitting import PROGRAMS
from analytics.words import count
from bot.app import App
from bot.discord.token_check import check_token
from bot.jobs.checkup import Checkup, NotCheckedError
from bot.jobs.cmdstan import CMDSTAN_VERSION, compiled_model
from bot.replies.reply import Reply, Table
from bot.settings import Settings, load_settings
from bot.terminal import render
from storage.errors import OddReplyError, UnavailableError
from storage.store import backups

_LEAST_FREE_BYTES = 200 * 2**20
_ABOUT_ODD_REPLIES = (
    "A feed differs from what this release expects. Syncs keep the last good data meanwhile. Run"
    " this again in an hour. If it still differs, upgrade, or send this output to the developers."
)


@dataclass(frozen=True)
class Outcome:
    """How one of the doctor's checks went."""

    name: str
    verdict: Literal["ok", "PROBLEM", "skipped"]
    detail: str
    is_odd_reply: bool = False


def doctor(_json: bool) -> None:
    """Check the token, store, CmdStan, feeds and leagues, and exit 1 on a problem."""
    settings = load_settings()
    token = _outcome("Token", partial(check_token, settings))
    store = _outcome("Store", partial(_store, settings))
    stan = _outcome("CmdStan", partial(_cmdstan, settings))
    results = [token, store, stan, *feed_outcomes(settings, with_store=store.verdict == "ok")]
    problems = sum(each.verdict == "PROBLEM" for each in results)
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    notes = [f"Front Office {version('frontoffice')} on {system}. This is safe to paste in public."]
    if any(each.is_odd_reply for each in results):
        notes.insert(0, _ABOUT_ODD_REPLIES)
    checks = [{"name": r.name, "ok": r.verdict == "ok", "detail": r.detail} for r in results]
    reply = Reply(
        f"{count(problems, 'problem')} found." if problems else "All is well.",
        tables=[Table("Checks", [(each.name, each.verdict, each.detail) for each in results])],
        notes=notes,
        data={"checks": checks},
    )
    render.show(reply, [], _json)
    sys.exit(1 if problems else 0)


def feed_outcomes(settings: Settings, *, with_store: bool) -> Iterator[Outcome]:
    """Check the live feeds and leagues beside a copy of the store, which opening might upgrade."""
    with tempfile.TemporaryDirectory() as home, render.progress_bar() as progress:
        progress("Reading the feeds")
        scratch = settings.model_copy(update={"home": Path(home)})
        if with_store and settings.store_path.exists():
            try:
                backups.back_up(settings.store_path, scratch.store_path)
            except UnavailableError:
                yield Outcome("Leagues", "PROBLEM", "No room for a temporary copy of the store.")
        with App(scratch) as app:
            for name, check in Checkup(app).checks():
                yield _outcome(name, check)


def _outcome(name: str, check: Callable[[], str]) -> Outcome:
    try:
        return Outcome(name, "ok", check())
    except NotCheckedError as error:
        return Outcome(name, "skipped", str(error))
    except OddReplyError as error:
        return Outcome(name, "PROBLEM", error.finding, is_odd_reply=True)
    except UnavailableError as error:
        return Outcome(name, "PROBLEM", str(error))
    except Exception as error:
        # Its message could hold a path or an address.
        return Outcome(name, "PROBLEM", f"The check itself failed ({type(error).__name__}).")


def _store(settings: Settings) -> str:
    path = settings.store_path
    if not path.exists():
        return "None yet: it is made on first use."
    if problem := backups.problem_with(path):
        raise UnavailableError(f"It {problem}. Upgrade, or see frontoffice restore.")
    free = shutil.disk_usage(path).free
    if free < _LEAST_FREE_BYTES:
        raise UnavailableError(f"Its disk has only {free // 2**20} MB free. Make some room.")
    copies = count(len(list(backups.backup_folder(path).glob("*.db"))), "backup")
    return f"Sound; {path.stat().st_size / 2**20:.1f} MB, {copies}, {free / 2**30:.1f} GB free."


def _cmdstan(settings: Settings) -> str:
    with render.progress_bar() as progress:
        for name in PROGRAMS.values():
            compiled_model(settings.cache, name, progress)
    return f"Version {CMDSTAN_VERSION}; the models are compiled."
