"""Each Stan program of the model of players: plain arrays in, coefficients out."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

import cmdstanpy
import numpy as np
from numpy.typing import ArrayLike

from analytics.players.calibration import Floats
from analytics.players.model import Absence, Drift, Shape
from bot.jobs.cmdstan import compiled_model
from bot.settings import Settings

# Outcome bins, in units of a typical mean.
_EDGES = np.array([0, 0.2, 0.35, 0.5, 0.65, 0.8, 1, 1.2, 1.4, 1.7, 2, 2.4, 2.9, 3.6])
_MEAN_BINS = 12


def posterior_mode(name: str, data: Mapping[str, Any], **inits: Any) -> dict[str, Any]:
    """Only point values ship, and on thousands of games the mode is as good as a sampled mean."""
    executable = compiled_model(Settings().cache, name)
    with tempfile.TemporaryDirectory(prefix="frontoffice-") as scratch:
        cmdstanpy.write_stan_json(f"{scratch}/data.json", data)
        cmdstanpy.write_stan_json(f"{scratch}/inits.json", inits)
        arguments = (
            "random seed=1 data file=data.json init=inits.json output file=mode.csv"
            " save_cmdstan_config=true method=optimize algorithm=bfgs"
            " tol_rel_grad=1e3 tol_rel_obj=1e2 jacobian=1"
        )
        run = subprocess.run(
            [executable, *arguments.split()], cwd=scratch, capture_output=True, text=True
        )
        if run.returncode or "Convergence detected" not in run.stdout:
            raise RuntimeError(f"{name} found no mode: {run.stdout[-600:]}{run.stderr[-600:]}")
        mode = cmdstanpy.from_output_files(f"{scratch}/mode.csv").stan_variables()
    return {key: np.asarray(value).tolist() for key, value in mode.items()}


def fit_regression(
    terms: Floats, outcomes: ArrayLike, weights: ArrayLike, prior: Sequence[tuple[float, float]]
) -> tuple[float, ...]:
    """`prior` has a mean and a standard deviation for each term."""
    root = np.sqrt(np.asarray(weights, float))
    x, y = terms * root[:, None], np.asarray(outcomes, float) * root
    means, spreads = np.array(prior).T
    data = {"K": len(prior), "rows": len(y), "xx": x.T @ x, "xy": x.T @ y, "yy": y @ y}
    fit = posterior_mode("player_regression", data | {"prior_mean": means, "prior_sd": spreads})
    return tuple(fit["beta"])


def fit_shape(means: Floats, points: Floats, typical: float) -> Shape:
    # Edges fall between whole numbers, on which kickers' and defences' points pile up.
    edges = np.unique(np.append(0, np.floor(_EDGES[1:] * typical) + 0.5))
    bins = np.array_split(np.argsort(means, kind="stable"), _MEAN_BINS)
    data = {
        "B": len(bins),
        "E": len(edges),
        "means": [means[rows].mean() / typical for rows in bins],
        "edges": edges / typical,
        "counts": [
            np.bincount(np.searchsorted(edges, points[rows]), minlength=len(edges) + 1)
            for rows in bins
        ],
        "negatives": [int((points[rows] < 0).sum()) for rows in bins],
        "total_loss": -points[points < 0].sum() / typical,
    }
    fit = posterior_mode(
        "player_week", data, centre=[0.8, 1, 0], log_width=[-0.6, 0.3], skew=[0.3, 0], log_tail=0
    )
    terms = {key: tuple(value) if isinstance(value, list) else value for key, value in fit.items()}
    return Shape(*np.quantile(means, [0.002, 0.998]).tolist(), **terms)


def fit_drift(means: Floats, points: Floats, typical: float, gaps: int = 10) -> Drift:
    """From calibrated projections and points by [player's season, week], NaN where he is out."""
    surprises = points - means
    # Below this, projections are too coarse for their changes to mean much.
    starts = np.where(means > 0.4 * typical, means, np.nan)
    rows, products = [], []
    for gap in range(1, gaps + 1):
        now = starts[:, :-gap]
        table = np.stack([np.ones_like(now), now, surprises[:, :-gap], means[:, gap:]], axis=-1)
        table = table[np.isfinite(table).all(axis=-1)]
        rows.append(len(table))
        products.append(table.T @ (table / table[:, 1:2]))
    noise = float(np.nanmean(surprises**2 / starts))
    data = {"K": gaps, "rows": rows, "products": products, "noise": noise, "typical": typical}
    fit = posterior_mode("player_drift", data, persistence=0.97, anchor=typical, gain=0.05)
    del fit["lasting_share"]
    return Drift(**fit, noise=noise)


def fit_absence(
    seen: Floats, absent: Floats, standings: Floats
) -> tuple[list[Absence], list[tuple[float, float]]]:
    """Each position's terms, and each status but the first.

    The counts are by [position, tier, status, weeks later], and `standings` by [position, tier].
    """
    positions, tiers, *sizes = seen.shape
    data = {
        **dict(zip("PGSK", (positions, positions * tiers, *sizes), strict=True)),
        "position": np.repeat(np.arange(positions) + 1, tiers),
        "standing": standings.ravel(),
        "seen": seen.reshape(-1, *sizes),
        "absent": absent.reshape(-1, *sizes),
    }
    usual = [-3, -1, 0, -3, 0, 0]
    fit = posterior_mode("player_absence", data, usual=usual, own=[usual] * positions)
    statuses = [
        (out * (1 - lasting), out * lasting)
        for out, lasting in zip(fit["out_now"], fit["long_now"], strict=True)
    ]
    return [Absence(*terms) for terms in fit["own"]], statuses
