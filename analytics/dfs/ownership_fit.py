"""Fitting the ownership regressions to past contests, in Stan."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from analytics.dfs.contest import Kind
from analytics.dfs.crowd import POSITIONS, WITH_VENDOR, Crowd, PastContest, Regression
from analytics.dfs.market import VENDOR_TERMS, Market
from analytics.players.calibration import Floats
from analytics.sampling import sample

PROGRAM = "ownership"
_PARTS = 400
# Shipped coefficients are of other years and contests, so a server's own count for more.
_DRIFT = 2.5

Progress = Callable[[str, float], None]


def record(market: Market, owned: Floats, kind: Kind, week: str) -> PastContest:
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
    """Those that the regression of that name learns from."""
    if name == WITH_VENDOR:
        return [each for each in past if each.kind == "tournament" and each.has_vendor]
    return [each for each in past if each.kind == name]


def stan_data(
    name: str, position: str, past: Sequence[PastContest], prior: Regression
) -> dict[str, Any]:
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


def sample_regression(
    executable: Path, data: dict[str, Any], progress: Progress | None = None
) -> Regression | None:
    """None where the chains fail their checks."""
    posterior = sample(
        executable,
        data,
        seed=1,
        warmup=200,
        draws=800,
        inits={"standard": np.zeros(data["terms"] + 1)},
        progress=progress,
    )
    theta = posterior["theta"]
    root = np.linalg.cholesky(np.cov(theta.T))
    return Regression(theta.mean(axis=0).tolist(), root.tolist()) if posterior.passed else None


def refit(
    crowd: Crowd, past: Sequence[PastContest], executable: Path, progress: Progress
) -> Crowd | None:
    """`crowd` as the prior, updated by more contests. None if any fit fails its checks."""
    regressions = {name: dict(fits) for name, fits in crowd.regressions.items()}
    tasks = [(name, p) for name in regressions if contests_for(name, past) for p in POSITIONS]
    for done, (name, position) in enumerate(tasks):

        def report(step: str, share: float, done: int = done) -> None:
            progress("Fitting the ownership model", (done + share) / len(tasks))

        shipped = regressions[name][position]
        prior = Regression(shipped.mean, (_DRIFT * np.array(shipped.root)).tolist())
        fit = sample_regression(executable, stan_data(name, position, past, prior), report)
        if fit is None:
            return None
        regressions[name][position] = fit
    return replace(crowd, regressions=regressions)
