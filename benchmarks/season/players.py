"""How well the model of players describes seasons that it was fitted without."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

from analytics.league.nfl import Player
from analytics.players.calibration import Floats
from analytics.players.forecast import Forecast
from analytics.players.levels import weekly_outlooks
from analytics.players.quantiles import CHANCES
from analytics.players.scaling import REFERENCE_SCORING
from benchmarks.figures import Figure, at_least, between
from benchmarks.players import data as player_data
from benchmarks.players.fits import model_without
from benchmarks.season import players_ahead as season_players_ahead
from testbed import nfl_data

OFFENCE = ("QB", "RB", "WR", "TE")
# Today's level, in %: measurement shows little room above it.
_FLOOR = 3.7
# The lookup table forecasts a game by so many past ones, those with the nearest projections.
_NEIGHBOURS = 1000
_PAIRS = {"team": ("QB-WR", "QB-TE", "QB-RB", "WR-WR", "RB-RB", "RB-DEF", "K-DEF")}
_PAIRS["opponent"] = ("QB-QB", "QB-WR", "QB-DEF", "RB-DEF")


def run(data: Path, only: str | None) -> Iterable[Figure]:
    """`only` is a season, or "players" for all of them."""
    seasons = [
        season
        for season in player_data.projected_seasons(data)
        if only in (None, "players") or str(season) in str(only)
    ]
    if not seasons:
        return
    scored = [_score_season(data, season) for season in seasons]
    rows, pairs = (pd.concat(frames) for frames in zip(*scored, strict=True))
    for position, own in rows.groupby("position"):
        name, held = (
            f"players: {position} outcomes inside the 80% interval, %",
            own["inside"].mean(),
        )
        yield between(name, 100 * held, 78, 82) if position in OFFENCE else Figure(name, 100 * held)
        yield Figure(
            f"players: {position} from 10th to 90th percentile, %", 100 * own["central"].mean()
        )

    rows = rows[rows["position"].isin(OFFENCE)]
    yield from _gain("pooled", rows, target=_FLOOR)
    yield from _gain("pooled", rows.assign(peer=rows["lookup"]), baseline="a lookup table's")
    for position, own in rows.groupby("position"):
        yield from _gain(position, own, target=0)
    for season, own in rows.groupby("season"):
        yield from _gain(season, own)
    yield from _gain("without betting lines", rows.assign(crps=rows["crps_without_lines"]))
    yield Figure(
        "players: standard scoring inside the 80% interval, %", 100 * rows["inside_standard"].mean()
    )

    for name, own in pairs.groupby("pair", sort=False):
        scale = own["scale"].sum()
        yield Figure(f"players: correlation of {name}, model", own["model"].sum() / scale)
        yield Figure(f"players: correlation of {name}, real", own["real"].sum() / scale)
    yield from season_players_ahead.run(data, seasons)


def crps(outcomes: Floats, chances: Floats, real: Floats) -> Floats:
    """Of each row of rising outcomes against its real one."""
    below = np.cumsum(chances) - chances / 2
    return np.abs(outcomes - real[:, None]) @ chances - outcomes @ (chances * (2 * below - 1))


def normal_crps(mean: Floats, spread: Floats, real: Floats) -> Floats:
    z = (real - mean) / spread
    return spread * (z * (2 * ndtr(z) - 1) + (2**0.5 * np.exp(-(z**2) / 2) - 1) / np.pi**0.5)


def inside(outcomes: Floats, real: Floats, *, exact: bool = True) -> Floats:
    """Whether the interval that starts at the 10th percentile, ends included, holds `real`.

    Where that percentile falls among the games of exactly 0, the interval takes in all of them. An
    `exact` one then stops short of the 90th percentile, so as to claim 80% and no more.
    """
    cumulative = np.cumsum(CHANCES)
    edges = np.column_stack([outcomes[:, :1], (outcomes[:, 1:] + outcomes[:, :-1]) / 2])
    start = np.append(0, cumulative[:-1])
    low = np.array([np.interp(0.1, start, row) for row in edges])
    skipped = np.where(exact & (low == 0), (outcomes < 0) @ CHANCES, 0.1)
    high = np.array([np.interp(0.8 + s, start, row) for s, row in zip(skipped, edges, strict=True)])
    return (low <= real) & (real <= high)


def _lookup_crps(data: Path, season: int, rows: pd.DataFrame) -> pd.Series:
    """Score a table of other seasons' outcomes at each row's position and projection."""
    others = [each for each in player_data.projected_seasons(data) if each != season]
    found = pd.Series(np.nan, rows.index)
    frames = [player_data.projected_weeks(data, each).query("projection > 0") for each in others]
    for position, own in rows.groupby("position") if frames else ():
        past = pd.concat(frame[frame["position"] == position] for frame in frames)
        past = past.sort_values("projection", kind="stable")
        size = min(_NEIGHBOURS, len(past))
        middles = np.searchsorted(past["projection"], own["projection"])
        starts = np.clip(middles - size // 2, 0, len(past) - size)
        # As shares of their projections, since the highest have few neighbours as high.
        shares = (past["points"] / past["projection"]).to_numpy()[starts[:, None] + np.arange(size)]
        outcomes = np.sort(shares) * own[["projection"]].to_numpy()
        found[own.index] = crps(outcomes, np.full(size, 1 / size), own["points"].to_numpy())
    return found


def _gain(
    label: object,
    rows: pd.DataFrame,
    target: float | None = None,
    baseline: str = "the peers' normal",
) -> Iterable[Figure]:
    """With a standard error that treats each week's games as one observation."""
    weeks = rows.groupby(["season", "week"])[["crps", "peer"]].sum()
    ratio = weeks["crps"].sum() / weeks["peer"].sum()
    error = (weeks["crps"] - ratio * weeks["peer"]).sem() / weeks["peer"].mean()
    name, gain = f"players: CRPS below {baseline}, {label}, %", 100 * (1 - ratio)
    yield Figure(name, gain) if target is None else at_least(name, gain, target)
    yield Figure(f"{name}, standard error", 100 * error)


def _score_season(data: Path, season: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    model = model_without(data, season)
    standard = {**REFERENCE_SCORING, "rec": 0}
    rows = player_data.projected_weeks(data, season).query("projection > 5")
    for source, column in (
        (nfl_data.weekly_projections, "projected"),
        (nfl_data.weekly_stats, "caught"),
    ):
        catches = source(data, season).groupby(["player_id", "week"])["rec"].sum().rename(column)
        rows = rows.join(catches, on=["player_id", "week"]).fillna({column: 0})
    rows = rows.reset_index(drop=True)
    rows["lookup"] = _lookup_crps(data, season, rows)

    def forecast(week: pd.DataFrame, scoring: Mapping[str, float], lines: bool = True) -> Forecast:
        listed = list(week.itertuples())
        outlooks = weekly_outlooks(
            model,
            [
                Player(
                    r.player_id,
                    "",
                    (r.position,),
                    r.team,
                    "Questionable" if r.questionable else None,
                )
                for r in listed
            ],
            [r.projection - (1 - scoring["rec"]) * r.projected for r in listed],
            scoring,
            {r.team: (r.implied, r.conceded) for r in listed if lines},
        )
        return Forecast(
            model, outlooks, [dict(zip(week["team"], week["opponent"], strict=True))], scoring
        )

    scored, pairs = [], []
    for _, week in rows.groupby("week"):
        real, projection = week["points"].to_numpy(), week["projection"].to_numpy()
        # The projections are last-minute ones, so whoever has one is taken to play.
        ours = forecast(week, REFERENCE_SCORING)
        outcomes = ours.first_week_points()
        plain = forecast(week, REFERENCE_SCORING, lines=False).first_week_points()
        spread = np.where(week["position"] == "QB", 0.4, 0.5) * projection
        scored.append(
            week.assign(
                inside=inside(outcomes, real),
                central=inside(outcomes, real, exact=False),
                inside_standard=inside(
                    forecast(week, standard).first_week_points(), real - week["caught"].to_numpy()
                ),
                crps=crps(outcomes, CHANCES, real),
                crps_without_lines=crps(plain, CHANCES, real),
                peer=normal_crps(projection, spread, real),
            )
        )
        pairs += _pair_sums(week, ours)
    return pd.concat(scored), pd.DataFrame(pairs)


def _pair_sums(week: pd.DataFrame, forecast: Forecast) -> list[dict[str, object]]:
    """Modelled and real covariance, summed over the week's pairs of each kind."""
    covariance = forecast.covariance()
    spreads, errors = np.sqrt(np.diag(covariance)), week["points"].to_numpy() - forecast.means[0]
    usable = ~week["questionable"].to_numpy()
    sums = []
    for side, names in _PAIRS.items():
        related = week[[side]].to_numpy() == week["team"].to_numpy()
        np.fill_diagonal(related, False)
        for name in names:
            first, second = (usable & (week["position"] == p).to_numpy() for p in name.split("-"))
            chosen = related & np.outer(first, second)
            sums.append(
                {
                    "pair": f"{name} {'teammates' if side == 'team' else 'opponents'}",
                    "model": covariance[chosen].sum(),
                    "real": errors @ chosen @ errors,
                    "scale": spreads @ chosen @ spreads,
                }
            )
    return sums
