"""DynastyProcess's files and later weeks' projections, as the recordings had them on a day."""

import json
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path

import pandas as pd
from arro3.io import read_parquet

from analytics.league.nfl import team_code
from analytics.league.rank_lists import week_begins
from testbed import nfl_data

_PAGES = {"ros": "ros-ppr-overall", "draft": "ppr-cheatsheets"}
_REAL_VALUES = "market/raw/values-players.2026-08-07.csv"
_REAL_RANKS = "raw/dynastyprocess/db_fpecr_latest.2026-07-31.parquet"
# The league by whose scoring the recorded weekly points were reduced.
_SCORED_BY = "dynasty-superflex/v1/league/905202600000000000.json"


@cache
def values_file(data: Path, day: date | None) -> bytes | None:
    """values-players.csv as it stood on a day; without one, the real file of August 2026."""
    if day is None:
        real = data / "nfl" / _REAL_VALUES
        return real.read_bytes() if real.exists() else None
    rows = _last_scrape(data, "dynasty_values", day)
    if rows is None:
        return None
    for kind in ("1qb", "2qb"):
        rows[f"ecr_{kind}"] = rows[f"value_{kind}"].rank(method="first", ascending=False)
    figures = ["ecr_1qb", "ecr_2qb", "value_1qb", "value_2qb"]
    return _csv(rows[["player", "pos", "team", *figures, "scrape_date", "fp_id"]])


@cache
def ranks_file(data: Path, day: date | None) -> bytes | None:
    """db_fpecr_latest.csv as it stood on a day; without one, the real file of July 2026."""
    if day is None:
        if not (real := data / "nfl" / _REAL_RANKS).exists():
            return None
        table = read_parquet(real).read_all()
        return _csv(pd.DataFrame({name: table[name].to_pylist() for name in table.column_names}))
    rows = _last_scrape(data, "ros_ranks", day)
    if rows is None:
        return None
    pages = "/nfl/rankings/" + rows.page.map(_PAGES) + ".php"
    rows = rows.assign(fp_page=pages, page_type="redraft-overall", ecr_type="ro", id=rows.fp_id)
    about = ["fp_page", "page_type", "ecr_type", "player", "id", "pos", "team"]
    return _csv(rows[[*about, "ecr", "sd", "best", "worst", "scrape_date"]])


def future_weeks(data: Path, season: int, week: int) -> pd.DataFrame:
    """ESPN's projections of the weeks after `week`, as they last stood before it began."""
    file = data / "nfl" / "market" / f"espn_future_weeks_{season}.csv.gz"
    if not file.exists():
        return pd.DataFrame(columns=["sleeper_id"])
    rows = pd.read_csv(file, dtype={"player_id": str, "sleeper_id": str})
    known = rows[rows.captured < week_begins(season, week).isoformat()]
    return known[(known.captured == known.captured.max()) & (known.week > week)]


def weeks_from_points(
    data: Path, season: int, season_rows: list[dict]
) -> dict[int, dict[str, dict[str, float]]]:
    """Stat lines by week from 2 on: Sleeper's season rows, scaled to its recorded weekly points.

    Those points cover one league's players. The rest get an even share in each of their games.
    """
    root = data / "leagues" / "sleeper"
    file = root / "common" / "reduced" / "weekly-projected-points" / f"{season}.json"
    if not file.exists():
        return {}
    points = {int(week): each for week, each in json.loads(file.read_bytes()).items()}
    scoring: Mapping[str, float] = json.loads((root / _SCORED_BY).read_bytes())["scoring_settings"]
    recorded, schedule = set().union(*points.values()), nfl_data.schedule(data, season)
    weeks: dict[int, dict[str, dict[str, float]]] = {week: {} for week in points if week > 1}
    for row in season_rows:
        player, team = row["player_id"], team_code(row["team"] or "")
        line = {stat: n for stat, n in row["stats"].items() if not stat.startswith(("adp", "gp"))}
        total = sum(scoring.get(stat, 0) * amount for stat, amount in line.items())
        for week, lines in weeks.items():
            if player in recorded and total > 0:
                share = points[week].get(player, 0) / total
            else:
                share = (team in schedule.get(week, (team,))) / 17
            if line and team and share:
                lines[player] = {stat: round(n * share, 3) for stat, n in line.items()} | {"gp": 1}
    return weeks


def _last_scrape(data: Path, name: str, day: date) -> pd.DataFrame | None:
    """The rows of the last list before a day, named as the live files name players."""
    file = data / "nfl" / "market" / f"{name}.csv.gz"
    if not file.exists():
        return None
    rows = pd.read_csv(file, dtype={"sleeper_id": str})
    earlier = rows[rows.scrape_date < day.isoformat()]
    if earlier.empty:
        return None
    rows = earlier[earlier.scrape_date == earlier.scrape_date.max()]
    ids = nfl_data.ids(data).dropna(subset=["sleeper_id", "fantasypros_id"])
    theirs = dict(zip(ids.sleeper_id, ids.fantasypros_id.astype(int).astype(str), strict=True))
    # Only a defence's team was recorded, as its id.
    teams = rows.sleeper_id.where(rows.position == "D/ST")
    return rows.assign(
        player=rows.name, pos=rows.position, team=teams, fp_id=rows.sleeper_id.map(theirs)
    )


def _csv(rows: pd.DataFrame) -> bytes:
    return rows.to_csv(index=False, na_rep="NA").encode()
