"""The season: the model of players, odds, lineups, trades and speed.

`--only` takes a part (players, brackets, odds, lineups, trades, speed), a year, or some of a
league's name. `python -m benchmarks.season.suite CHART.png` draws the reliability chart.
"""

import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import numpy as np

from analytics.charts.reliability import reliability_chart
from benchmarks.figures import Figure
from benchmarks.options import data_option
from benchmarks.players import data as player_data
from benchmarks.players.fits import model_without
from benchmarks.season.lineups import LineupRecord, lineup_figures
from benchmarks.season.odds import OddsRecord, bracket_figures, odds_figures, reliability
from benchmarks.season.past import fetch_past_projections
from bot.snapshot.past import before_week
from bot.snapshot.season import league_state
from bot.snapshot.view import take_snapshot
from testbed.leagues import RecordedLeague, recorded_leagues

# Parts that are modules of their own, each with a `run`.
_MODULES = ("players", "speed", "trades")
_PARTS = (*_MODULES, "brackets", "odds", "lineups")


def run(data: Path, only: str | None) -> Iterable[Figure]:
    parts = [only] if only in _PARTS else [p for p in _PARTS if not only or p != "speed"]
    year = int(only) if only and only.isdecimal() else None
    for part in _MODULES:
        if part in parts:
            yield from importlib.import_module(f"benchmarks.season.{part}").run(data, only)
    if only in _MODULES:
        return
    with recorded_leagues(data, None if year or only in _PARTS else only) as leagues:
        if "brackets" in parts:
            seasons = [s for each in leagues for s in each.league.seasons if year in (None, s.year)]
            yield from bracket_figures(seasons)
        odds, lineups = backtest(data, leagues, parts, year)
    if odds:
        yield from odds_figures(odds)
    yield from lineup_figures(lineups)


def backtest(
    data: Path, leagues: Sequence[RecordedLeague], parts: Sequence[str], year: int | None = None
) -> tuple[list[OddsRecord], list[LineupRecord]]:
    """Every regular-season week that has projections, by a model fitted without its season."""
    odds, lineups = [], []
    for scored_year in (
        player_data.projected_seasons(data) if {"odds", "lineups"} & {*parts} else ()
    ):
        seasons = [
            (league, season)
            for league in leagues
            for season in league.league.seasons
            if season.year == scored_year and season.status == "complete" and season.team_weeks
        ]
        if not seasons or year not in (None, scored_year):
            continue
        model = model_without(data, scored_year)
        fetch_past_projections(seasons[0][0], scored_year)
        for league, season in seasons:
            today = take_snapshot(league.app, league.entry)
            odds.append(OddsRecord(season))
            lineups.append(LineupRecord(season))
            for week in season.rules.regular_weeks:
                then = before_week(today, season, week)
                projections = then.nfl.projections(season.year, week)
                if not projections or not all(team.players for team in then.league.current.teams):
                    continue
                state = league_state(then, model=model)
                if "odds" in parts:
                    odds[-1].add(state)
                if "lineups" in parts:
                    lineups[-1].add(state, projections, today.nfl.stats(season.year, week))
    return [record for record in odds if record.games], lineups


@click.command()
@click.argument("chart", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def main(chart: Path, data: Path) -> None:
    """Draw how often what the odds said came true."""
    with recorded_leagues(data) as leagues:
        records, _ = backtest(data, leagues, ["odds"])
    games = np.concatenate([record.games for record in records])
    playoffs = np.concatenate([record.playoffs for record in records if record.playoffs])
    # A game counts from both sides.
    series = {
        "Matchups": reliability(*np.concatenate([games, 1 - games]).T),
        "Playoffs": reliability(playoffs[:, 1], playoffs[:, 3]),
    }
    chart.write_bytes(reliability_chart(series).png())


if __name__ == "__main__":
    main()
