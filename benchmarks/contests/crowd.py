"""How well ownership and whole fields are forecast, each week by models fitted without it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from analytics.dfs.crowd import WITH_VENDOR
from analytics.dfs.field import FieldSampler, OpponentField, link_table
from analytics.dfs.market import Market
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.scores import forecast_scores
from analytics.seeds import generator_for
from benchmarks.contests.data import Recorded
from benchmarks.contests.fits import crowd_without, players_without, regression_crowd
from benchmarks.figures import Figure, at_least, at_most

_DRAWS = 500
_FIELDS = 80
_SAMPLED = 2000
# A fringe player whom the field suddenly picks has a new role, and a regular's spread.
_LEAST_VARIANCE = 30
_BLIND = ", with ownership drawn regardless of the scores"


def standard_error(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1) / np.sqrt(len(values))) if len(values) > 1 else np.nan


def ownership(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    errors: dict[str, list[tuple[int, np.ndarray]]] = {}
    for each in (each for each in contests if each.has_projections):
        market, regulars = each.market, each.market.points >= 3
        names = [each.kind, *([WITH_VENDOR] if market.vendor else [])]
        crowd = regression_crowd(data, each.week, names)
        length = "full" if each.is_full_slate else "short"
        markets = {f"{each.kind}s before 2023, {length} slates": market}
        if each.week[0] >= 2023:
            markets = {"without projected ownership": each.plain}
            markets["without it, betting lines or last week's points"] = Market(
                market.slate, market.points
            )
            if market.vendor:
                markets["with projected ownership"] = market
                markets["without it, in the weeks that have it"] = each.plain
        forecasts = {
            name: forecast_ownership(known, crowd, each.kind).expected()
            for name, known in markets.items()
        }
        if market.vendor:
            forecasts["the vendor's own"] = [market.vendor.get(i, 0) for i in range(len(regulars))]
        for name, forecast in forecasts.items():
            error = 100 * np.abs(forecast - each.owned)[regulars]
            errors.setdefault(name, []).append((each.week[0], error))
    targets = {"with projected ownership": 2.2, "without projected ownership": 2.5}
    for name, rows in errors.items():
        values = np.concatenate([error for _, error in rows])
        spread = standard_error([error.mean() for _, error in rows])
        title = f"ownership error, {name} ({len(rows)} contests, ±{spread:.2f})"
        if name not in targets:
            yield Figure(title, np.mean(values))
            continue
        yield at_most(title, np.mean(values), targets[name])
        for season in sorted({season for season, _ in rows}):
            yield Figure(f"  in {season}", np.hstack([e for s, e in rows if s == season]).mean())


def fields(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    held: dict[str, list[bool]] = {}
    by_week: dict[tuple[str, str], list[tuple[float, float]]] = {}
    habits: dict[str, list[np.ndarray]] = {}
    for each in (each for each in contests if each.standings):
        contest, rng, market = each.contest, generator_for(each.name), each.market
        crowd = crowd_without(data, each.week, each.kind)
        owned = forecast_ownership(market, crowd, each.kind)
        sampler, trust = FieldSampler(owned, rng), crowd.trust[each.kind]
        levels = {"median": 0.5, "99th percentile": 0.99}
        if each.prizes and contest.paid > 1:
            levels["cash line"] = 1 - contest.paid / contest.size
        # The model ties scores to ownership, so the real scores make some draws likelier.
        draws = np.array([owned.draw(rng) for _ in range(_DRAWS)])
        forecast = forecast_scores(
            market, players_without(data, each.week), trust, owned.expected()
        )
        boosts = trust.crowd * (draws - owned.expected())
        variances = np.maximum(np.diagonal(forecast.covariance()), _LEAST_VARIANCE)
        likelihoods = (boosts * (each.scored - forecast.means[0] - boosts / 2) / variances).sum(1)
        chances = np.exp(likelihoods - likelihoods.max())
        for suffix, chosen in (
            ("", rng.choice(draws, _FIELDS, p=chances / chances.sum())),
            (_BLIND, draws[: _FIELDS // 2]),
        ):
            drawn = (sampler.draw(min(contest.size, _SAMPLED), shares) for shares in chosen)
            scores = (np.repeat(each.scored[f.lineups].sum(axis=1), f.counts) for f in drawn)
            forecasts = np.array([np.quantile(points, list(levels.values())) for points in scores])
            for (name, level), values in zip(levels.items(), forecasts.T, strict=True):
                real = np.quantile(each.placed.standings.points, level)
                low, middle, high = np.quantile(values, [0.05, 0.5, 0.95], method="median_unbiased")
                held.setdefault(name + suffix, []).append(low <= real <= high)
                week = f"{each.week[0]} week {each.week[1]}"
                by_week.setdefault((week, name + suffix), []).append((high - low, middle - real))
        if each.is_full_slate:
            both = (sampler.draw(each.field.size), each.field)
            habits.setdefault(each.kind, []).append([_habits(each.market, f) for f in both])
    for name, hits in held.items():
        title = f"90% intervals that hold the real {name}, share of {len(hits)} contests"
        share = np.mean(hits)
        is_held = name in ("median", "99th percentile")
        yield at_least(title, share, 0.8) if is_held else Figure(title, share)
    for (week, name), rows in by_week.items():
        width, error = np.mean(rows, axis=0)
        if _BLIND not in name:
            yield Figure(
                f"{week}, {name}: error in points, with an interval {width:.1f} wide", error
            )
    for name in held:
        rows = np.array([row for (_, n), rows in by_week.items() if n == name for row in rows])
        width, error = np.abs(rows).mean(axis=0)
        yield Figure(f"{name}: mean absolute error, with intervals {width:.1f} wide", error)
    for kind, rows in habits.items():
        names = ("% with a quarterback and his receiver", "salary used", "% distinct")
        for name, ours, real in zip(names, *np.mean(rows, axis=0), strict=True):
            yield Figure(f"{kind} fields, {name} (real: {real:,.0f})", ours)


def _habits(market: Market, field: OpponentField) -> list[float]:
    teams, linked = link_table(market)
    stacked = linked[0][teams[field.lineups[:, :1]], field.lineups].any(axis=1)
    spent = market.salaries[field.lineups].sum(axis=1)
    return [100 * field.mean_of(stacked), field.mean_of(spent), 100 * field.distinct_share()]
