"""What an invented market and invented experts think, written as DynastyProcess's files."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from storage.sources.demo.football import WEEKS, Athlete, FootballSeason
from storage.sources.demo.managers import average_picks

_RANKED = 350
# By how much a list errs on a player's points, as a share of them.
_ERROR = 0.05
_FIRST_ID = 50_000


def foreseen_weeks(
    athletes: Sequence[Athlete], football: FootballSeason, week: int
) -> NDArray[np.float64]:
    """Project each athlete's every week as one could in `week`, which counts from 0.

    It is known when those who are hurt will be back, but not who will be hurt next.
    """
    level = football.preseason / 16
    for projected in football.projected.T[: week + 1]:
        level = np.where(projected > 0, projected, level)
    playing = [{team for game in games for team in game} for games in football.games]
    plays = np.array([[athlete.team in teams for teams in playing] for athlete in athletes])
    plays[:, week:WEEKS] &= ~np.logical_and.accumulate(football.hurt[:, week:], axis=1)
    return np.asarray(level[:, None] * plays, dtype=np.float64)


def opinion_files(
    athletes: Sequence[Athlete],
    rest_of_season: NDArray[np.float64],
    next_season: NDArray[np.float64],
    published: date,
    rng: np.random.Generator,
) -> dict[str, bytes]:
    """Write the ids, dynasty values and experts' ranks, by file name, from athletes' points."""

    def places(points: NDArray[np.float64]) -> list[int]:
        judged = points * np.exp(rng.normal(0, _ERROR, len(points)))
        return [int(place) for place in average_picks(athletes, judged)]

    is_quarterback = np.array([athlete.position == "QB" for athlete in athletes])
    career = next_season + rest_of_season / 2
    experts, single = places(rest_of_season), places(career)
    double = places(career * np.where(is_quarterback, 2.5, 1))
    ids, values, ranks = [], [], []
    for index, athlete in enumerate(athletes):
        name, their_id = f"{athlete.first_name} {athlete.last_name}", _FIRST_ID + index
        position = athlete.position.replace("DEF", "DST")
        row = {"player": name, "pos": position, "team": athlete.team, "scrape_date": published}
        if athlete.position != "DEF":
            ids.append({"fantasypros_id": their_id, "sleeper_id": athlete.id, "espn_id": "NA"})
        if experts[index] <= _RANKED:
            page = {"fp_page": "/nfl/rankings/ros-ppr-overall.php", "page_type": "redraft-overall"}
            ranks.append(page | row | {"id": their_id, "ecr": experts[index]})
        if athlete.position not in ("K", "DEF"):
            one, two = single[index], double[index]
            worth = {"value_1qb": _trade_value(one), "value_2qb": _trade_value(two)}
            values.append(row | {"ecr_1qb": one, "ecr_2qb": two} | worth | {"fp_id": their_id})
    return {
        "db_playerids.csv": _csv(ids),
        "values-players.csv": _csv(values),
        "db_fpecr_latest.csv": _csv(ranks),
    }


def _trade_value(place: int) -> int:
    return round(10_500 * 0.977**place)


def _csv(rows: Iterable[Mapping[str, object]]) -> bytes:
    first, *rest = rows
    text = io.StringIO()
    writer = csv.DictWriter(text, first)
    writer.writeheader()
    writer.writerows([first, *rest])
    return text.getvalue().encode()
