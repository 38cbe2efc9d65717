"""Fitting the drafter's coefficients. `python -m benchmarks.draft.fits` refits the shipped ones."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.optimize import minimize

from analytics.draft import kernel
from analytics.draft.coefficients import SHIPPED, Coefficients
from analytics.draft.room import market_places, opening_room
from benchmarks.draft.market import DRAFTED, market_view
from benchmarks.draft.recorded import RealDraft, real_drafts
from benchmarks.draft.seasons import OFFENCE, PPR, august, finished_seasons, scored
from benchmarks.options import data_option
from testbed.leagues import recorded_leagues

# Where the search starts, and a weak prior, for the coefficients of the room.
_GUESS = np.log([6, 0.3, 2, 0.02, 0.3, 0.05])
# A pick that nothing explains, such as a joke or a slip, costs the fit only so much.
_LEAST_CHANCE = 1e-3


class Fits:
    def __init__(self, data: Path, drafts: Sequence[RealDraft]) -> None:
        self._data = data
        self._drafts = [d for d in drafts if d.has_market and not d.draft.rookies]
        self._rooms: dict[tuple[RealDraft, ...], list[float]] = {}

    def without(self, years: Collection[int]) -> Coefficients:
        """From all other seasons, later ones too."""
        drafts = tuple(each for each in self._drafts if each.draft.season not in years)
        if drafts not in self._rooms:
            self._rooms[drafts] = fit_room(drafts)
        return Coefficients(*self._rooms[drafts])

    def adp_weight(self, without: Collection[int]) -> float:
        """Regress the other seasons' totals on projections and ADP, and give ADP's share."""
        years = [year for year in finished_seasons(self._data) if year not in without]
        if not years:
            return 0.5
        rows = pd.concat([_outcomes(self._data, year) for year in years])
        slopes = np.linalg.lstsq(rows[["projection", "implied"]], rows["total"])[0]
        return float(np.clip(slopes[1] / slopes.sum(), 0, 1))


@cache
def _outcomes(data: Path, year: int) -> pd.DataFrame:
    """Of the players whom either view would draft, less the means of their positions."""
    seen = august(data, year, PPR)
    frame = pd.DataFrame(
        {
            "projection": seen.projections,
            "implied": market_view(seen.players, seen.projections, seen.adp),
            "adp": seen.adp,
            "position": {id_: player.position for id_, player in seen.players.items()},
        }
    )
    frame["total"] = scored(data, year, PPR.reception).sum(axis=1).reindex(frame.index).fillna(0)
    drafted = (frame["adp"].rank() <= DRAFTED).groupby(frame["position"]).transform("sum")
    places = frame.groupby("position")[["projection", "implied"]].rank(ascending=False).min(axis=1)
    frame = frame[frame["position"].isin(OFFENCE) & (places <= drafted)]
    columns = frame[["projection", "implied", "total"]].fillna(0)
    return columns - columns.groupby(frame["position"]).transform("mean")


def fit_room(drafts: Sequence[RealDraft]) -> list[float]:
    """The room's coefficients under which the real picks were likeliest."""
    cases = [
        (i, each.board_after(len(each.made)), market_places(i.prospects, i.board, i.habits))
        for each in drafts
        for i in [each.inputs]
    ]

    def surprise(logs: np.ndarray) -> float:
        fit, total = Coefficients(*np.exp(logs)), float(np.sum((logs - _GUESS) ** 2) / 2)
        for inputs, board, places in cases:
            room = opening_room(inputs.prospects, board, inputs.habits, places, fit)
            chances, _ = kernel.follow(
                board.picks, board.owners, board.kept, room, fit.agreement, fit.news
            )
            total -= np.nansum(np.log(chances + _LEAST_CHANCE))
        return total

    bounds = [(guess - 3, guess + 1.5) for guess in _GUESS]
    return np.exp(minimize(surprise, _GUESS, bounds=bounds, tol=1e-6).x).tolist()


@click.command()
@data_option
def main(data: Path) -> None:
    """Refit the shipped coefficients on every recorded draft."""
    with recorded_leagues(data) as leagues:
        fit = Fits(data, real_drafts(data, leagues)).without(())
    rounded = {name: float(f"{value:.3g}") for name, value in asdict(fit).items()}
    SHIPPED.write_text(json.dumps(rounded, indent=1) + "\n")
    print(rounded)


if __name__ == "__main__":
    main()
