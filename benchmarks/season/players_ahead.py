"""Totals over many weeks, injuries and all, against what the model of players expected."""

import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.league.nfl import WHOLE_SEASON, Player, weeks_in
from analytics.league.scoring import StatLines
from analytics.players.forecast import Forecast
from analytics.players.levels import estimate_outlooks
from analytics.players.model import shipped_model
from analytics.players.outlook import Outlook
from analytics.players.scaling import REFERENCE_SCORING
from benchmarks.figures import Figure
from benchmarks.players import data as player_data
from benchmarks.players.fits import model_without
from benchmarks.season.past import interval
from testbed import nfl_data

_OFFENCE = ("QB", "RB", "WR", "TE")
_SCORING = {**REFERENCE_SCORING, "total": 1}
_WEEKS = 8
_SIMULATIONS = 500


def run(data: Path, seasons: Sequence[int]) -> Iterable[Figure]:
    rows = pd.concat(frame for season in seasons for frame in totals(data, season))
    for case, own in rows.groupby("case", sort=False):
        name = f"players: {case}"
        yield Figure(
            f"{name}, inside the 80% interval, %", 100 * own["rank"].between(0.1, 0.9).mean()
        )
        yield Figure(f"{name}, real over expected", own["real"].sum() / own["mean"].sum())
        error, plain = (((own[c] - own["real"]) ** 2).mean() ** 0.5 for c in ("mean", "plain"))
        yield Figure(f"{name}, error below the plain estimate's, %", 100 * (1 - error / plain))
        if case == f"next {_WEEKS} weeks" and len(seasons) > 1:
            yield from _against_regression(name, own.reset_index(drop=True))
    yield Figure("players: CPU nanoseconds to draw one player's week", _draw_nanoseconds())


def _against_regression(name: str, rows: pd.DataFrame) -> Iterable[Figure]:
    """Compare with a regression on other seasons, of projections so far and who is out."""
    kinds = pd.get_dummies(rows[["position", "health"]]).to_numpy(float)
    terms = np.hstack([kinds, *(kinds * rows[[c]].to_numpy() for c in ("plain", "usual"))])
    for season in rows["season"].unique():
        held_out = (rows["season"] == season).to_numpy()
        weights = np.linalg.lstsq(terms[~held_out], rows["real"][~held_out])[0]
        rows.loc[held_out, "fitted"] = np.maximum(terms[held_out] @ weights, 0)
    errors = rows[["mean", "fitted"]].sub(rows["real"], axis=0).pow(2).groupby(rows["season"]).sum()

    def gain(sums: np.ndarray) -> float:
        return 100 * (1 - (sums[0] / sums[1]) ** 0.5)

    name = f"{name}, error below that of a regression that knows who is out, %"
    yield Figure(name, gain(errors.sum().to_numpy()))
    yield from interval(name, list(errors.to_numpy()), gain)


def _health(outlook: Outlook, games: Mapping[str, str]) -> str:
    """Class a player as the regression sees him."""
    if outlook.missed:
        return "still out"
    if outlook.this_week == 0 and outlook.team in games:
        return "newly out"
    return "doubt" if outlook.status else "fit"


def _draw_nanoseconds() -> float:
    positions = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "DEF")
    outlooks = [Outlook(str(n), positions[n % 8], str(n // 8), 5 + n % 13) for n in range(250)]
    weeks = [{str(team): str(team ^ 1) for team in range(32)}] * 10
    forecast, rng = Forecast(shipped_model(), outlooks, weeks, _SCORING), np.random.default_rng(0)
    forecast.draw(1, rng)
    started = time.process_time()
    drawn = sum(forecast.draw(_SIMULATIONS, rng)[0].size for _ in range(20))
    return 1e9 * (time.process_time() - started) / drawn


def _lines(frame: pd.DataFrame, column: str) -> StatLines:
    return StatLines.of(
        {id_: {"total": x} for id_, x in zip(frame["player_id"], frame[column], strict=True)}
    )


def _by_week(frame: pd.DataFrame, column: str) -> dict[int, StatLines]:
    return {week: _lines(rows, column) for week, rows in frame.groupby("week")}


def totals(data: Path, season: int) -> Iterable[pd.DataFrame]:
    """For players whose plain estimate is above 5 points a game: their totals, and its ranks."""
    model, games = model_without(data, season), weeks_in(season) - 1
    stats, schedule = nfl_data.weekly_stats(data, season), nfl_data.schedule(data, season)
    weekly = player_data.projected_weeks(data, season)
    scored, projected = _by_week(stats, "points"), _by_week(weekly, "projection")
    opening = None
    if season in nfl_data.seasons(data, "preseason"):
        opening = player_data.season_totals(data, season)
        projected[WHOLE_SEASON] = _lines(opening, "projection")
    before = {}
    if season - 1 in nfl_data.seasons(data, "weekly_stats"):
        before = _by_week(nfl_data.weekly_stats(data, season - 1), "points")

    def check(
        case: str, known: pd.DataFrame, weeks: range, projections: dict[int, StatLines]
    ) -> pd.DataFrame:
        known = known[known["position"].isin(_OFFENCE) & (known["plain"] > 5)].dropna(subset="team")
        report = nfl_data.injuries(data).query("season == @season and week == @weeks.start")
        statuses = report.set_index("player_id")["report_status"].dropna()
        players = [
            Player(
                r.player_id,
                "",
                (r.position,),
                r.team,
                statuses.get(r.player_id) if weeks.start > 1 else None,
            )
            for r in known.itertuples()
        ]
        outlooks = estimate_outlooks(
            model,
            players,
            _SCORING,
            weeks.start,
            projections,
            scored,
            last_season=before.values(),
            games=games,
        )
        forecast = Forecast(model, list(outlooks.values()), [schedule[w] for w in weeks], _SCORING)
        rng = np.random.default_rng(season)
        simulated = forecast.draw(_SIMULATIONS, rng)[0].sum(axis=1)
        sums = stats[stats["week"].isin(weeks)].groupby("player_id")["points"].sum()
        real = known["player_id"].map(sums).fillna(0).to_numpy()
        usual = weekly[weekly["week"] <= weeks.start].groupby("player_id")["projection"].mean()
        playing = [sum(team in schedule[week] for week in weeks) for team in known["team"]]
        return known[["position"]].assign(
            case=case,
            season=season,
            health=[_health(outlook, schedule[weeks.start]) for outlook in outlooks.values()],
            real=real,
            mean=forecast.means.sum(axis=0),
            plain=known["plain"] * playing,
            usual=known["player_id"].map(usual) * playing,
            rank=rng.uniform((simulated < real).mean(axis=0), (simulated <= real).mean(axis=0)),
        )

    if opening is not None:
        known = opening.assign(plain=opening["projection"] / games)
        yield check(
            "season from the preseason",
            known,
            range(1, games + 1),
            {WHOLE_SEASON: projected[WHOLE_SEASON]},
        )
    for week in (3, 6, 9):
        weeks = range(week, week + _WEEKS)
        latest = (
            weekly[weekly["week"] <= week]
            .sort_values("week", kind="stable")
            .drop_duplicates("player_id", keep="last")
        )
        yield check(
            f"next {_WEEKS} weeks", latest.assign(plain=latest["projection"]), weeks, projected
        )
        past = stats[stats["week"] < week].sort_values("week", kind="stable")
        past = past.assign(plain=past.groupby("player_id")["points"].transform("mean"))
        yield check(
            f"next {_WEEKS} weeks without projections",
            past.drop_duplicates("player_id", keep="last"),
            weeks,
            {},
        )
