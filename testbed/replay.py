"""The recordings, answered as the services would."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pandas as pd

from analytics.league.nfl import team_code
from analytics.league.rank_lists import week_begins
from testbed import nfl_data, replay_market
from testbed.loopback import Request
from testbed.quirks import as_sleeper_projects
from testbed.replay_espn import ESPN_ROOT, answer_espn, crosswalk

WEEK_9 = "redraft-standard-week9"

_PLAYERS = "v1/players/nfl"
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
# Real rows, under `data`, that take the place of built ones.
_REAL_ROWS = (
    "leagues/sleeper/common/samples/projections-2025-season-rows.json",
    "leagues/sleeper/common/samples/projections-2025-week1-rows.json",
    "nfl/raw/sleeper/projections_2026_week2.excerpt.json",
)


class Recordings:
    """All leagues at once. A snapshot is laid over them, and hides what lies in its future."""

    def __init__(self, data: Path, snapshot: str | None = None) -> None:
        self._data = data
        root = data / "leagues" / "sleeper"
        self._folders = [*league_folders(data), root / "common"]
        self._snapshot = root / snapshot if snapshot else None
        # The Tuesday on which a snapshot was taken.
        self._day = None
        if self._snapshot:
            league = json.loads(next(self._snapshot.glob("v1/league/*.json")).read_bytes())
            self._league_id = league["league_id"]
            self._now = (int(league["season"]), league["settings"]["last_scored_leg"])
            self._day = week_begins(self._now[0], self._now[1] + 1)

    def __call__(self, path: Request) -> bytes | None:
        if path.startswith(ESPN_ROOT):
            return answer_espn(self._data, path)
        if path.endswith("db_playerids.csv"):
            return crosswalk(self._data)
        if path.endswith("values-players.csv"):
            return replay_market.values_file(self._data, self._day)
        if path.endswith("db_fpecr_latest.csv"):
            return replay_market.ranks_file(self._data, self._day)
        if path.endswith("games.parquet"):
            games = self._data / "nfl" / "raw" / "nflverse" / "games.parquet"
            return games.read_bytes() if games.exists() else None
        if self._snapshot:
            if (body := _read(self._snapshot, path)) is not None:
                return body
            if path == _PLAYERS:
                return _players_after(self._data, self.recorded(path), *self._now)
            later = re.fullmatch(rf"projections/nfl/{self._now[0]}/(\d+)", path)
            if later and int(later[1]) > self._now[1] + 1:
                return _foreseen(self._data, *self._now).get(int(later[1]), b"[]")
            if self._is_future(path):
                return b"{}" if "/stats/" in path else b"[]"
        for folder in self._folders:
            if (body := _read(folder, path)) is not None:
                return body
            if "/transactions/" in path and (folder / path).parent.is_dir():
                return b"[]"
        if asked := re.fullmatch(r"projections/nfl/(\d+)(?:/(\d+))?", path):
            return _projections(self._data, int(asked[1])).get(int(asked[2] or 0), b"[]")
        return None

    def recorded(self, path: str) -> bytes:
        """Read one of Sleeper's real replies that belong to no league."""
        if (body := _read(self._folders[-1], path)) is None:
            raise FileNotFoundError(path)
        return body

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
def _sleeper_ids(data: Path) -> dict[str, str]:
    ids = nfl_data.ids(data).dropna(subset="sleeper_id")
    return dict(zip(ids.player_id, ids.sleeper_id, strict=True))


@cache
def _players_after(data: Path, listed: bytes, season: int, week: int) -> bytes:
    """The list on the Tuesday after that week: its teams, and its game's tags still standing."""
    ids, teams = _sleeper_ids(data), {}
    for number, reply in sorted(_projections(data, season).items()):
        if number <= week + 1:
            teams |= {row["player_id"]: row["team"] for row in json.loads(reply) if row["team"]}
    reports = nfl_data.injuries(data).query("season == @season and week == @week")
    absent = reports[reports.report_status.isin(["Out", "Doubtful"])]
    tags = dict(zip(absent.player_id.map(ids), absent.report_status, strict=True))
    players = json.loads(listed)
    for player, record in players.items():
        record.update(team=teams.get(player, record.get("team")), injury_status=tags.get(player))
    return json.dumps(players).encode()


@cache
def _projections(data: Path, season: int) -> dict[int, bytes]:
    """Sleeper-shaped rows by week, 0 being the whole season."""
    files = [
        data / "nfl" / kind / f"{season}.csv.gz" for kind in ("preseason", "weekly_projections")
    ]
    tables = [pd.read_csv(file, dtype={"player_id": str}) for file in files if file.exists()]
    weeks = _built_rows(data, season, tables)
    if whole := _read(data / "leagues" / "sleeper" / "common", f"projections/nfl/{season}"):
        teams = {row["player_id"]: row["team"] for row in json.loads(whole)}
        for week, lines in replay_market.weeks_from_points(data, season, json.loads(whole)).items():
            built = {p: _row(p, season, week, teams[p], line) for p, line in lines.items()}
            weeks.setdefault(week, built)
    for file in filter(Path.exists, (data / name for name in _REAL_ROWS)):
        for row in json.loads(file.read_bytes()):
            if row["season"] == str(season):
                weeks.setdefault(row["week"] or 0, {})[row["player_id"]] = row
    return _replies(weeks)


@cache
def _foreseen(data: Path, season: int, scored: int) -> dict[int, bytes]:
    """Sleeper-shaped rows of the weeks after the next, as projected once `scored` were played."""
    table = replay_market.future_weeks(data, season, scored + 1)
    coming = json.loads(_projections(data, season).get(scored + 1, b"[]"))
    teams = {row["player_id"]: row["team"] for row in coming}
    return _replies(_built_rows(data, season, [table.assign(team=table.sleeper_id.map(teams))]))


def _built_rows(data: Path, season: int, tables: list[pd.DataFrame]) -> dict[int, dict[str, dict]]:
    """Turn ESPN's stat lines into Sleeper's rows, by week and player."""
    weeks: dict[int, dict[str, dict]] = {}
    for row in (row for table in tables for row in table.to_dict("records")):
        if player := _sleeper_ids(data).get(row["player_id"]):
            week = row.get("week", 0)
            line = {new: row[old] for old, new in _STAT_NAMES.items() if row.get(old, 0) > 0}
            team = team_code(row["team"]) if isinstance(row["team"], str) else None
            stats = as_sleeper_projects(line, row["position"], whole_season=not week)
            weeks.setdefault(week, {})[player] = _row(player, season, week, team, stats)
    return weeks


def _row(player: str, season: int, week: int, team: str | None, stats: dict[str, float]) -> dict:
    period = {"season": str(season), "week": week or None}
    return {"player_id": player, **period, "team": team, "stats": stats}


def _replies(weeks: dict[int, dict[str, dict]]) -> dict[int, bytes]:
    return {week: json.dumps(list(rows.values())).encode() for week, rows in weeks.items()}
