"""The recordings, answered as the services would. `python -m benchmarks.replay` serves them."""

import gzip
import json
import re
import threading
from functools import cache
from pathlib import Path

import click
import pandas as pd

from analytics.league.nfl import team_code
from benchmarks.loopback import Loopback, Request
from benchmarks.options import data_option
from benchmarks.replay_espn import ESPN_ROOT, answer_espn, crosswalk, espn_leagues

WEEK_9 = "redraft-standard-week9"

_STAT_NAMES = {
    "completions": "pass_cmp",
    "attempts": "pass_att",
    "passing_yards": "pass_yd",
    "passing_tds": "pass_td",
    "passing_interceptions": "pass_int",
    "carries": "rush_att",
    "rushing_yards": "rush_yd",
    "rushing_tds": "rush_td",
    "targets": "rec_tgt",
    "receptions": "rec",
    "receiving_yards": "rec_yd",
    "receiving_tds": "rec_td",
    "fumbles_lost": "fum_lost",
    "two_pt": "rush_2pt",
    "fg_made": "fgm",
    "pat_made": "xpm",
    "def_sacks": "sack",
    "def_interceptions": "int",
    "def_fumble_recoveries": "fum_rec",
    "def_tds": "def_td",
    "def_points_allowed": "pts_allow",
    "proj_ppr": "pts_ppr",
    "proj_std": "pts_std",
    "adp": "adp_ppr",
    "adp_std": "adp_std",
    "adp_half": "adp_half_ppr",
    "adp_sleeper_2qb": "adp_2qb",
}
# The recordings give field goals without distances: these are the league-wide shares.
_FIELD_GOALS = {"fgm_20_29": 0.26, "fgm_30_39": 0.31, "fgm_40_49": 0.27, "fgm_50p": 0.16}
_POINTS_ALLOWED = {35: "35p", 28: "28_34", 21: "21_27", 14: "14_20", 7: "7_13", 0: "1_6"}


class Recordings:
    """All leagues at once. A snapshot is laid over them, and hides what lies in its future."""

    def __init__(self, data: Path, snapshot: str | None = None) -> None:
        self._data = data
        root = data / "leagues" / "sleeper"
        self._folders = [*league_folders(data), root / "common"]
        self._snapshot = root / snapshot if snapshot else None
        if self._snapshot:
            league = json.loads(next(self._snapshot.glob("v1/league/*.json")).read_bytes())
            self._league_id = league["league_id"]
            self._now = (int(league["season"]), league["settings"]["last_scored_leg"])

    def __call__(self, path: Request) -> bytes | None:
        if path.startswith(ESPN_ROOT):
            return answer_espn(self._data, path)
        if path.endswith("db_playerids.csv"):
            return crosswalk(self._data)
        if path.endswith("games.parquet"):
            games = self._data / "nfl" / "raw" / "nflverse" / "games.parquet"
            return games.read_bytes() if games.exists() else None
        if self._snapshot:
            if (body := _read(self._snapshot, path)) is not None:
                return body
            if self._is_future(path):
                return b"{}" if "/stats/" in path else b"[]"
        for folder in self._folders:
            if (body := _read(folder, path)) is not None:
                return body
            if "/transactions/" in path and (folder / path).parent.is_dir():
                return b"[]"
        if asked := re.fullmatch(r"projections/nfl/(\d+)(?:/(\d+))?", path):
            return _projections(self._data / "nfl", int(asked[1])).get(int(asked[2] or 0), b"[]")
        return None

    def _is_future(self, path: str) -> bool:
        season, scored = self._now
        if asked := re.fullmatch(r"(v1/stats|projections)/nfl/\D*(\d+)/?(\d*)", path):
            known = scored + 1 if asked[1] == "projections" else scored
            return (int(asked[2]), int(asked[3] or 0)) > (season, known)
        return path.startswith(f"v1/league/{self._league_id}/")


def league_folders(data: Path) -> list[Path]:
    """One for each league. A snapshot has a calendar of its own, and is no league."""
    folders = sorted((data / "leagues" / "sleeper").glob("*/v1/league"))
    return [folder.parents[1] for folder in folders if not (folder.parent / "state").exists()]


def newest_league_id(folder: Path) -> str:
    seasons = [json.loads(file.read_bytes()) for file in folder.glob("v1/league/*.json")]
    return max(seasons, key=lambda season: season["season"])["league_id"]


def _read(folder: Path, path: str) -> bytes | None:
    plain, packed = folder / f"{path}.json", folder / f"{path}.json.gz"
    if plain.exists():
        return plain.read_bytes()
    return gzip.decompress(packed.read_bytes()) if packed.exists() else None


@cache
def _projections(nfl: Path, season: int) -> dict[int, bytes]:
    """Sleeper-shaped rows by week, 0 being the whole season."""
    files = [nfl / kind / f"{season}.csv.gz" for kind in ("preseason", "weekly_projections")]
    tables = [pd.read_csv(file, dtype={"player_id": str}) for file in files if file.exists()]
    if not tables:
        return {}
    ids = pd.read_csv(nfl / "ids.csv.gz", dtype=str).dropna(subset="sleeper_id")
    sleeper_ids = dict(zip(ids.player_id, ids.sleeper_id, strict=True))
    weeks: dict[int, list[dict[str, object]]] = {}
    for row in (row for table in tables for row in table.to_dict("records")):
        if row["player_id"] in sleeper_ids:
            week = row.get("week", 0)
            weeks.setdefault(week, []).append(
                {
                    "player_id": sleeper_ids[row["player_id"]],
                    "season": str(season),
                    "week": week or None,
                    "team": team_code(row["team"]) if isinstance(row["team"], str) else None,
                    "stats": _stat_line(row, games=1 if week else 17),
                }
            )
    return {week: json.dumps(rows).encode() for week, rows in weeks.items()}


def _stat_line(row: dict[str, float], games: int) -> dict[str, float]:
    line = {new: row[old] for old, new in _STAT_NAMES.items() if row.get(old, 0) > 0}
    line |= {stat: share * line["fgm"] for stat, share in _FIELD_GOALS.items() if "fgm" in line}
    if allowed := line.get("pts_allow"):
        band = next(name for low, name in _POINTS_ALLOWED.items() if allowed / games >= low)
        line[f"pts_allow_{band}"] = games
    return line | {"gp": games}


@click.command()
@data_option
@click.option("--snapshot", help=f"A folder to lay over the rest, such as {WEEK_9}.")
@click.option("--port", default=0, help="Any free one by default.")
def main(data: Path, snapshot: str | None, port: int) -> None:
    """Serve the recordings on this machine until interrupted."""
    with Loopback(Recordings(data, snapshot), port) as server:
        print(*(f"FRONTOFFICE_{name}_URL={server.url}" for name in ("SLEEPER", "ESPN", "NFLVERSE")))
        for name, league_id in espn_leagues(data).items():
            print(league_id, name)
        for folder in league_folders(data):
            print(newest_league_id(folder), folder.name, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
