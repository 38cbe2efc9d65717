"""Fitting the whole model of players on the recorded seasons."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from analytics.players import quantiles
from analytics.players.absence import standing
from analytics.players.calibration import Floats, plain_terms, weekly_means, weekly_terms
from analytics.players.correlation import LINKED, involvement
from analytics.players.forecast import Forecast
from analytics.players.model import Absence, Drift, PlayerModel, PositionModel, Shape, Start
from analytics.players.outlook import Outlook
from analytics.players.scaling import REFERENCE_SCORING
from analytics.players.tracking import Tracker
from benchmarks.players import data as player_data
from benchmarks.players import stan as player_stan
from benchmarks.players.data import DEFENDERS, PLAYER_WEEK, by_week
from testbed import nfl_data

# Round figures near a starter's mean. They only set the units in which the rest is fitted.
TYPICAL = {"QB": 16, "RB": 12, "WR": 12, "TE": 9, "K": 8, "DEF": 6.5, "DL": 6, "LB": 9, "DB": 8}

_STATUSES = ("Fit", "Questionable", "Doubtful", "Out", "IR")
_HURT = ("QB", "RB", "WR", "TE", "K")
_WEEKS_AHEAD = 13
_UNFITTED_SHAPE = Shape(1, 1, (1, 1, 0), (0, 0), (0, 0), 0, (0, 0), 0)
_UNFITTED_DRIFT = Drift(1, 0, 0, 0, 0, 1)
_NEVER_OUT = Absence(-30, 0, 0, 0, 0, 0)


def fit_model(data: Path, without: int | None = None) -> PlayerModel:
    """Fitted on every recorded season but `without`, later ones included."""
    weekly = tuple(s for s in player_data.projected_seasons(data) if s != without)
    sleeper = tuple(s for s in player_data.sleeper_seasons(data) if s != without)
    model = _fit_weeks(data, weekly, sleeper)
    finished = set(nfl_data.seasons(data, "preseason")) & set(
        nfl_data.seasons(data, "weekly_stats")
    )
    totals = pd.concat(player_data.season_totals(data, s) for s in sorted(finished - {without}))
    weeks = pd.concat(player_data.projected_weeks(data, season) for season in weekly)
    positions = dict(model.positions)
    for position, rows in totals.groupby("position"):
        positions[position] = _fit_start(model, position, rows, weeks[weeks["week"] == 2])
    for position in DEFENDERS:
        own = positions[position].start
        unknown = {"unknown_level": own.unknown_level, "unknown_variance": own.unknown_variance}
        positions[position] = replace(
            positions[position], start=replace(positions["TE"].start, **unknown)
        )
    return replace(model, positions=positions)


@cache
def _fit_weeks(data: Path, weekly: tuple[int, ...], sleeper: tuple[int, ...]) -> PlayerModel:
    weeks = pd.concat([player_data.projected_weeks(data, s) for s in weekly], ignore_index=True)
    games = pd.concat([player_data.sleeper_games(data, s) for s in sleeper], ignore_index=True)
    rates, statuses = player_stan.fit_absence(*absence_counts(data, weeks))
    absences = dict(zip(_HURT, rates, strict=True))
    positions: dict[str, PositionModel] = {}
    for position, typical in TYPICAL.items():
        played = games[games["position"] == position]
        fit = PositionModel(
            typical=typical,
            calibration=(1, 0, 0),
            calibration_with_lines=(1, 0, 0, 0, 0),
            shape=_UNFITTED_SHAPE,
            drift=_UNFITTED_DRIFT,
            absence=absences.get(position, _NEVER_OUT),
            start=Start((1, 0), 0, 0, *_unknown_player(played)),
            stats=_stat_moments(played, typical),
        )
        if position in DEFENDERS:
            positions[position] = _fit_defender(fit, played, positions["TE"])
        else:
            positions[position] = _fit_projected(
                fit, weeks[weeks["position"] == position], position
            )
    model = PlayerModel(positions, dict(zip(_STATUSES[1:], statuses, strict=True)), {}, {})
    teammates, opponents = (_fit_pairs(pairs) for pairs in game_pairs(model, weeks))
    return replace(model, teammates=teammates, opponents=opponents)


def _fit_projected(fit: PositionModel, rows: pd.DataFrame, position: str) -> PositionModel:
    projection, points = rows["projection"].to_numpy(), rows["points"].to_numpy()
    prior = [(1, 0.3), (0, 0.5), (0, 0.05), (0, 0.5), (0, 0.5)]
    weights = 1 / np.maximum(projection, 0.4 * fit.typical)
    lines = rows[["implied", "conceded"]].to_numpy()
    plain, with_lines = (
        player_stan.fit_regression(terms, points, weights, prior[: terms.shape[1]])
        for terms in (
            weekly_terms(projection, fit.typical, rows["questionable"], given)
            for given in (None, lines)
        )
    )
    fit = replace(fit, calibration=plain, calibration_with_lines=with_lines)
    means = calibrated(fit, rows)
    # A backup quarterback's week is nothing like a lesser starter's.
    usable = means > (0.4 if position == "QB" else 0.08) * fit.typical
    shape = player_stan.fit_shape(means[usable], points[usable], fit.typical)
    rows = rows.assign(mean=weekly_means(fit, projection))[projection >= 1]
    series = (by_week(rows, column).to_numpy() for column in ("mean", "points"))
    return replace(fit, shape=shape, drift=player_stan.fit_drift(*series, fit.typical))


def _fit_defender(fit: PositionModel, played: pd.DataFrame, like: PositionModel) -> PositionModel:
    """No defender's projection is recorded: recent scoring stands in, or a tight end's terms."""
    rows = played[played["projection"] > 1]
    means = np.polyval(np.polyfit(rows["projection"], rows["points"], 1), rows["projection"])
    shape = player_stan.fit_shape(means, rows["points"].to_numpy(), fit.typical)
    noise = float(np.mean((rows["points"] - means) ** 2 / means))
    drift = replace(like.drift, anchor=fit.start.unknown_level, noise=noise)
    return replace(fit, shape=shape, drift=drift, absence=like.absence)


def calibrated(fit: PositionModel, rows: pd.DataFrame) -> Floats:
    lines = rows[["implied", "conceded"]].to_numpy()
    return weekly_means(fit, rows["projection"].to_numpy(), rows["questionable"], lines)


def _unknown_player(played: pd.DataFrame) -> tuple[float, float]:
    """The mean level of whoever takes the field, and the variance between players per point."""
    seasons = (
        played.groupby(["player_id", "season"])["points"].agg(["mean", "var", "size"]).dropna()
    )
    mean = np.average(seasons["mean"], weights=seasons["size"])
    between = (seasons["mean"] - mean) ** 2 - seasons["var"] / seasons["size"]
    return float(mean), float(np.average(between, weights=seasons["size"]) / mean)


def _stat_moments(played: pd.DataFrame, typical: float) -> dict[str, tuple[float, float, float]]:
    seasons = played.groupby(["player_id", "season"])["points"]
    regulars = played[seasons.transform("mean").between(0.7 * typical, 1.5 * typical)]
    stats = regulars.drop(columns=[*PLAYER_WEEK, "position", "projection", "points"]).fillna(0)
    stats = stats.loc[:, (stats != 0).mean() > 0.005]
    swings = stats - stats.groupby([regulars["player_id"], regulars["season"]]).transform("mean")
    points = nfl_data.points(swings, REFERENCE_SCORING)
    shared = swings.mul(points / points.std(ddof=0), axis=0).mean()
    remaining = swings.var(ddof=0) - shared**2
    return {stat: (stats[stat].mean(), shared[stat], remaining[stat]) for stat in sorted(stats)}


def absence_counts(data: Path, weeks: pd.DataFrame) -> tuple[Floats, Floats, Floats]:
    """What `fit_absence` takes, in two tiers of regulars. A benching is an absence.

    Injury reports do not list injured reserve. It is taken to be an absence, not on the report,
    of a player who missed the week before as well.
    """
    seen, absent = np.zeros((2, len(_HURT), 2, len(_STATUSES), _WEEKS_AHEAD))
    standings = np.zeros((len(_HURT), 2))
    sides = nfl_data.team_games(data).merge(weeks[["season", "week"]].drop_duplicates())
    for index, position in enumerate(_HURT):
        rows = weeks[(weeks["position"] == position) & (weeks["projection"] >= 1)]
        projection = by_week(rows, "projection")

        def aligned(frame: pd.DataFrame, column: str, like: pd.DataFrame = projection) -> Floats:
            return by_week(frame, column).reindex(like.index).to_numpy()

        teams = rows.groupby(["player_id", "season"])["team"].last().reset_index()
        has_game = pd.notna(aligned(teams.merge(sides), "opponent"))
        report = aligned(nfl_data.injuries(data), "report_status")
        out = projection.isna().to_numpy()
        level = projection.ffill(axis=1).to_numpy() / TYPICAL[position]
        regular = (level > 0.5) & has_game
        upper = level > np.median(level[regular])
        unlisted = pd.isna(report)
        out_before = np.roll(out & has_game, 1, axis=1)
        holds = {status: report == status for status in _STATUSES}
        holds |= {"Fit": unlisted & ~out, "IR": unlisted & out & out_before}
        for tier, members in enumerate((regular & ~upper, regular & upper)):
            standings[index, tier] = standing(level[members]).mean()
            for column, gap in np.ndindex(len(_STATUSES), _WEEKS_AHEAD):
                counted = (members & holds[_STATUSES[column]])[:, : 17 - gap] & has_game[:, gap:]
                seen[index, tier, column, gap] = counted.sum()
                absent[index, tier, column, gap] = (counted & out[:, gap:]).sum()
    return seen, absent, standings


def game_pairs(model: PlayerModel, weeks: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Pairs of teammates and of opponents: `pair`, their `involvement`, and both normal scores."""
    rng, scored = np.random.default_rng(0), []
    for position, rows in weeks.groupby("position"):
        fit = model.of(position)
        means = calibrated(fit, rows)
        table = quantiles.quantile_table(fit.shape, fit.typical, position == "DEF")
        outcomes, points = quantiles.rows_at(table, means), rows[["points"]].to_numpy()
        # Ties, as at 0, are spread evenly over their share of the distribution.
        rank = rng.uniform(
            *((side @ quantiles.CHANCES) for side in (outcomes < points, outcomes <= points))
        )
        columns = rows[[*PLAYER_WEEK, "team", "opponent", "position"]].assign(
            score=ndtri(rank.clip(5e-4, 1 - 5e-4)),
            involvement=involvement(position, means / fit.typical),
            order=LINKED.index(position),
        )
        scored.append(columns[means > (0.4 if position == "QB" else 0.25) * fit.typical])
    players = pd.concat(scored).sort_values(["order", "player_id"], kind="stable")
    players["order"] = range(len(players))
    found = []
    for side in ("team", "opponent"):
        pairs = players.merge(
            players,
            left_on=["season", "week", side],
            right_on=["season", "week", "team"],
            suffixes=("", "_other"),
        ).query("order < order_other")
        pairs["pair"] = pairs["position"] + "-" + pairs["position_other"]
        pairs["involvement"] *= pairs["involvement_other"]
        found.append(pairs)
    return found[0], found[1]


def _fit_pairs(pairs: pd.DataFrame) -> dict[str, float]:
    names = [f"{a}-{b}" for a, b in combinations_with_replacement(LINKED, 2)]
    names = [name for name in names if (pairs["pair"] == name).sum() >= 100]
    terms = (pairs[["pair"]].to_numpy() == names) * pairs[["involvement"]].to_numpy()
    products = pairs["score"] * pairs["score_other"]
    fitted = player_stan.fit_regression(
        terms, products, np.ones(len(pairs)), [(0, 0.2)] * len(names)
    )
    return dict(zip(names, fitted, strict=True))


def _fit_start(
    model: PlayerModel, position: str, totals: pd.DataFrame, second_week: pd.DataFrame
) -> PositionModel:
    """Shrink and widen season projections until simulated totals match the real ones."""
    fit = model.of(position)
    totals = totals[totals["projection"] / totals["games"] > 0.25 * fit.typical]
    if position == "K":
        # Kickers who are cut in August would pass for doubt about those who kick.
        totals = totals[totals["total"] > 0]
    by_game, scored = (
        totals[[column]].div(totals["games"], axis=0).to_numpy().ravel()
        for column in ("projection", "total")
    )
    terms = plain_terms(by_game, fit.typical)

    def season(levels: Floats, variances: ArrayLike = 0.0) -> Forecast:
        tracker = Tracker(fit, levels, np.broadcast_to(variances, levels.shape))
        outlooks = [
            Outlook("", position, None, level, doubt=doubt) for level, doubt in tracker.estimates()
        ]
        halfway = replace(fit, start=replace(fit.start, foreseen=0.5))
        return Forecast(
            replace(model, positions={**model.positions, position: halfway}, role_changes=0),
            outlooks,
            [{}] * 16,
            {},
        )

    # The level that each total implies, on the tangent to expected points at the projection.
    grid = np.linspace(0.1, 2.5, 25) * fit.typical
    curve = season(grid).means.mean(axis=0)
    slopes = np.interp(by_game, grid, np.gradient(curve, grid))
    implied = by_game + (scored - np.interp(by_game, grid, curve)) / slopes
    shrinkage = player_stan.fit_regression(
        terms, implied, slopes**2 / by_game, [(0.9, 0.3), (0, 0.5)]
    )

    regular = by_game > 0.5 * fit.typical
    levels = (terms @ shrinkage)[regular]
    real = np.mean((scored[regular] - np.interp(levels, grid, curve)) ** 2 / levels)
    trials, probes = [0, 0.25, 0.5, 1, 2], np.quantile(levels, np.linspace(0.05, 0.95, 10))
    forecast = season(np.tile(probes, len(trials)), np.repeat(trials, len(probes)))
    points, _ = forecast.draw(4000, np.random.default_rng(0))
    simulated = points.mean(axis=1).var(axis=0).reshape(len(trials), -1) / probes
    variance = float(np.interp(real, simulated.mean(axis=1), trials))

    early = totals[regular].assign(level=levels).merge(second_week, on=["player_id", "season"])
    moved = weekly_means(fit, early["projection_y"].to_numpy()) - early["level"]
    usual = fit.drift.news + fit.drift.matchup + fit.drift.gain**2 * fit.drift.noise
    revealed = max((moved / early["level"] ** 0.5).var() - usual, 0)
    # What projections reveal by the second week is a floor under the doubt, and the doubt about
    # a player of whom nothing is known is its ceiling.
    variance = max(min(variance, fit.start.unknown_variance), revealed, 0.01)
    start = replace(fit.start, shrinkage=shrinkage, variance=variance, foreseen=revealed / variance)
    return replace(fit, start=start)
