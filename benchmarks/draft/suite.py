"""The draft: agents on past seasons, real drafts replayed, and speed.

`--only` takes a part (report, adp, replay, speed), a format (standard, PPR, superflex), a year, or
some of a league's name. `python -m benchmarks.draft.suite FOLDER` also draws the charts there.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import pandas as pd

from analytics.charts.draft import slot_chart
from analytics.charts.reliability import reliability_chart
from analytics.words import count
from benchmarks.draft import speed as draft_speed
from benchmarks.draft.backtest import (
    OURS,
    OURS_ALONE,
    adp_league,
    gains,
    report_league,
)
from benchmarks.draft.fits import Fits
from benchmarks.draft.recorded import RealDraft, real_drafts
from benchmarks.draft.replay import auction_figures, pooled, replay, replay_figures
from benchmarks.draft.seasons import PPR, STANDARD, SUPERFLEX, finished_seasons
from benchmarks.figures import Figure, at_least
from benchmarks.options import data_option
from benchmarks.season.odds import reliability
from testbed.leagues import recorded_leagues

_FORMATS = (STANDARD, PPR, SUPERFLEX)
_MEASURES = {"final": "final lineup", "weekly": "weekly lineups", "roster only": "no free agents"}
# Per cent over the baseline or the ADP drafter: the first release's, less one standard error.
_FLOORS = {
    ("report", "final"): 6.6,
    ("report", "weekly"): 4.9,
    ("standard", "weekly"): 0.4,
    ("standard", "roster only"): 0.8,
    ("PPR", "weekly"): 0.0,
    ("PPR", "roster only"): 1.4,
    ("superflex", "weekly"): -0.5,
    ("superflex", "roster only"): 0.0,
}
# Until this year the ADP includes drafts held after the season began.
_LAST_LATE_ADP = 2013


def run(data: Path, only: str | None, charts: Path | None = None) -> Iterable[Figure]:
    if only in (None, "speed"):
        yield from draft_speed.run(data)
    if only == "speed":
        return
    year = int(only) if only and only.isdecimal() else None
    wanted = None if year or not only else only.casefold()
    years = [each for each in finished_seasons(data) if year in (None, each)]
    with recorded_leagues(data) as leagues:
        drafts, auctions = real_drafts(data, leagues), real_drafts(data, leagues, auctions=True)
    fits = Fits(data, drafts)

    if years and wanted in (None, "report"):
        rows = report_league(data, fits, years)
        yield from _report_figures(rows)
        if charts:
            _draw_slots(rows[rows["split"] == "held out"], charts)
    for league in _FORMATS:
        if wanted in (None, "adp", league.name.casefold()):
            yield from _adp_figures(league.name, adp_league(data, fits, league, years))
            if len(rows := adp_league(data, fits, league, years, loose=True)):
                name = f"{league.name}, loose opponents, weekly lineups, ours over ADP"
                yield from _mean(name, gains(rows, "weekly", "ADP")[OURS])

    def chosen(real: RealDraft) -> bool:
        named = wanted is None or wanted == "replay" or wanted in real.league
        return named and year in (None, real.draft.season)

    for real in filter(chosen, auctions):
        yield from auction_figures(real)
    replays = [replay(real, fits.without([real.draft.season])) for real in filter(chosen, drafts)]
    if replays:
        yield from replay_figures(replays)
    if replays and charts:
        series = {"Next 20 by ADP": "market", "Our suggestions": "suggested"}
        tables = {name: reliability(*pooled(replays, record)) for name, record in series.items()}
        (charts / "draft-lasts.png").write_bytes(reliability_chart(tables).png())


def _mean(
    name: str, by_season: "pd.Series[float]", target: float | None = None
) -> Iterator[Figure]:
    if len(by_season):
        name, mean = f"{name}, % over {count(len(by_season), 'season')}", by_season.mean()
        yield Figure(name, mean) if target is None else at_least(name, mean, target)
    if len(by_season) > 1:
        yield Figure(f"{name}, standard error", by_season.sem())


def _show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(1).to_string()}\n")


def _report_figures(rows: pd.DataFrame) -> Iterator[Figure]:
    held_out, split = (rows[rows["split"] == name] for name in ("held out", "report"))
    for measure in ("final", "weekly"):
        name, table = f"report's league, {_MEASURES[measure]}", gains(held_out, measure, "baseline")
        _show(f"{name}: % over the baseline", table)
        for agent in table:
            target = _FLOORS["report", measure] if agent == OURS else None
            yield from _mean(f"{name}, {agent}", table[agent], target)
        yield from _mean(
            f"{name}, ours after {_LAST_LATE_ADP}", table[OURS].loc[_LAST_LATE_ADP + 1 :]
        )
        yield from (Figure(f"{name}, ours in {y}, %", gain) for y, gain in table[OURS].items())
    if len(split):
        for (year, agent), gain in gains(split, "final", "baseline").stack().items():
            yield Figure(f"report's split, {year}, {agent}, %", gain)


def _adp_figures(league: str, rows: pd.DataFrame) -> Iterator[Figure]:
    if not len(rows):
        return
    own = rows.loc[rows["own"], "season"].unique()
    tables = {measure: gains(rows, measure, "ADP") for measure in _MEASURES}
    agents = {"final": OURS, "weekly": OURS, "roster only": OURS_ALONE}
    ours = pd.DataFrame({_MEASURES[m]: tables[m][agent] for m, agent in agents.items()})
    _show(f"{league}: ours, % over the ADP drafter", ours.assign(proxy=~ours.index.isin(own)))
    for measure, agent in agents.items():
        name, target = f"{league}, {_MEASURES[measure]}", _FLOORS.get((league, measure))
        yield from _mean(f"{name}, ours over ADP", tables[measure][agent], target)
        if len(own) < len(ours):
            yield from _mean(f"{name}, ours over ADP, no proxy", tables[measure][agent][own])
        over_opponent = gains(rows, measure, "near ADP")
        yield from _mean(f"{name}, ours over an opponent", over_opponent[agent])
        yield from _mean(f"{name}, blend over an opponent", over_opponent["blend"])
        for simple in ("replacement", "blend"):
            yield from _mean(f"{name}, {simple} over ADP", tables[measure][simple])
    for year, gain in tables["weekly"][OURS].items():
        yield Figure(f"{league}, weekly lineups, {year}{' (proxy)' * (year not in own)}, %", gain)


def _draw_slots(rows: pd.DataFrame, folder: Path) -> None:
    names = {
        OURS: "Ours",
        "baseline": "Baseline",
        "expectimax, projections": "Projections",
        "expectimax, utility": "Utility",
        "expectimax, TD": "TD",
        "oracle": "Oracle",
    }
    for measure in ("final", "weekly"):
        points = rows.pivot_table(measure, "slot", "agent")
        series = {name: points[agent].tolist() for agent, name in names.items()}
        chart = slot_chart(f"Season points, {_MEASURES[measure]}", series)
        (folder / f"draft-slots-{measure}.png").write_bytes(chart.png())


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@data_option
def main(folder: Path, data: Path) -> None:
    """Draw points by draft slot, and how often players lasted."""
    for part in ("report", "replay"):
        for figure in run(data, part, folder):
            print(f"{figure.value:8.2f}  {figure.name}")


if __name__ == "__main__":
    main()
