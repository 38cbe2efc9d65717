"""This season's value: fitting its level, and comparing it with what players were really worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.players.forecast import Forecast
from analytics.players.scaling import REFERENCE_SCORING
from analytics.value.coefficients import ValueModel
from analytics.value.replacement import Replacement, replacement_levels
from analytics.value.this_season import weekly_values
from benchmarks.figures import Figure
from benchmarks.value import data as value_data
from benchmarks.value.data import FORMATS, OFFENCE, PROJECTORS
from benchmarks.value.errors import with_error
from benchmarks.value.rest_of_season import blended

_WEEKS = (1, 3, 6, 9, 12)
_TRIED = np.linspace(0.6, 1.6, 41)
# How far from 1 a factor is thought to lie before any season is seen.
_PRIOR_SPREAD = 0.1
_TIERS = {"1 to 24": (1, 24), "25 to 60": (25, 60), "61 to 120": (61, 120)}
_PLAIN = ValueModel(1, {}, {}, 0)


@dataclass(frozen=True, eq=False)
class Valuation:
    """Every player in one league at one time, and what he was really worth from then on."""

    season: int
    week: int
    column: str
    forecast: Forecast
    replacement: dict[str, Replacement]
    positions: np.ndarray
    real: np.ndarray

    def values(self, fit: ValueModel) -> np.ndarray:
        """Value each player's rest of the season."""
        weeks = weekly_values(self.forecast, self.positions, self.replacement, fit, self.week)
        return weeks.sum(axis=0)


def run(data: Path, season: int | None) -> Iterable[Figure]:
    """Report real over expected value, by tier and by position, before the season and in it."""
    everyone = valuations(data)
    frames = [_rows(data, each) for each in everyone if season in (None, each.season)]
    for when, rows in pd.concat(frames).groupby("when") if frames else ():
        name = f"value {when}: real over expected"
        for tier, (first, last) in _TIERS.items():
            own = rows[rows["rank"].between(first, last)]
            yield from with_error(f"{name}, players {tier}", own, _real_over_expected)
        for (column, position), own in rows.groupby(["column", "position"]):
            yield from with_error(f"{name}, {position} in {column}", own, _real_over_expected)


@cache
def valuations(data: Path) -> list[Valuation]:
    """Gather each season that has weekly projections, on Sleeper's where it has both."""
    seasons = {s: p for p in PROJECTORS[::-1] for s in value_data.projected_seasons(data, p)}
    found = []
    for season, projector in sorted(seasons.items()):
        for week in _WEEKS:
            then = value_data.moment(data, projector, season, week)
            outlooks = blended(data, then, 0)
            forecast = Forecast(then.model, outlooks, then.nfl_weeks, REFERENCE_SCORING)
            positions = np.array([outlook.position for outlook in outlooks])
            for column in FORMATS:
                bars = replacement_levels(value_data.rules_of(column, season), outlooks)
                worth = value_data.real_values(data, column, season, week)
                real = np.array([worth.get(outlook.id, 0.0) for outlook in outlooks])
                found.append(Valuation(season, week, column, forecast, bars, positions, real))
    return found


@cache
def fit_level(data: Path, without: int | None = None) -> ValueModel:
    """Fit `free_agents` and `scales` on every season but one."""
    seasons = sorted({each.season for each in valuations(data)} - {without})
    best = np.array([_best_free_agents(data, season) for season in seasons])
    best = best.reshape(-1, len(OFFENCE)).T
    fit = replace(_PLAIN, free_agents=dict(zip(OFFENCE, map(_shrunk, best), strict=True)))
    before, during = (
        _shrunk([_slope(data, fit, season, weeks) for season in seasons])
        for weeks in (_WEEKS[:1], _WEEKS[1:])
    )
    return replace(fit, scales=(before, during))


def _slope(data: Path, fit: ValueModel, season: int, weeks: Sequence[int]) -> float:
    own = [each for each in valuations(data) if each.season == season and each.week in weeks]
    values = np.concatenate([each.values(fit) for each in own])
    return values @ np.concatenate([each.real for each in own]) / (values @ values)


@cache
def _best_free_agents(data: Path, season: int) -> np.ndarray:
    """Find, by position, the factor with which a season's values add up to the real ones.

    In a superflex league quarterbacks have no free agent of their own, so it is left out.
    """
    excess = np.zeros((len(_TRIED), len(OFFENCE)))
    for each in valuations(data):
        if (each.season, each.column) == (season, "value_1qb"):
            members = each.positions[:, None] == np.array(OFFENCE)
            for row, factor in zip(excess, _TRIED, strict=True):
                values = each.values(replace(_PLAIN, free_agents=dict.fromkeys(OFFENCE, factor)))
                row += (values - each.real) @ members
    return _TRIED[np.abs(excess).argmin(axis=0)]


def _shrunk(by_season: Sequence[float]) -> float:
    """Average the seasons' own factors, and pull that towards 1 as far as they disagree."""
    if len(by_season) < 2:
        return 1.0
    doubt = np.var(by_season, ddof=1) / len(by_season)
    return float(1 + (np.mean(by_season) - 1) * _PRIOR_SPREAD**2 / (_PRIOR_SPREAD**2 + doubt))


def _rows(data: Path, valuation: Valuation) -> pd.DataFrame:
    values = pd.Series(valuation.values(fit_level(data, valuation.season)))
    return pd.DataFrame(
        {
            "player_id": [outlook.id for outlook in valuation.forecast.outlooks],
            "when": "before week 1" if valuation.week == 1 else "in season",
            "column": valuation.column,
            "position": valuation.positions,
            "rank": values.rank(ascending=False),
            "after": values,
            "real": valuation.real,
        }
    )


def _real_over_expected(rows: pd.DataFrame) -> float:
    return rows["real"].sum() / rows["after"].sum()
