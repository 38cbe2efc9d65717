"""The data that Stan fits the ownership regressions to, and the regressions in its draws."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from analytics.dfs.contest import ContestKind
from analytics.dfs.crowd import POSITIONS, WITH_VENDOR, Crowd, PastContest, Regression
from analytics.dfs.market import VENDOR_TERMS, Market
from analytics.players.calibration import Floats
from analytics.posterior import Posterior

PROGRAM = "ownership"
_PARTS = 400
# Shipped coefficients are of other years and contests, so a server's own count for more.
_DRIFT = 2.5


def record(market: Market, owned: Floats, kind: ContestKind, week: str) -> PastContest:
    """Reduce a finished contest to the positions, features and ownership that a fit needs."""
    picked = (market.points > 0) & np.isin(market.positions, POSITIONS)
    return PastContest(
        kind,
        week,
        bool(market.vendor),
        market.positions[picked].tolist(),
        market.features[picked].round(4).tolist(),
        owned[picked].round(5).tolist(),
    )


def contests_for(name: str, past: Sequence[PastContest]) -> list[PastContest]:
    """Select the past contests that the regression of that name learns from."""
    if name == WITH_VENDOR:
        return [each for each in past if each.kind == "tournament" and each.has_vendor]
    return [each for each in past if each.kind == name]


def stan_data(
    name: str, position: str, past: Sequence[PastContest], prior: Regression
) -> dict[str, Any]:
    """Prepare the data of `stan/ownership.stan` for one regression and position."""
    contests = contests_for(name, past)
    weeks = Counter(contest.week for contest in contests)
    features, parts = [], []
    for contest in contests:
        rows = np.array(contest.positions) == position
        terms = np.array(contest.features)[rows, : None if name == WITH_VENDOR else -VENDOR_TERMS]
        owned = np.array(contest.owned)[rows]
        features.append(terms)
        parts.append((_PARTS * owned / max(owned.sum(), 1e-9)).round().astype(int))
    return {
        "players": sum(map(len, parts)),
        "terms": len(prior.mean) - 1,
        "contests": len(contests),
        "sizes": [len(each) for each in parts],
        "features": np.vstack(features),
        "parts": np.concatenate(parts),
        "weights": [1 / weeks[contest.week] for contest in contests],
        "prior_mean": prior.mean,
        "prior_root": prior.root,
        "centre": prior.mean,
        "scale": prior.root,
    }


def refit_data(crowd: Crowd, past: Sequence[PastContest]) -> dict[tuple[str, str], dict[str, Any]]:
    """Prepare Stan's data to update `crowd` with more contests, by regression and position."""
    data = {}
    for name, regressions in crowd.regressions.items():
        if contests_for(name, past):
            for position in POSITIONS:
                shipped = regressions[position]
                prior = Regression(shipped.mean, (_DRIFT * np.array(shipped.root)).tolist())
                data[name, position] = stan_data(name, position, past, prior)
    return data


def read_regression(posterior: Posterior) -> Regression:
    """Summarise the draws of one ownership regression as a multivariate normal."""
    theta = posterior["theta"]
    return Regression(theta.mean(axis=0).tolist(), np.linalg.cholesky(np.cov(theta.T)).tolist())
