"""Whole seasons a second beside fantasyfb, the commands' times, and the largest league."""

import importlib.util
import json
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from analytics.league.history import Season, Team
from analytics.season.odds import season_odds
from analytics.season.play import Replay, present_rosters
from analytics.season.state import SeasonState, fresh_season
from analytics.season.waivers import best_claims
from benchmarks.figures import Figure, at_least, at_most
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.snapshot.season import league_state
from testbed.leagues import recorded_leagues
from testbed.replay import WEEK_9

_SEASONS, _PEER_SEASONS = 10_000, 300
_LIMITS = {"league odds": 1, "week matchup": 1, "week lineup": 1, "week waivers": 3}
_DEEP_SLOTS = (
    *("QB", "RB", "RB", "WR", "WR", "WR", "TE", "FLEX", "WRRB_FLEX", "REC_FLEX", "SUPER_FLEX"),
    *("K", "DEF", "DL", "DL", "DL", "LB", "LB", "LB", "DB", "DB", "DB", "IDP_FLEX", "IDP_FLEX"),
)


def run(data: Path, only: str | None) -> Iterable[Figure]:
    if not (data / "leagues" / "sleeper" / WEEK_9).is_dir():
        return
    with recorded_leagues(data, WEEK_9.rpartition("-")[0], WEEK_9) as (league, *_):
        # As in the bot, where askers share a refresh.
        league.app.serving = True
        context = Context(league.app, Caller(LOCAL_SERVER, "", "", team="1"))
        context.entry = league.entry
        season = league.league.current
        state = league_state(context.snapshot, fresh_season(season, season.year))
        rate = _SEASONS / _seconds(partial(season_odds, state, _SEASONS), time.process_time)
        yield Figure("speed: seasons a second, 12 teams, 17 weeks, player by player", rate)
        if importlib.util.find_spec("fantasyfb"):
            peer = _peer_rate(state)
            yield Figure("speed: fantasyfb's seasons a second, team by team", peer)
            yield at_least("speed: times fantasyfb's rate", rate / peer, 500)
        for name, limit in _LIMITS.items():
            seconds = _seconds(partial(run_command, context, COMMANDS[name], {}))
            yield at_most(f"speed: /{name}, seconds", seconds, limit)
        few, many = (_megabytes(partial(season_odds, state, n)) for n in (_SEASONS, 10 * _SEASONS))
        yield Figure("speed: peak memory for 10,000 seasons, MB", few)
        yield at_most("speed: peak memory for 100,000 seasons, MB", many, round(1.1 * few))

        deep = league_state(context.snapshot, _deepest(context, season))
        size = "32 teams of 53, 17 weeks"
        yield Figure(
            f"speed: odds for {size}, seconds", _seconds(partial(season_odds, deep), runs=1)
        )
        yield Figure(
            f"speed: waivers for {size}, seconds", _seconds(partial(best_claims, deep, 1), runs=1)
        )
        yield Figure(
            f"speed: peak memory for {size}, MB", _megabytes(partial(season_odds, deep, 500))
        )


def _seconds(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter, runs: int = 3
) -> float:
    """The median, after a first run that loads what is needed."""
    times = []
    for _ in range(runs + (runs > 1)):
        start = clock()
        work()
        times.append(clock() - start)
    return float(np.median(times[-runs:]))


def _megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _peer_rate(state: SeasonState) -> float:
    """The same league, schedule and bracket. It is handed each team's weekly mean and spread."""
    scores = next(Replay(state, present_rosters(state)).chunks(200)).scores.astype(float)
    playoffs, names = state.rules.playoffs, [str(team.id) for team in state.season.teams]
    given = {
        "simulations": _PEER_SEASONS,
        "settings": {
            "playoff_start_week": playoffs.first_week,
            "num_playoff_teams": playoffs.teams,
            "uses_playoff_reseeding": playoffs.reseed,
            "num_teams": len(names),
        },
        "projections": [
            {"fantasy_team": name, "week": week, "points_avg": s.mean(), "points_stdev": s.std()}
            for name, weeks in zip(names, scores, strict=True)
            for week, s in zip(state.weeks, weeks, strict=True)
        ],
        "schedule": [
            {"week": week, "team_1": str(a.team), "team_2": str(b.team), "score_1": 0, "score_2": 0}
            for week in state.rules.regular_weeks
            for a, b in state.season.games(week)
        ],
    }
    child = [sys.executable, "-W", "ignore", "-m", "benchmarks.season.peer"]
    done = subprocess.run(
        child, input=json.dumps(given), stdout=subprocess.PIPE, text=True, check=True
    )
    return float(done.stdout.split()[-1])


def _deepest(context: Context, season: Season) -> Season:
    """Thirty-two full rosters, dealt from the players with the most points last season."""
    weeks = filter(None, (context.nfl.stats(season.year - 1, week) for week in range(1, 18)))
    totals = dict.fromkeys(context.nfl.players(), 0.0)
    scoring = {**season.rules.scoring, "idp_tkl_solo": 1.0}
    for player, points in (item for lines in weeks for item in lines.points(scoring).items()):
        if player in totals:
            totals[player] += points
    ranked = sorted(totals, key=lambda player: -totals[player])
    # Some stay free, for waivers to choose from.
    dealt = [player for rank, player in enumerate(ranked) if rank % 10 != 9][: 32 * 53]
    rules = replace(
        season.rules,
        teams=32,
        slots=_DEEP_SLOTS,
        bench=53 - len(_DEEP_SLOTS),
        scoring=scoring,
        playoffs=replace(season.rules.playoffs, teams=14, first_week=14, round_weeks=(1,) * 4),
    )
    teams = tuple(Team(n + 1, str(n + 1), players=tuple(dealt[n::32])) for n in range(32))
    return fresh_season(replace(season, rules=rules, teams=teams, team_weeks=()), season.year)
