"""Weeks of stat lines as points by [week, player], with NaN where a player has none."""

from collections.abc import Callable, Mapping, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from analytics.league.scoring import StatLines
from analytics.players.calibration import Floats

Weeks = Sequence[StatLines | None]


def projected_points(weeks: Weeks, scoring: Mapping[str, float], ids: Sequence[str]) -> Floats:
    """A projection of 0 is no projection."""
    table = _table(weeks, ids, lambda lines: lines.totals(scoring))
    return np.where(table == 0, np.nan, table)


def scored_points(weeks: Weeks, scoring: Mapping[str, float], ids: Sequence[str]) -> Floats:
    """Tabulate the points of those who played. Sleeper also lists players who did not."""

    def scored(lines: StatLines) -> Floats:
        points = lines.totals(scoring)
        return np.where((points != 0) | _appeared(lines), points, np.nan)

    return _table(weeks, ids, scored)


def _appeared(lines: StatLines) -> NDArray[np.bool_]:
    if "gp" not in lines.stats:
        return np.ones(len(lines), bool)
    games = lines.columns == lines.stats.index("gp")
    return np.bincount(lines.rows[games], lines.values[games], len(lines)) > 0


def _table(weeks: Weeks, ids: Sequence[str], values: Callable[[StatLines], Floats]) -> Floats:
    columns = {id_: column for column, id_ in enumerate(ids)}
    # The last column takes everyone else.
    table = np.full((len(weeks), len(ids) + 1), np.nan)
    for row, lines in zip(table, weeks, strict=True):
        if lines:
            row[np.fromiter(map(columns.get, lines.players, repeat(-1)), int)] = values(lines)
    return table[:, [columns[id_] for id_ in ids]]
