"""`frontoffice doctor`. It prints no token, cookie, path, address or name: it is safe to paste."""

import asyncio
import platform
import shutil
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version

from analytics.league.nfl import WHOLE_SEASON
from analytics.picks.fitting import PROGRAMS
from analytics.words import count
from bot.discord.token_check import check_token
from bot.jobs.cmdstan import CMDSTAN_VERSION, compiled_model
from bot.replies.reply import Reply, Table
from bot.settings import Settings, load_settings
from bot.terminal import render
from storage.errors import UnavailableError
from storage.sources import dynastyprocess, nflverse
from storage.sources.http import Http
from storage.sources.sleeper import nfl
from storage.sources.sleeper.api import Sleeper
from storage.store import backups

_LEAST_FREE_BYTES = 200 * 2**20


def doctor(_json: bool) -> None:
    """Check the token, store, CmdStan and feeds, print the results, and exit 1 on a problem."""
    settings = load_settings()
    checks: dict[str, Callable[[Settings], str]] = {
        "Token": check_token,
        "Store": _store,
        "CmdStan": _cmdstan,
        "Sleeper": _online(_sleeper),
        "Projections": _online(_projections),
        "NFL schedule": _online(_schedule),
        "Market values": _online(partial(_rank_list, dynastyprocess.fetch_values)),
        "Experts' ranks": _online(partial(_rank_list, dynastyprocess.fetch_ranks)),
    }
    results = [(name, *_outcome(check, settings)) for name, check in checks.items()]
    problems = sum(not passed for _, passed, _ in results)
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    reply = Reply(
        f"{count(problems, 'problem')} found." if problems else "All is well.",
        tables=[Table("Checks", [(n, "ok" if ok else "PROBLEM", text) for n, ok, text in results])],
        notes=[
            f"Front Office {version('frontoffice')} on {system}. This is safe to paste in public."
        ],
        data={"checks": [{"name": n, "ok": ok, "detail": text} for n, ok, text in results]},
    )
    render.show(reply, [], _json)
    sys.exit(1 if problems else 0)


def _outcome(check: Callable[[Settings], str], settings: Settings) -> tuple[bool, str]:
    try:
        return True, check(settings)
    except UnavailableError as error:
        return False, str(error)
    except Exception as error:
        # Its message could hold a path or an address.
        return False, f"The check itself failed ({type(error).__name__})."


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


def _online(check: Callable[[Http, Settings], Awaitable[str]]) -> Callable[[Settings], str]:
    async def with_client(settings: Settings) -> str:
        http = Http()
        try:
            return await check(http, settings)
        except UnavailableError as error:
            raise UnavailableError(" ".join(http.certificate_failures.values()) or error) from error
        finally:
            await http.close()

    return lambda settings: asyncio.run(with_client(settings))


async def _sleeper(http: Http, settings: Settings) -> str:
    calendar = await nfl.fetch_calendar(Sleeper(http, settings.sleeper_url, hurry=True))
    return f"It answers; the season is {calendar.season}."


async def _projections(http: Http, settings: Settings) -> str:
    sleeper = Sleeper(http, settings.sleeper_url, hurry=True)
    calendar = await nfl.fetch_calendar(sleeper)
    week = calendar.week if calendar.phase == "regular" else WHOLE_SEASON
    if lines := await nfl.fetch_projections(sleeper, calendar.season, week):
        return f"{count(len(lines), 'player')}."
    raise UnavailableError("None came. Advice rests on stored ones or on recent scoring for now.")


async def _schedule(http: Http, settings: Settings) -> str:
    if games := await nflverse.fetch_games(http, settings.nflverse_url, attempts=1):
        return f"Known through {max(game.season for game in games)}."
    raise UnavailableError("nflverse did not answer. The stored schedule serves for now.")


async def _rank_list(
    fetch: Callable[[Http, object, int], Awaitable[list[dynastyprocess.PublishedList]]],
    http: Http,
    settings: Settings,
) -> str:
    if lists := await fetch(http, settings.nflverse_url, 1):
        return f"{count(len(lists[0].rows), 'player')}, published {lists[0].published}."
    raise UnavailableError("DynastyProcess sent none. Values rest on stored ones or projections.")
