"""Fit and score the model of later seasons. `python -m benchmarks.season.ageing` refits it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import click
import numpy as np
import pandas as pd
from pydantic import TypeAdapter
from scipy.optimize import minimize
from scipy.special import expit, ndtri

from analytics.trades.ageing import MOST_AHEAD, SHIPPED, USUAL_AGE, Ageing, Finish, terms
from benchmarks.figures import Figure
from benchmarks.options import data_option
from benchmarks.season.defenders import defenders_careers
from testbed import nfl_data

_BANDS = (1, 3, 6, 9, 12, 16, 20, 24, 30, 36, 48, 60, 80, 110)
# The last band, and how far down the projections the fit reaches.
_OFFENCE = {"QB": (36, 60), "RB": (80, 120), "WR": (110, 150), "TE": (36, 60)}
_DEFENCE = dict.fromkeys(("DL", "LB", "DB"), _OFFENCE["WR"])
_DEPTH = _OFFENCE | _DEFENCE
_RANK_TERMS = 2
_UNRANKED = 999


@cache
def _finishes(data: Path, season: int) -> "pd.Series[float]":
    totals = nfl_data.weekly_stats(data, season).groupby("player_id")
    totals = totals.agg(position=("position", "last"), points=("points", "sum"))
    return totals.groupby("position")["points"].rank("first", ascending=False)


def careers(data: Path) -> pd.DataFrame:
    """A row for each projected player and season, with his finish 0 to 3 seasons later."""
    played = nfl_data.seasons(data, "weekly_stats")
    known = nfl_data.ids(data).set_index("player_id")
    frames = []
    for season in nfl_data.seasons(data, "preseason"):
        rows = nfl_data.preseason(data, season).dropna(subset="player_id").query("proj_ppr > 0")
        players = rows["player_id"]
        born = pd.to_datetime(players.map(known["birthdate"])).dt.year
        frame = rows[["position", "season"]].assign(
            rank=rows.groupby("position")["proj_ppr"].rank("first", ascending=False),
            age=(season - born).fillna(USUAL_AGE),
            experience=season - players.map(known["rookie_season"]),
        )
        for ahead in range(MOST_AHEAD + 1):
            if season + ahead in played:
                finish = players.map(_finishes(data, season + ahead))
                frame[f"finish{ahead}"] = finish.fillna(_UNRANKED)
        frames.append(frame)
    whole = pd.concat([*frames, defenders_careers(data, _UNRANKED)], ignore_index=True)
    return whole[whole["rank"] <= whole["position"].map({p: d[1] for p, d in _DEPTH.items()})]


def _cases(
    rows: pd.DataFrame, position: str, ahead: int
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray, tuple[int, ...]]:
    rows = rows[rows["position"] == position].dropna(subset=f"finish{ahead}")
    bands = tuple(last for last in _BANDS if last <= _DEPTH[position][0])
    inputs = terms(*(rows[name].to_numpy(float) for name in ("rank", "age", "experience")))
    return rows, inputs, np.searchsorted(bands, rows[f"finish{ahead}"]), bands


def fit_finish(inputs: np.ndarray, band: np.ndarray, bands: tuple[int, ...]) -> Finish:
    """The posterior mode under standard normal priors. A worse rank can only do harm, and
    decline can only quicken with age."""
    cuts = len(bands)

    def cost(theta: np.ndarray) -> tuple[float, np.ndarray]:
        edges = np.concatenate([[-np.inf], theta[:cuts].cumsum(), [np.inf]])
        weights = theta[cuts:]
        high, low = (expit(edges[band + side] - inputs @ weights) for side in (1, 0))
        chance = np.maximum(high - low, 1e-12)
        up, down = high * (1 - high) / chance, low * (1 - low) / chance
        by_edge = np.bincount(band, down, cuts + 2) - np.bincount(band + 1, up, cuts + 2)
        slope = [by_edge[-2:0:-1].cumsum()[::-1], inputs.T @ (up - down) + weights]
        return weights @ weights / 2 - np.log(chance).sum(), np.concatenate(slope)

    free, rising = (None, None), (0, None)
    bounds = [free, *[(0.01, None)] * (cuts - 1), rising, rising, free, rising, rising, free, free]
    start = np.concatenate([[-2], np.full(cuts - 1, 0.4), np.zeros(inputs.shape[1])])
    theta = minimize(cost, start, jac=True, bounds=bounds, method="L-BFGS-B").x
    return Finish(
        bands, *(tuple(x.round(4).tolist()) for x in (theta[:cuts].cumsum(), theta[cuts:]))
    )


def fit_ageing(rows: pd.DataFrame) -> Ageing:
    finishes: dict[str, tuple[Finish, ...]] = dict.fromkeys(_DEPTH, ())
    scores = pd.DataFrame(np.nan, rows.index, range(MOST_AHEAD + 1))
    for position in _DEPTH:
        for ahead in range(MOST_AHEAD + 1):
            used, inputs, band, bands = _cases(rows, position, ahead)
            finishes[position] += (fit := fit_finish(inputs, band, bands),)
            within = np.pad(fit.within(inputs), ((0, 0), (1, 1)))
            within[:, -1] = 1
            each = np.arange(len(band))
            scores.loc[used.index, ahead] = ndtri((within[each, band] + within[each, band + 1]) / 2)
    pairs = scores.iloc[:, 1:].corr().to_numpy()[np.triu_indices(MOST_AHEAD, 1)]
    return Ageing(finishes, round(float(pairs.mean()), 2))


def ageing_figures(data: Path) -> Iterable[Figure]:
    """Each season's finishes are scored by fits that saw none of that season's finishes."""
    rows = careers(data)
    for ahead in range(1, MOST_AHEAD + 1):
        errors: dict[int, np.ndarray] = {}
        for position in _OFFENCE:
            used, inputs, band, bands = _cases(rows, position, ahead)
            ageless = inputs * (np.arange(inputs.shape[1]) < _RANK_TERMS)
            for season in used["season"].unique():
                out = (used["season"] == season).to_numpy()
                real = band[out, None] <= np.arange(len(bands))
                fits = ((fit_finish(x[~out], band[~out], bands), x) for x in (inputs, ageless))
                missed = [((fit.within(x[out]) - real) ** 2).sum() for fit, x in fits]
                errors[season] = errors.get(season, 0) + np.array(missed)
        saved = np.array([100 * (1 - aged / plain) for aged, plain in errors.values()])
        name = f"trades: finishes {ahead} ahead, error saved by knowing age"
        yield Figure(f"{name}, %", saved.mean())
        yield Figure(f"{name}, standard error", saved.std(ddof=1) / np.sqrt(len(saved)))
        yield Figure(f"{name}, worst of {len(saved)} seasons", saved.min())
    for position in rows["position"][rows["position"].isin(_DEFENCE)].unique():
        for ahead in range(1, MOST_AHEAD + 1):
            name = f"trades: {position} {ahead} ahead, error saved over receivers' fit, %"
            yield Figure(name, 100 * _saved_over_receivers(rows, position, ahead))


def _saved_over_receivers(rows: pd.DataFrame, position: str, ahead: int) -> float:
    used, inputs, band, bands = _cases(rows, position, ahead)
    real, own = band[:, None] <= np.arange(len(bands)), 0.0
    for season in used["season"].unique():
        out = (used["season"] == season).to_numpy()
        fit = fit_finish(inputs[~out], band[~out], bands)
        own += ((fit.within(inputs[out]) - real[out]) ** 2).sum()
    borrowed = fit_finish(*_cases(rows, "WR", ahead)[1:])
    return 1 - own / ((borrowed.within(inputs) - real) ** 2).sum()


@click.command()
@data_option
def main(data: Path) -> None:
    """Refit the shipped model of later seasons."""
    SHIPPED.write_bytes(TypeAdapter(Ageing).dump_json(fit_ageing(careers(data))) + b"\n")


if __name__ == "__main__":
    main()
