"""Mock drafts against fantasyfb's, and the time that the commands take. All in CPU seconds."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from analytics.draft.agent import mock_drafts
from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.habits import Habits
from analytics.draft.room import room_for
from analytics.league.draft import Pick
from benchmarks.draft.seasons import PPR, PastSeason, finished_seasons, past_season
from benchmarks.figures import Figure, at_least, at_most
from benchmarks.loopback import Loopback
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.commands.draft.view import present_draft
from storage.store.leagues import save_league

_DRAFTS, _PEER_DRAFTS = 20_000, 20
_SUGGESTIONS = 5
_PEER_SLOTS = {"FLEX": "W/R/T"}


def run(data: Path) -> Iterator[Figure]:
    if years := finished_seasons(data):
        yield from _race(past_season(data, years[-1], PPR, shipped_coefficients()))
    yield from _commands()


def _race(season: PastSeason) -> Iterator[Figure]:
    """12 teams by 15 rounds, with our seat picking for weekly lineups as in `/draft mock`."""
    prospects, board = season.prospects, season.board
    room = room_for(prospects, board, Habits(), shipped_coefficients())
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


def _commands() -> Iterator[Figure]:
    """Through the demo league's 12 by 26 draft, for the team on the clock at every fifth pick."""
    with (
        tempfile.TemporaryDirectory() as home,
        Loopback(lambda _: None) as server,
        App(server.settings(Path(home))) as app,
    ):
        admin = Caller(LOCAL_SERVER, "", "", is_admin=True, team="1")

        def timed(command: str, caller: Caller = admin, **options: object) -> tuple[float, dict]:
            start = time.process_time()
            reply = run_command(Context(app, caller), COMMANDS[command], options)
            return time.process_time() - start, dict(reply.data)

        timed("admin connect", league="demo")
        for command in ("draft board", "draft mock", "draft grades"):
            timed(command)
            yield at_most(f"speed: /{command}, seconds", timed(command)[0], 1)

        context = Context(app, admin)
        league, inputs = context.league, present_draft(context, None)
        season, draft, times = inputs.season, inputs.draft, []
        owners = draft.owners(season.traded_picks)
        while numbers := draft.open_numbers()[:_SUGGESTIONS]:
            seconds, answer = timed("draft suggest", replace(admin, team=str(owners[numbers[0]])))
            times.append(seconds)
            taken = zip(numbers, answer["suggestions"], strict=False)
            picks = (*draft.picks, *(Pick(n, owners[n], player["id"]) for n, player in taken))
            draft = replace(draft, status="drafting", picks=picks)
            seasons = (replace(season, drafts=(draft, *season.drafts[1:])),)
            save_league(app.store, LOCAL_SERVER, replace(league, seasons=seasons), app.now())
        name = f"speed: /draft suggest over {len(times)} picks of {draft.teams} by {draft.rounds}"
        yield Figure(f"{name}, median seconds", float(np.median(times)))
        yield at_most(f"{name}, most seconds", max(times), 1)
