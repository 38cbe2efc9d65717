"""The data that the two Stan programs of picks take, and the curves and priors in their draws."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from analytics.picks.curve import Curve, pivot_of, span_of
from analytics.picks.drafts import DraftKind
from analytics.picks.history import History
from analytics.picks.priors import VAGUE, Prior
from analytics.picks.worth import Floats, Measure
from analytics.posterior import Posterior

PROGRAMS: dict[Measure, str] = {"value": "pick_value", "points": "pick_points"}

# A prior is made as sure as this many picks would make it, since leagues and years differ.
_PRIOR_PICKS: dict[DraftKind, int] = {"yearly": 300, "startup": 150, "rookie": 150}
# With two drafts and this many picks, raw points are fitted without the shipped prior.
_ENOUGH_PICKS = 250


def curve_data(history: History, prior: Prior) -> list[dict[str, Any]]:
    """Prepare Stan's data for a league's curve, in each way to try until a fit passes.

    A league with enough picks first tries its raw points without the prior.
    """
    data = _stan_data([history], prior)
    if (
        history.measure == "points"
        and len(history.years) > 1
        and len(history.used) >= _ENOUGH_PICKS
    ):
        return [data | {"borrows": 0}, data]
    return [data]


def read_curve(history: History, data: dict[str, Any], posterior: Posterior) -> Curve:
    """Make a curve from the draws that Stan gave for one item of `curve_data`."""
    return Curve(
        history, posterior["theta"], data["unit"], fitted=True, borrows=bool(data["borrows"])
    )


def prior_data(histories: Sequence[History]) -> dict[str, Any]:
    """Prepare Stan's data for a prior, from leagues' histories of one measure and kind of draft."""
    measure, kind = histories[0].measure, histories[0].kind
    picks = sum(len(history.used) for history in histories)
    return _stan_data(histories, VAGUE[measure]) | {"weight": min(_PRIOR_PICKS[kind] / picks, 1)}


def read_prior(data: dict[str, Any], posterior: Posterior) -> Prior:
    """Summarise the draws that Stan gave for `prior_data` as a multivariate normal prior."""
    theta = posterior["theta"]
    return Prior(
        theta.mean(axis=0).round(4).tolist(),
        np.linalg.cholesky(np.cov(theta.T)).round(4).tolist(),
        round(data["unit"], 1),
    )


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
