"""Whether a file's projections agree with its own points, and how many games they cover."""

from collections.abc import Mapping, Sequence
from itertools import product
from statistics import median

from analytics.league.own_projections import ProjectedLine
from analytics.league.scoring import GIVEN_POINTS

_COMMON = {
    **dict.fromkeys(("rush_yd", "rec_yd"), 0.1),
    **dict.fromkeys(("rush_td", "rec_td"), 6),
    **dict.fromkeys(("pass_2pt", "rush_2pt", "rec_2pt"), 2),
    "fum_lost": -2,
    # Generous, to allow for long kicks.
    "fgm": 4,
    "xpm": 1,
}
_VARYING = {
    "rec": (0, 0.5, 1, 1.5),
    "pass_yd": (0.04, 0.05),
    "pass_td": (4, 6),
    "pass_int": (0, -1, -2),
}
_USUAL_SCORINGS = [
    _COMMON | dict(zip(_VARYING, values, strict=True)) for values in product(*_VARYING.values())
]
# The best of a file's players show a gap, and the rest mostly show rounding.
_JUDGED = 30
_CLOSE_FIT = 0.04


def unexplained_share(lines: Sequence[ProjectedLine]) -> float:
    """Return the share of these lines' own points that their stats do not account for.

    A file does not say how it scores, so this is under the usual scoring that fits best.
    """
    best = sorted(lines, key=lambda line: -line[GIVEN_POINTS])[:_JUDGED]
    total = sum(line[GIVEN_POINTS] for line in best)
    if total <= 0:
        return 0.0

    def gaps(scoring: Mapping[str, float]) -> list[float]:
        return [
            line[GIVEN_POINTS] - sum(value * line.get(stat, 0) for stat, value in scoring.items())
            for line in best
        ]

    def misfit(scoring: Mapping[str, float]) -> float:
        return sum(map(abs, gaps(scoring))) / total

    nearest = min(_USUAL_SCORINGS, key=misfit)
    if misfit(nearest) > _CLOSE_FIT:
        # Generous passing would make up, roughly, for rushing that is missing.
        nearest = nearest | {"pass_yd": 0.04, "pass_td": 4}
    return sum(gap for gap in gaps(nearest) if gap > 0) / total


def share_of_season(points: Mapping[str, float], season: Mapping[str, float]) -> float | None:
    """Return the typical ratio of a file's points to the same players' for a whole season.

    It is judged on the better half of the players in both, and is None if there are none.
    """
    both = sorted((p for p in points if season.get(p, 0) > 0), key=lambda p: (-season[p], p))
    better = both[: len(both) // 2 + 1][: 2 * _JUDGED]
    return median(points[player] / season[player] for player in better) if better else None
