"""Scoring the pick curves on seasons that they have not seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.special import ndtr

from analytics.picks.curve import Curve
from analytics.picks.fitting import PROGRAMS
from analytics.picks.history import History, PickOutcome
from analytics.picks.priors import VAGUE, Prior, prior_curve
from analytics.picks.worth import Floats, Measure
from benchmarks.figures import Figure, at_least, at_most, between
from benchmarks.picks import blog as picks_blog
from benchmarks.picks.priors import histories_of
from bot.jobs.cmdstan import compiled_model
from bot.jobs.pick_fits import fit_curve, fit_prior
from bot.settings import Settings
from testbed import blog_drafts
from testbed.leagues import RecordedLeague

_LEAST_SEASONS = 3
_DRAWS = 50
_GRID = 400
_NEIGHBOURS = 100
# The baseline's scores need no more draws than these. Starting it near its posterior only helps it.
_BLOG_ITERATIONS = 250
_BLOG_START = {"intercept": 1, "mu_a": 4.5, "mu_b": -0.03, "sigma_a": 70, "sigma_b": -0.1}


def backtest(leagues: Sequence[RecordedLeague], only: str | None) -> Iterator[Figure]:
    histories = {measure: histories_of(leagues, measure, "yearly") for measure in PROGRAMS}
    scored = [n for n, h in histories["value"].items() if len(h.years) >= _LEAST_SEASONS]
    executables = {m: compiled_model(Settings().cache, name) for m, name in PROGRAMS.items()}

    @cache
    def prior_without(measure: Measure, year: int) -> Prior:
        """Fitted on none of the scored leagues, and on nobody's draft of that year."""
        others = [_without(h, year) for n, h in histories[measure].items() if n not in scored]
        others = [history for history in others if history.used]
        return fit_prior(others, executables[measure]) if others else VAGUE[measure]

    for name in (name for name in scored if only is None or only in name):
        value, points = histories["value"][name], histories["points"][name]
        rows, failures = [], 0
        for year in value.years:
            prior = prior_without("value", year)
            ours, fit = fit_curve(_without(value, year), prior, executables["value"])
            # With this many drafts the prior only says where the sampler starts.
            raw, raw_fit = fit_curve(_without(points, year), VAGUE["points"], executables["points"])
            failures += (not fit.passed) + (not raw_fit.passed)
            rows.append(_scores(ours, raw, prior, _of(value, year), _of(points, year)))
            gain = 100 * (1 - rows[-1]["ours"] / rows[-1]["blog"])
            yield Figure(f"{name} {year}: raw points inside the 90% band, %", rows[-1]["inside"])
            yield Figure(f"{name} {year}: CRPS below the blog's model, %", gain)
        yield from _summary(name, rows, [len(_of(value, year)) for year in value.years])
        yield at_most(f"{name}: fits that failed their diagnostics", failures, 0)


def _scores(
    ours: Curve, raw: Curve, prior: Prior, values: list[PickOutcome], points: list[PickOutcome]
) -> dict[str, float]:
    worth = np.array([outcome.worth for outcome in values])
    blog = picks_blog.fit(
        ours.history, _BLOG_ITERATIONS, chains=2, inits=_BLOG_START, metric="dense_e"
    )
    draws = {name: each[:: len(each) // _DRAWS] for name, each in blog.draws.items()}
    places = np.array([[outcome.place] for outcome in values])
    level = _below(np.array([o.worth for o in points]), *_normals(raw, points), truncated=True)
    normals = _normals(ours, values)
    return {
        "inside": 100 * np.mean((level >= 0.05) & (level <= 0.95)),
        "above": 100 * np.mean(_below(worth, *normals, truncated=False) > 0.95),
        "ours": crps(worth, *normals, truncated=False),
        "blog": crps(worth, *blog_drafts.normal_at(draws, places), truncated=True),
        "clipped": crps(worth, *blog_drafts.normal_at(draws, places), truncated=False),
        "nearby": _nearby_crps(ours.history.used, values),
        "blog_rhat": blog.diagnostics.rhat,
        "prior": crps(worth, *_normals(prior_curve(ours.history, prior), values), truncated=False),
    }


def _summary(name: str, rows: list[Mapping[str, float]], picks: list[int]) -> Iterator[Figure]:
    """Seasons are the unit of the standard errors."""
    column = {key: np.array([row[key] for row in rows]) for key in rows[0]}
    mean = {key: float(np.average(values, weights=picks)) for key, values in column.items()}
    root = np.sqrt(len(rows))
    yield between(f"{name}: raw points inside the 90% band, %", mean["inside"], 88, 92)
    yield Figure(f"{name}:   its standard error", column["inside"].std(ddof=1) / root)
    yield Figure(f"{name}: values above the band (5 is right), %", mean["above"])
    yield Figure(f"{name}: CRPS of value, ours", mean["ours"])
    yield Figure(f"{name}: CRPS of value, the prior alone", mean["prior"])
    yield Figure(f"{name}: CRPS of value, the blog's model", mean["blog"])
    yield Figure(f"{name}: CRPS of value, the blog's model clipped at zero", mean["clipped"])
    yield Figure(f"{name}: CRPS of value, past picks nearby with no model", mean["nearby"])
    yield Figure(f"{name}: worst R-hat of the blog's model", column["blog_rhat"].max())
    gain = 100 * (1 - mean["ours"] / mean["blog"])
    yield at_least(f"{name}: CRPS below the blog's model, %", gain, 0)
    gains = 100 * (1 - column["ours"] / column["blog"])
    yield Figure(f"{name}:   its standard error", gains.std(ddof=1) / root)


def crps(outcomes: Floats, location: Floats, spread: Floats, *, truncated: bool) -> float:
    """The mean continuous ranked probability score, by integrating its definition."""
    step = 2 * outcomes.max() / _GRID
    total = 0.0
    for level in (np.arange(_GRID) + 0.5) * step:
        below = _below(np.full(len(outcomes), level), location, spread, truncated=truncated)
        total += np.mean((below - (outcomes <= level)) ** 2) * step
    return float(total)


def _nearby_crps(past: list[PickOutcome], scored: list[PickOutcome]) -> float:
    """The forecast is simply how the nearest past picks turned out."""
    places, worth = np.array([(outcome.place, outcome.worth) for outcome in past]).T
    scores = []
    for outcome in scored:
        near = worth[np.argsort(np.abs(places - outcome.place), kind="stable")[:_NEIGHBOURS]]
        scores.append(np.abs(near - outcome.worth).mean() - np.abs(near - near[:, None]).mean() / 2)
    return float(np.mean(scores))


def _below(levels: Floats, location: Floats, spread: Floats, *, truncated: bool) -> Floats:
    # The blog's straight line of spread can cross zero past the deepest pick that it has seen.
    spread = np.maximum(spread, 1e-3)
    above = ndtr((location - levels[:, None]) / spread)
    return 1 - (above / ndtr(location / spread) if truncated else above).mean(axis=1)


def _normals(curve: Curve, outcomes: list[PickOutcome]) -> tuple[Floats, Floats]:
    return curve.normals_at(np.array([o.depth for o in outcomes]), len(curve.theta) // _DRAWS)


def _of(history: History, year: int) -> list[PickOutcome]:
    return [outcome for outcome in history.used if outcome.season == year]


def _without(history: History, year: int) -> History:
    """Nothing of that year stays, not even its part in the league's unit."""
    return replace(
        history,
        outcomes=tuple(outcome for outcome in history.outcomes if outcome.season != year),
        units={season: unit for season, unit in history.units.items() if season != year},
    )
