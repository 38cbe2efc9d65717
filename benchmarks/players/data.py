"""The recorded data as tables of player-weeks, for fitting and checking the model of players."""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from analytics.league.nfl import weeks_in
from analytics.players.correlation import LINKED
from analytics.players.scaling import REFERENCE_SCORING
from testbed import nfl_data

DEFENDERS = ("DL", "LB", "DB")
PLAYER_WEEK = ["player_id", "season", "week"]

_SLEEPER = Path("leagues/sleeper/common/v1")
_SLEEPER_POSITIONS = {"DE": "DL", "DT": "DL", "CB": "DB", "FB": "RB"}
# Sleeper's stats that no scoring system counts.
_UNSCORED = re.compile(
    r"^(pos_rank|tm_|pts_(ppr|std|half|idp)|fan_|opp_|off_|down_|g2g|rz_|punt|penalty|g[ps]$|gms)"
    r"|(snp|lng|pct|_yp.|rtg|air_yd|yar|yac|_rz_.*|rush_rec_yd|pass_rush_yd|tds|kick_pts)$"
)


def projected_seasons(data: Path) -> list[int]:
    return [
        season
        for season in nfl_data.seasons(data, "weekly_projections")
        if season in nfl_data.seasons(data, "weekly_stats")
        and len(nfl_data.weekly_projections(data, season))
    ]


@cache
def projected_weeks(data: Path, season: int) -> pd.DataFrame:
    """Each projection with what was known beside it, and `points`, 0 without a stat row."""
    stats = nfl_data.weekly_stats(data, season)
    sides = nfl_data.team_games(data)
    against = sides.drop(columns="team").rename(columns={"opponent": "team", "implied": "conceded"})
    frame = (
        nfl_data.weekly_projections(data, season)[[*PLAYER_WEEK, "position", "team", "projection"]]
        .merge(sides)
        .merge(against)
        .merge(stats[[*PLAYER_WEEK, "points"]].drop_duplicates(PLAYER_WEEK), how="left")
        .merge(nfl_data.injuries(data)[[*PLAYER_WEEK, "report_status"]], how="left")
        .fillna({"points": 0})
    )
    positions = [p for p in LINKED if p != "DEF" or stats["def_td"].notna().any()]
    frame["questionable"] = frame["report_status"] == "Questionable"
    return frame[frame["position"].isin(positions) & (frame["projection"] > 0)]


def by_week(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """[(player_id, season), week]. The last week, in which starters are rested, is left out."""
    kept = frame[frame["week"] < frame["season"].map(weeks_in)]
    table = kept.pivot(index=["player_id", "season"], columns="week", values=column)
    return table.reindex(columns=range(1, 18))


@cache
def season_totals(data: Path, season: int) -> pd.DataFrame:
    """Each preseason projection, with the `total` that followed."""
    stats = nfl_data.weekly_stats(data, season)
    frame = nfl_data.preseason(data, season).dropna(subset="player_id").drop_duplicates("player_id")
    frame = frame.assign(
        projection=frame["proj_ppr"],
        total=frame["player_id"].map(stats.groupby("player_id")["points"].sum()).fillna(0),
        games=weeks_in(season) - 1,
    )
    # These stat lines are partial, so only their order within a season is kept.
    rough = {
        "K": 3.6 * frame["fgm"] + frame["xpm"],
        "DEF": nfl_data.points(frame, REFERENCE_SCORING).where(frame["sack"] > 0),
    }
    for position, projection in rough.items():
        chosen = (frame["position"] == position) & (projection > 0)
        usual = {"K": 7.8, "DEF": 6.5}[position] * frame["games"]
        frame.loc[chosen, "projection"] = projection * usual / projection[chosen].median()
    positions = [p for p in LINKED if p != "DEF" or stats["def_td"].notna().any()]
    kept = frame["position"].isin(positions) & (frame["projection"] > 0)
    return frame.loc[
        kept, ["player_id", "season", "position", "team", "projection", "total", "games"]
    ]


def _json(path: Path) -> Any:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rb") as file:
        return json.load(file)


def sleeper_seasons(data: Path) -> list[int]:
    return sorted(int(folder.name) for folder in (data / _SLEEPER).glob("stats/nfl/regular/*"))


@cache
def sleeper_games(data: Path, season: int) -> pd.DataFrame:
    """Sleeper's own stat line for each game played, which alone has bonuses and defenders.

    `projection` is the player's average so far that season, once he has played three games.
    """
    players = _json(next((data / _SLEEPER).glob("players/nfl.json*")))
    rows = [
        {**line, "player_id": id_, "week": int(path.name.split(".")[0])}
        for path in (data / _SLEEPER).glob(f"stats/nfl/regular/{season}/*.json*")
        for id_, line in _json(path).items()
        if id_ in players and line.get("gp")
    ]
    frame = pd.DataFrame(rows).sort_values(["week", "player_id"], kind="stable")
    frame = frame[[name for name in frame if not _UNSCORED.search(name)]].fillna(0).copy()
    positions = frame["player_id"].map(lambda id_: players[id_].get("position"))
    frame = frame.assign(
        season=season,
        position=positions.replace(_SLEEPER_POSITIONS),
        points=nfl_data.points(frame, REFERENCE_SCORING),
    )
    games = frame.groupby("player_id")["points"]
    before = games.cumcount()
    average = (games.cumsum() - frame["points"]) / before.where(before >= 3, np.nan)
    return frame.assign(projection=average)


def source_files(data: Path) -> Iterable[Path]:
    """Everything that a fit reads."""
    tables = sorted((data / "nfl").rglob("*.csv.gz"))
    yield from (path for path in tables if path.parent.name != "market")
    yield from sorted((data / _SLEEPER).glob("players/nfl.json*"))
    yield from sorted((data / _SLEEPER).glob("stats/nfl/regular/*/*"))
