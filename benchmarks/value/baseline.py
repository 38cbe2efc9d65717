"""The first release's model of later seasons: an ordered logit of finishing rank on rank and age.

Its coefficients are as they shipped. They were fitted on the seasons that it is scored on, which
can only favour it.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from analytics.value.later import PositionPool
from benchmarks.value.data import real_values
from testbed import nfl_data

_FITS = json.loads(Path(__file__).with_suffix(".json").read_text())
_RUNGS, _LADDER_SEASONS = 120, 3


def depth(position: str) -> int:
    """Give the last finishing rank that it takes to be worth anything."""
    return _FITS[position][0]["bands"][-1]


def later_values(
    data: Path, column: str, season: int, position: str, field: PositionPool
) -> np.ndarray:
    """Forecast each player's worth, [season ahead, player]. Without a level he has none."""
    rank, age, experience = field.rank, field.age, field.experience
    years = np.column_stack([age - 26, np.maximum(age - 28, 0), np.maximum(age - 33, 0)])
    terms = np.column_stack([np.log(rank), rank / 30, years / 4, experience == 0, experience == 1])
    ladder, found = _ladder(data, column, season, position), []
    for fit in _FITS[position]:
        within = expit(fit["cuts"] - (terms @ fit["weights"])[:, None])
        bands = [band.mean() for band in np.split(ladder, fit["bands"])[:-1]]
        found.append(within @ -np.diff([*bands, 0]))
    return np.nan_to_num(found)


@cache
def _ladder(data: Path, column: str, season: int, position: str) -> np.ndarray:
    played = nfl_data.seasons(data, "weekly_stats")
    years = [year for year in range(season - _LADDER_SEASONS, season) if year in played]
    ladder = np.zeros(_RUNGS)
    for year in years:
        worth = real_values(data, column, year)
        players = nfl_data.weekly_stats(data, year).query("position == @position")["player_id"]
        best = np.sort([worth.get(player, 0) for player in players.unique()])[::-1][:_RUNGS]
        ladder[: len(best)] += best / len(years)
    return ladder
