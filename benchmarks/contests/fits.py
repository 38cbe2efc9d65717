"""The model of the crowd, fitted with a week left out, or on everything to be shipped."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

import numpy as np
from scipy.optimize import nnls

from analytics.dfs.contest import ContestKind
from analytics.dfs.crowd import (
    POSITIONS,
    WITH_VENDOR,
    Crowd,
    Habits,
    PastContest,
    Regression,
    Trust,
    shipped_crowd,
)
from analytics.dfs.field import link_table
from analytics.dfs.market import VENDOR_TERMS, Market
from analytics.dfs.ownership import Ownership, forecast_ownership, shortness
from analytics.dfs.ownership_fit import PROGRAM, contests_for, record, stan_data
from analytics.dfs.scores import REGULAR, market_terms, outlooks
from analytics.players.calibration import Floats
from analytics.players.model import PlayerModel, shipped_model
from analytics.seeds import fingerprint
from benchmarks.contests.data import Recorded, Week, recorded_contests
from benchmarks.players.fits import model_without
from benchmarks.players.stan import posterior_mode
from bot.jobs.cmdstan import compiled_model
from bot.jobs.ownership import sample_regression
from bot.settings import Settings

KINDS = get_args(ContestKind)
# Several terms say nearly the same, and a prior this tight keeps them from pulling apart.
_PRIOR_SD = 2.0


def players_without(data: Path, week: Week | None) -> PlayerModel:
    return model_without(data, week[0]) if week else shipped_model()


@cache
def regressions_without(data: Path, week: Week | None, name: str) -> dict[str, Regression]:
    """A backtest takes the posterior mode; what ships (no week) is sampled."""
    past = [_past(each) for each in recorded_contests(data) if each.week != week]
    return {position: _regression(name, position, past, week is None) for position in POSITIONS}


def regression_crowd(data: Path, week: Week | None, names: Sequence[str]) -> Crowd:
    """Enough for expected ownership."""
    return Crowd(
        {name: regressions_without(data, week, name) for name in names},
        {kind: _habits(_others(data, week, kind)) for kind in KINDS if kind in names},
        {},
        # No classic slate reads it.
        shipped_crowd().single_game,
    )


@cache
def crowd_without(data: Path, week: Week | None, kind: ContestKind) -> Crowd:
    """For one kind of contest, with no projected ownership, and with its edge not yet shrunk."""
    crowd, others = regression_crowd(data, week, [kind]), _others(data, week, kind)
    weights, season = _weights(others), week and (week[0], 0)
    forecasts = [forecast_ownership(each.plain, crowd, kind) for each in others]
    misses = [each.whole - f.expected() for each, f in zip(others, forecasts, strict=True)]
    # The weight is applied to forecast ownership, so it is fitted to that and not to the real one.
    rows = [
        _surprises(data, season, each, each.whole - miss)
        for each, miss in zip(others, misses, strict=True)
    ]
    weighed = np.vstack([r * np.sqrt(w) for r, w in zip(rows, weights, strict=True)])
    # Neither may push a projection away from the market.
    shrinkage = nnls(weighed[:, 1:], weighed[:, 0])[0]
    gains = []
    for each, miss in zip(others, misses, strict=True):
        means = _calibrated(data, season, each.market)
        means = means + market_terms(each.market, means, each.whole - miss) @ shrinkage
        # What the field makes of players who have no projection is left out of its simulation.
        gains.append(miss @ ((each.scored - means) * (means > 0)))
    missed = np.average([miss @ miss for miss in misses], weights=weights)
    trust = Trust(*shrinkage.tolist(), max(np.average(gains, weights=weights) / missed, 0))
    habits = replace(crowd.habits[kind], surprise=_surprise(forecasts, weights, missed))
    return replace(crowd, habits={kind: habits}, trust={kind: trust})


def _others(data: Path, week: Week | None, kind: ContestKind) -> list[Recorded]:
    return [each for each in recorded_contests(data) if each.week != week and each.kind == kind]


def _surprise(forecasts: Sequence[Ownership], weights: Sequence[float], missed: float) -> float:
    """The spread at which draws stray from the forecast as far as real ownership did."""
    rng, spreads, strays = np.random.default_rng(0), (0, 0.5, 1, 1.5, 2.2), []
    chosen = rng.choice(len(forecasts), 200, p=np.divide(weights, sum(weights)))
    expected = [forecast.expected() for forecast in forecasts]
    for spread in spreads:
        tried = [replace(f, habits=replace(f.habits, surprise=spread)) for f in forecasts]
        strays.append(np.mean([np.sum((tried[i].draw(rng) - expected[i]) ** 2) for i in chosen]))
    return float(np.interp(missed, np.maximum.accumulate(strays), spreads))


@cache
def _calibrated(data: Path, season: Week | None, market: Market) -> Floats:
    return np.array([outlook.level for outlook in outlooks(market, players_without(data, season))])


def _surprises(data: Path, season: Week | None, each: Recorded, owned: Floats) -> Floats:
    """What players scored beyond their calibrated projections, then the market's two terms."""
    market, means = each.market, _calibrated(data, season, each.market)
    rows = np.column_stack([each.scored - means, market_terms(market, means, owned)])
    # Players count as far as they are picked, by the field or by these projections.
    weights = 0.02 + owned + market.in_best_lineups
    return (rows * np.sqrt(weights)[:, None])[market.points * market.scale >= REGULAR]


@cache
def _past(each: Recorded) -> PastContest:
    return record(each.market, each.owned, each.kind, str(each.week))


def _regression(name: str, position: str, past: list[PastContest], sampled: bool) -> Regression:
    terms = len(past[0].features[0]) - VENDOR_TERMS * (name != WITH_VENDOR)
    prior = Regression([0.0] * terms + [4.0], (_PRIOR_SD * np.eye(terms + 1)).tolist())
    given = stan_data(name, position, past, prior)
    given["scale"] = _rough_root(given, len({each.week for each in contests_for(name, past)}))
    executable = compiled_model(Settings().cache, PROGRAM)
    key = fingerprint(executable.name, *(given[key] for key in ("features", "parts", "weights")))
    path = Settings().cache / "ownership-fits" / f"{key}-{_PRIOR_SD}.json"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        mode = posterior_mode(PROGRAM, given, standard=np.zeros(terms + 1))["theta"]
        path.write_text(json.dumps(mode))
    mode = json.loads(path.read_text())
    if not sampled:
        return Regression(mode, given["scale"].tolist())
    if fit := sample_regression(executable, given | {"centre": mode}):
        return fit
    raise RuntimeError(f"The fit for {position} in {name} failed its checks.")


def _rough_root(given: dict, weeks: int) -> Floats:
    """A guess at the posterior's shape, which makes Stan's work easy and changes no result."""
    features = given["features"]
    weights = given["parts"] + 0.5
    information = np.eye(features.shape[1] + 1) / _PRIOR_SD**2
    information[:-1, :-1] += 60 * weeks * np.cov(features.T, aweights=weights)
    information[-1, -1] += 10 * weeks
    return np.linalg.cholesky(np.linalg.inv(information))


def _weights(contests: Sequence[Recorded]) -> list[float]:
    """Each week counts once."""
    return [1 / sum(other.week == each.week for other in contests) for each in contests]


def _habits(contests: Sequence[Recorded]) -> Habits:
    full = [each for each in contests if each.is_full_slate]
    fields = [each for each in full if each.standings and each.field.size >= 1000]
    flex = np.average([_flex(each) for each in full], axis=0, weights=_weights(full))
    *links, copying, unspent = np.average(
        [_field_habits(each) for each in fields], axis=0, weights=_weights(fields)
    ).tolist()
    return Habits(tuple((flex / flex.sum()).tolist()), tuple(links), copying, unspent)


def _flex(each: Recorded) -> list[float]:
    owned = each.whole
    slots = {"RB": 2, "WR": 3, "TE": 1}
    return [max(owned[each.market.positions == p].sum() - own, 0) for p, own in slots.items()]


@cache
def _field_habits(each: Recorded) -> list[float]:
    market, field = each.market, each.field
    teams, linked = link_table(market)
    leaders = teams[field.lineups[:, 0]]
    links = []
    for table in linked:
        rate = field.mean_of(table[leaders[:, None], field.lineups].any(axis=1))
        by_chance = field.mean_of((1 - np.prod(1 - table * each.owned, axis=1))[leaders])
        links.append(max((rate - by_chance) / (1 - by_chance), 0))
    spent = field.mean_of(market.salaries[field.lineups].sum(axis=1)) / market.slate.format.cap
    return [*links, 1 - field.distinct_share(), (1 - spent) / shortness(market)]
