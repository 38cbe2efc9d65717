"""Pick curves and trade checks: the blog's figures, a backtest, and speed beside the blog's method.

`--only` takes "blog", "speed", or part of the name of a league to backtest.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.drafts import curve_key, next_draft
from analytics.picks.fitting import PROGRAMS
from analytics.picks.priors import shipped_prior
from analytics.trades.picks import simulate_trade
from analytics.value.picks import PickValues
from benchmarks.figures import Figure, at_least, at_most, between
from benchmarks.picks import blog as picks_blog
from benchmarks.picks.backtest import backtest
from benchmarks.picks.priors import histories_of
from bot.commands.catalog import COMMANDS
from bot.commands.context import LOCAL_SERVER, Caller, Context
from bot.commands.dispatch import run_command
from bot.jobs.cmdstan import compiled_model
from bot.jobs.pick_fits import fit_curve
from bot.replies.reply import Reply
from bot.settings import Settings
from bot.snapshot.curves import find_curve
from bot.snapshot.view import take_snapshot
from testbed import blog_drafts
from testbed.leagues import RecordedLeague, recorded_leagues

_SIMULATED_DRAFTS = 40
_TIMINGS = 9


def run(data: Path, only: str | None) -> Iterator[Figure]:
    if only in (None, "blog"):
        yield from _blog_figures()
    if only == "blog":
        return
    with recorded_leagues(data) as leagues:
        if only != "speed":
            yield from backtest(leagues, only)
            for league in leagues:
                if only is None or only in league.name:
                    yield from _sanity(league)
        if only in (None, "speed"):
            yield from _speed(leagues)


def _blog_figures() -> Iterator[Figure]:
    history = blog_drafts.simulated_history(_SIMULATED_DRAFTS, np.random.default_rng(0))
    executable = compiled_model(Settings().cache, PROGRAMS["points"])
    curve, _ = fit_curve(history, shipped_prior("points", "yearly"), executable)
    for name, draws in curve.parameters.items():
        truth, miss = blog_drafts.MEANS[name], 3 * float(draws.std())
        label = f"{name} from {_SIMULATED_DRAFTS} simulated drafts (true {truth}, within 3 sd)"
        yield between(label, draws.mean(), round(truth - miss, 5), round(truth + miss, 5))

    pinned, draft = blog_drafts.curve_at_means(), Draft("", 0, "snake", "pre_draft", 12, 26)
    for give, get, expected in (([1], [100], 14.5), ([45, 244], [56, 113], 54.0)):
        sides = ([PickAsset(draft, 0, (number,)) for number in side] for side in (give, get))
        win = 100 * simulate_trade(PickValues({curve_key(draft): pinned}), *sides).win
        yield between(
            f"{get} beats {give} at the blog's means, %", win, expected - 0.5, expected + 0.5
        )


def _ask(league: RecordedLeague, command: str, **options: str) -> Reply:
    caller = Caller(LOCAL_SERVER, "", "", league=league.league.current.id)
    return run_command(Context(league.app, caller), COMMANDS[command], options)


def _sanity(league: RecordedLeague) -> Iterator[Figure]:
    draft = next_draft(league.league)
    if draft.style == "auction":
        return
    values = _ask(league, "picks curve").data["values"]
    rises = np.diff([[row["mean"], row["q5"], row["q95"]] for row in values], axis=0) > 0
    yield at_most(f"{league.name}: places where value rises with the pick number", rises.sum(), 0)
    last = ",".join(str(draft.size - back) for back in range(4))
    one = _ask(league, "trade check", give=last, get="1").data
    other = _ask(league, "trade check", give="1", get=last).data
    gap = abs(one["win_probability"] - other["loss_probability"])
    yield at_most(f"{league.name}: gap between a trade and its mirror image", gap, 0)
    win = 100 * one["win_probability"]
    yield at_least(f"{league.name}: the first pick beats the last four, %", win, 80)


def _speed(leagues: list[RecordedLeague]) -> Iterator[Figure]:
    """On the league with the most picks. Both sides are timed from data to checked draws."""
    histories = histories_of(leagues, "points", "yearly")
    name = max(histories, key=lambda each: len(histories[each].used))
    league = next(each for each in leagues if each.name == name)
    picks = f"{len(histories[name].used):,} picks"

    picks_blog.fit(replace(histories[name], outcomes=histories[name].outcomes[:200]), 10)
    seconds, blog = _timed(partial(picks_blog.fit, histories[name]))
    blog_rate = blog.diagnostics.effective_size / seconds
    yield Figure(f"blog's fit of {picks}, seconds", seconds)
    yield Figure("blog's fit, effective samples a second", blog_rate)
    for measure, program in PROGRAMS.items():
        history = histories_of([league], measure, "yearly")[name]
        executable = compiled_model(Settings().cache, program)
        prior = shipped_prior(measure, "yearly")
        seconds, (curve, posterior) = _timed(partial(fit_curve, history, prior, executable))
        size = posterior.diagnostics.effective_size
        if measure == "points":
            gap = max(
                abs(own.mean() - blog[key].mean()) / blog[key].std()
                for key, own in curve.parameters.items()
            )
            yield at_most("largest gap from the blog's posterior means, in sd", gap, 0.2)
        yield Figure(f"{measure} fit of {picks}, seconds", seconds)
        label = f"{measure} fit, times the blog's effective samples a second"
        yield at_least(label, size / seconds / blog_rate, 5)

    draft = next_draft(league.league)
    find_curve(take_snapshot(league.app, league.entry), draft, "points")
    for give, get in (([1], [100]), ([45, draft.size - 10], [56, 113])):
        typed = {"give": ",".join(map(str, give)), "get": ",".join(map(str, get))}
        ours = partial(_ask, league, "trade check", measure="points", **typed)
        plain = partial(picks_blog.trade, blog.draws, give, get)
        gap = 100 * abs(ours().data["win_probability"] - plain())
        times = [(_timed(ours)[0], _timed(plain)[0]) for _ in range(_TIMINGS)]
        our_time, plain_time = map(median, zip(*times, strict=True))
        label = f"{give} for {get}"
        yield Figure(f"{label}: whole answer, ms", 1000 * our_time)
        yield at_least(f"{label}: times faster than NumPy and pyplot", plain_time / our_time, 3)
        yield at_most(f"{label}: gap in win chance, points", gap, 0.2)


def _timed(work: Callable[[], object]) -> tuple[float, object]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result
