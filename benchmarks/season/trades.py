"""Trades: the commands' times, and the sampling error across seeds."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from analytics.league.names import describe
from analytics.trades.appraise import appraise
from analytics.trades.deal import Package, TradeSide
from analytics.trades.pricing import TradePricing
from benchmarks.figures import Figure, at_most
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.commands.trade.check import complete_get
from bot.snapshot.trade_inputs import present_pricing
from testbed.leagues import recorded_leagues
from testbed.replay import WEEK_9

_SEEDS = 40


def run(data: Path, only: str | None) -> Iterable[Figure]:
    if only not in (None, "trades"):
        return
    if not (data / "leagues" / "sleeper" / WEEK_9).is_dir():
        return
    with recorded_leagues(data, WEEK_9.rpartition("-")[0], WEEK_9) as (league, *_):
        # As in the bot, where askers share a refresh.
        league.app.serving = True

        def context(team: int | None) -> Context:
            asker = {"league": league.league.current.id, "team": team and str(team)}
            return Context(league.app, Caller(LOCAL_SERVER, "", "", **asker))

        def ask(command: str, team: int | None = None, **options: str) -> None:
            run_command(context(team), COMMANDS[command], options)

        pricing = present_pricing(context(None).snapshot)
        teams, players = pricing.state.season.teams, league.nfl.players()
        ranked = [sorted(t.players, key=lambda p: -pricing.asset(p).value) for t in teams]
        # Each team's best player for its neighbour's fourth and fifth: uneven, so odds move far.
        deals = [
            (team.id, teams[at - 1].id, Package((ranked[at][0],)), Package((*ranked[at - 1][3:5],)))
            for at, team in enumerate(teams)
        ]
        typed = [
            [", ".join(describe(players[p]) for p in side.players) for side in deal[2:]]
            for deal in deals
        ]
        checks = [partial(ask, "trade check", give=give, get=get) for give, get in typed]
        yield from _timed("/trade check", checks, 1)
        yield from _timed("/trade find", [partial(ask, "trade find", t.id) for t in teams[::2]], 1)
        typos = [f"{give}, {get[:3]}{get[4:12]}" for give, get in typed]
        yield from _timed(
            "autocomplete", [partial(complete_get, context(1), t) for t in typos], 0.1
        )

        trades = [(TradeSide(a, give, get), TradeSide(b, get, give)) for a, b, give, get in deals]
        hardest = max(trades, key=lambda sides: abs(_changes(pricing, sides, 0)).max())
        changes = np.array([_changes(pricing, hardest, seed) for seed in range(1, _SEEDS + 1)])
        yield Figure("trades: largest change in playoff odds, points", abs(changes.mean(0)).max())
        name = f"trades: its standard deviation over {_SEEDS} seeds, points"
        yield at_most(name, changes.std(axis=0, ddof=1).max(), 0.3)


def _changes(pricing: TradePricing, sides: tuple[TradeSide, TradeSide], seed: int) -> np.ndarray:
    """Draws follow from the season's id."""
    state = replace(pricing.state, season=replace(pricing.state.season, id=str(seed)))
    return np.array([100 * g.playoffs.gain for g in appraise(replace(pricing, state=state), sides)])


def _timed(name: str, questions: list[Callable[[], object]], limit: float) -> Iterable[Figure]:
    questions[0]()
    times = []
    for question in questions:
        start = time.process_time()
        question()
        times.append(time.process_time() - start)
    yield Figure(f"trades: {name}, median CPU seconds", float(np.median(times)))
    yield at_most(f"trades: {name}, slowest of {len(times)}, CPU seconds", max(times), limit)
