"""Ways to choose double-up lineups, by the points that they really scored.

Points need no recorded field, so every week with projections counts, and not only the few whose
double-ups were recorded.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.dfs.contest import PRESETS
from analytics.seeds import generator_for
from benchmarks.contests.data import Recorded
from benchmarks.contests.entries import PAPERS_ENTRIES, arena_of, best_by
from benchmarks.figures import Figure


def double_ups(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    slates = {each.market: each for each in contests}.values()
    rows = [{"week": str(each.week), **_gains(data, each)} for each in slates]
    gains = pd.DataFrame(rows).groupby("week").mean()
    has_field = gains.index.isin([str(e.week) for e in contests if e.kind == "double-up"])
    if len(gains) > 1:
        gains["whichever did best in the other weeks"] = [
            gains.loc[week, gains.drop(week).mean().idxmax()] for week in gains.index
        ]
    for which, weeks in (
        ("with a recorded double-up", gains[has_field]),
        ("without one", gains[~has_field]),
        ("in all", gains),
    ):
        for name in gains.columns[1:] if len(weeks) else ():
            title = f"double-ups, {len(weeks)} weeks {which}: real points over plain projections"
            yield Figure(f"{title}, {name} (±{weeks[name].sem():.1f})", weeks[name].mean())


def _gains(data: Path, each: Recorded) -> dict[str, float]:
    count = PAPERS_ENTRIES["double-up"]
    arena = arena_of(data, each, PRESETS["double-up"].contest(), count)
    rng = generator_for(each.name)
    lineups = {
        "plain": best_by(each, each.market.points, count),
        "calibrated (the default)": arena.choose("double-up", rng),
        "also moved towards the market": best_by(each, arena.forecast.means[0], count),
        "the paper's": arena.choose("double-up", rng, "paper"),
    }
    points = {name: each.scored[np.array(rows)].sum(1).mean() for name, rows in lineups.items()}
    return {name: value - points["plain"] for name, value in points.items()}
