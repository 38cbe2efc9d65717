"""Fitting the two Stan programs to one league's history, or to many to make a prior."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from analytics.picks.curve import Curve, pivot_of, span_of
from analytics.picks.drafts import DraftKind
from analytics.picks.history import History
from analytics.picks.priors import VAGUE, Prior
from analytics.picks.worth import Floats, Measure
from analytics.sampling import Posterior, SamplingError, sample
from analytics.seeds import fingerprint

PROGRAMS: dict[Measure, str] = {"value": "pick_value", "points": "pick_points"}

# A prior is made as sure as this many picks would make it, since leagues and years differ.
_PRIOR_PICKS: dict[DraftKind, int] = {"yearly": 300, "startup": 150, "rookie": 150}
# With two drafts and this many picks, raw points are fitted without the shipped prior.
_ENOUGH_PICKS = 250
# Warm-up, draws and adapt_delta: a quick try, then a careful one.
_TRIES = ((300, 1000, 0.9), (1000, 2000, 0.99))

Report = Callable[[str, float], None]


def fit_curve(
    history: History, prior: Prior, executable: Path, progress: Report | None = None
) -> tuple[Curve, Posterior]:
    """Use the curve only if the posterior has `passed`."""
    alone = (
        history.measure == "points"
        and len(history.years) > 1
        and len(history.used) >= _ENOUGH_PICKS
    )
    for borrows in (False, True) if alone else (True,):
        data = _stan_data([history], prior) | {"borrows": int(borrows)}
        posterior = _sample(executable, data, progress)
        if posterior.passed:
            break
    curve = Curve(history, posterior["theta"], data["unit"], fitted=True, borrows=borrows)
    return curve, posterior


def fit_prior(histories: Sequence[History], executable: Path) -> Prior:
    """From several leagues' histories of one measure and kind of draft."""
    measure, kind = histories[0].measure, histories[0].kind
    picks = sum(len(history.used) for history in histories)
    data = _stan_data(histories, VAGUE[measure]) | {"weight": min(_PRIOR_PICKS[kind] / picks, 1)}
    posterior = _sample(executable, data, None)
    if not posterior.passed:
        raise SamplingError(f"The prior did not converge: {posterior.diagnostics}")
    theta = posterior["theta"]
    return Prior(
        theta.mean(axis=0).round(4).tolist(),
        np.linalg.cholesky(np.cov(theta.T)).round(4).tolist(),
        round(data["unit"], 1),
    )


def _sample(executable: Path, data: dict[str, Any], progress: Report | None) -> Posterior:
    seed = int(fingerprint(*data.values()), 16)
    for warmup, draws, adapt_delta in _TRIES:
        posterior = sample(
            executable,
            data,
            seed=seed,
            warmup=warmup,
            draws=draws,
            adapt_delta=adapt_delta,
            dense_metric=True,
            progress=progress,
        )
        if posterior.passed:
            break
    return posterior


def _stan_data(histories: Sequence[History], prior: Prior) -> dict[str, Any]:
    groups = [_grouped(history) for history in histories]
    columns = {name: np.concatenate([group[name] for group in groups]) for name in groups[0]}
    return columns | {
        "G": len(columns["depth"]),
        "pivot": pivot_of(histories[0]),
        "span": max(map(span_of, histories)),
        "unit": fmean(history.unit or prior.unit for history in histories),
        "starters": histories[0].board.starters,
        "weight": 1.0,
        "borrows": 1,
        "prior_mean": prior.mean,
        "prior_factor": prior.factor,
    }


def _grouped(history: History) -> dict[str, Floats]:
    """All that the likelihood needs of the picks at each depth, so more seasons cost no time."""
    used, starters = history.used, history.board.starters
    cells = [(round(outcome.depth * starters), outcome.seasons_played) for outcome in used]
    keys, group = np.unique(cells, axis=0, return_inverse=True)
    group = group.ravel()
    worth = np.array([outcome.worth for outcome in used]) / (history.unit or 1)
    zero = (worth == 0) & (history.measure == "value")
    count = np.bincount(group, ~zero)
    average = np.bincount(group, worth) / np.maximum(count, 1)
    return {
        "depth": keys[:, 0] / starters,
        "log_played": np.log(keys[:, 1] / history.seasons_counted),
        "zeros": np.bincount(group, zero).astype(float),
        "count": count.astype(float),
        "average": average,
        "squares": np.bincount(group, ~zero * (worth - average[group]) ** 2).astype(float),
    }
