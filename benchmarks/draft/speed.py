"""Mock drafts against fantasyfb's, and the time that the commands take. All in CPU seconds."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from analytics.draft.agent import mock_drafts
from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.habits import DraftHabits
from analytics.draft.room import room_for
from analytics.errors import InputError
from analytics.league.draft import Pick
from benchmarks.draft.seasons import PPR, PastSeason, finished_seasons, past_season
from benchmarks.figures import Figure, at_least, at_most
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.snapshot.draft_inputs import present_draft
from storage.store.leagues import save_league
from testbed.leagues import RecordedLeague, recorded_leagues
from testbed.loopback import Loopback

_DRAFTS, _PEER_DRAFTS = 20_000, 20
_SUGGESTIONS = 5
_PEER_SLOTS = {"FLEX": "W/R/T"}


def run(data: Path) -> Iterator[Figure]:
    if years := finished_seasons(data):
        yield from _race(past_season(data, years[-1], PPR, adp_weight=0.5))
    yield from _suggestions()
    yield from _recorded(data)


def _race(season: PastSeason) -> Iterator[Figure]:
    """12 teams by 15 rounds, with our seat picking for weekly lineups as in `/draft mock`."""
    prospects, board = season.prospects, season.board
    room = room_for(prospects, board, DraftHabits(), shipped_coefficients())
    mock_drafts(prospects, board, room, 5, 1)
    start = time.process_time()
    drafts, _ = mock_drafts(prospects, board, room, 5, _DRAFTS)
    rate = _DRAFTS / (time.process_time() - start)
    assert (drafts >= 0).all()

    rules = prospects.rules
    given = {
        "drafts": _PEER_DRAFTS,
        "teams": rules.teams,
        "picks": len(board.picks),
        "roster": Counter(_PEER_SLOTS.get(slot, slot) for slot in rules.slots)
        | Counter(BN=rules.bench),
        "players": {
            "name": [player.id for player in prospects.players],
            "position": [player.position for player in prospects.players],
            "points_rate": prospects.levels.tolist(),
            "vorp_per_game": (prospects.worth / prospects.weeks).tolist(),
            "adp": np.minimum(prospects.adp, 999).tolist(),
        },
    }
    child = [sys.executable, "-W", "ignore", "-m", "benchmarks.draft.peer"]
    done = subprocess.run(
        child, input=json.dumps(given), stdout=subprocess.PIPE, text=True, check=True
    )
    peer = float(done.stdout.split()[-1])
    yield Figure("speed: our mock drafts a second", rate)
    yield Figure("speed: fantasyfb's mock drafts a second", peer)
    yield at_least("speed: times fantasyfb's rate", rate / peer, 2000)


def _timed(app: App, command: str, caller: Caller, **options: object) -> tuple[float, dict]:
    start = time.process_time()
    reply = run_command(Context(app, caller), COMMANDS[command], options)
    return time.process_time() - start, dict(reply.data)


def _suggestions() -> Iterator[Figure]:
    """Through the demo league's 12 by 26 draft, for the team on the clock at every fifth pick."""
    with (
        tempfile.TemporaryDirectory() as home,
        Loopback(lambda _: None) as server,
        App(server.settings(Path(home))) as app,
    ):
        admin = Caller(LOCAL_SERVER, "", "", is_admin=True, team="1")
        _timed(app, "admin connect", admin, league="demo")
        _timed(app, "draft suggest", admin)
        context = Context(app, admin)
        league, inputs = context.league, present_draft(context.snapshot, None)
        season, draft, times = inputs.season, inputs.draft, []
        owners = draft.owners(season.traded_picks)
        while numbers := draft.open_numbers()[:_SUGGESTIONS]:
            caller = replace(admin, team=str(owners[numbers[0]]))
            seconds, answer = _timed(app, "draft suggest", caller)
            times.append(seconds)
            taken = zip(numbers, answer["suggestions"], strict=False)
            picks = (*draft.picks, *(Pick(n, owners[n], player["id"]) for n, player in taken))
            draft = replace(draft, status="drafting", picks=picks)
            seasons = (replace(season, drafts=(draft, *season.drafts[1:])),)
            save_league(app.store, LOCAL_SERVER, replace(league, seasons=seasons), app.now())
        name = f"speed: /draft suggest over {len(times)} picks of {draft.teams} by {draft.rounds}"
        yield Figure(f"{name}, median seconds", float(np.median(times)))
        yield at_most(f"{name}, most seconds", max(times), 1)


def _recorded(data: Path) -> Iterator[Figure]:
    """Each command's slowest answer in any recorded league, once a first round has warmed it."""
    times: dict[str, list[tuple[float, str]]] = defaultdict(list)
    with recorded_leagues(data) as leagues:
        for league in leagues:
            _every_command(league)
            for command, seconds in _every_command(league).items():
                times[command].append((seconds, league.name))
    for command, each in times.items():
        seconds, name = max(each)
        yield at_most(f"speed: /{command}, slowest of {len(each)} ({name}), seconds", seconds, 1)


def _every_command(league: RecordedLeague) -> dict[str, float]:
    """Those that apply to it. Any league but a dynasty is made to keep three players."""
    season, times = league.league.current, {}
    team = str(season.teams[0].id)
    admin = Caller(LOCAL_SERVER, "", "", is_admin=True, league=season.id, team=team)

    def ask(command: str, **options: object) -> dict:
        with suppress(InputError):
            times[command], answer = _timed(league.app, command, admin, **options)
            return answer
        return {}

    ask("admin rules", keepers=3, confirm=True)
    best = ask("keepers suggest")
    kept = (row["name"] for row in best.get("players", ()) if row["id"] in best["keepers"])
    ask("keepers declare", players=",".join(kept))
    for command in ("keepers list", "draft board", "draft mock", "draft grades"):
        ask(command)
    suggestions = ask("draft suggest").get("suggestions", [])
    ask("admin draft", order=",".join(str(each.id) for each in season.teams))
    for player in suggestions[:1]:
        ask("draft pick", player=player["name"])
    ask("draft undo")
    ask("admin draft", cancel=True, confirm=True)
    return times
