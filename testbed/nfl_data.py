"""Readers of the recorded NFL data. Teams, positions and stats come back in Sleeper's names."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import pandas as pd

from analytics.league.nfl import team_code
from analytics.players.scaling import REFERENCE_SCORING

_RENAMED = {
    "completions": "pass_cmp",
    "attempts": "pass_att",
    "passing_yards": "pass_yd",
    "passing_tds": "pass_td",
    "passing_interceptions": "pass_int",
    "passing_2pt_conversions": "pass_2pt",
    "carries": "rush_att",
    "rushing_yards": "rush_yd",
    "rushing_tds": "rush_td",
    "rushing_2pt_conversions": "rush_2pt",
    "targets": "rec_tgt",
    "receptions": "rec",
    "receiving_yards": "rec_yd",
    "receiving_tds": "rec_td",
    "receiving_2pt_conversions": "rec_2pt",
    "fumbles_lost": "fum_lost",
    "special_teams_tds": "st_td",
    "fg_made": "fgm",
    "fg_made_0_19": "fgm_0_19",
    "fg_made_20_29": "fgm_20_29",
    "fg_made_30_39": "fgm_30_39",
    "fg_made_40_49": "fgm_40_49",
    "pat_made": "xpm",
    "def_sacks": "sack",
    "def_interceptions": "int",
    "def_fumble_recoveries": "fum_rec",
    "def_tds": "def_td",
    "def_safeties": "safe",
    "def_points_allowed": "pts_allow",
}
_ALLOWED = {"0": (0, 0), "1_6": (1, 6), "7_13": (7, 13), "14_20": (14, 20)}
_ALLOWED |= {"21_27": (21, 27), "28_34": (28, 34), "35p": (35, 999)}


def seasons(data: Path, folder: str) -> list[int]:
    """The seasons in `weekly_stats`, `weekly_projections` or `preseason`."""
    return sorted(int(path.name[:4]) for path in (data / "nfl" / folder).glob("*.csv.gz"))


def _read(data: Path, name: str) -> pd.DataFrame:
    text = dict.fromkeys(("player_id", "sleeper_id", "espn_id"), str)
    frame = pd.read_csv(data / "nfl" / f"{name}.csv.gz", dtype=text, low_memory=False)
    for column in frame.columns.intersection(["team", "opponent_team", "home_team", "away_team"]):
        frame[column] = frame[column].map(team_code, na_action="ignore")
    if "position" in frame:
        frame["position"] = frame["position"].replace({"DST": "DEF", "FB": "RB"})
    return frame.rename(columns=_RENAMED)


def points(frame: pd.DataFrame, scoring: Mapping[str, float]) -> "pd.Series[float]":
    """Each row's points. A stat that the frame lacks, or leaves empty, counts nothing."""
    weights = pd.Series({stat: value for stat, value in scoring.items() if stat in frame})
    return frame[weights.index].fillna(0).dot(weights)


# The frames are shared between callers: copy one before changing it.
@cache
def weekly_stats(data: Path, season: int) -> pd.DataFrame:
    """A row for each player and defence in each game, with `points` under the reference scoring."""
    frame = _read(data, f"weekly_stats/{season}")
    frame["fum_lost"] = frame.filter(like="_fumbles_lost").sum(axis=1)
    frame["fgm_50p"] = frame["fg_made_50_59"] + frame["fg_made_60_"]
    frame["fgmiss"] = frame["fg_att"] - frame["fgm"]
    frame["xpmiss"] = frame["pat_att"] - frame["xpm"]
    for name, (least, most) in _ALLOWED.items():
        frame[f"pts_allow_{name}"] = frame["pts_allow"].between(least, most).astype(float)
    return frame.assign(points=points(frame, REFERENCE_SCORING))


@cache
def weekly_projections(data: Path, season: int) -> pd.DataFrame:
    """ESPN's last-minute stat lines, with `projection` in PPR (ESPN's own points for K and DEF).

    Empty for a season that has only expert ranks.
    """
    frame = _read(data, f"weekly_projections/{season}")
    frame["projection"] = frame["proj_ppr"].where(
        ~frame["position"].isin(["K", "DEF"]), frame["espn_points"]
    )
    return frame.dropna(subset=["player_id", "projection"]).drop_duplicates(["player_id", "week"])


@cache
def preseason(data: Path, season: int) -> pd.DataFrame:
    """Season projections and ADP. `player_id` is empty for the few players who were not matched."""
    return _read(data, f"preseason/{season}")


@cache
def games(data: Path) -> pd.DataFrame:
    """Regular-season games of every season."""
    return _read(data, "games").query("game_type == 'REG'")


@cache
def team_games(data: Path) -> pd.DataFrame:
    """Two rows a game: `season`, `week`, `team`, `opponent` and the team's `implied` points."""
    played = games(data)
    return pd.concat(
        played[["season", "week"]].assign(
            team=played[f"{side}_team"],
            opponent=played[f"{other}_team"],
            implied=(played["total_line"] + sign * played["spread_line"]) / 2,
        )
        for side, other, sign in (("home", "away", 1), ("away", "home", -1))
    ).reset_index(drop=True)


def schedule(data: Path, season: int) -> dict[int, dict[str, str]]:
    """Each week's opponents, as a forecast takes them."""
    found: dict[int, dict[str, str]] = {}
    for game in (
        team_games(data).query("season == @season").sort_values("week", kind="stable").itertuples()
    ):
        found.setdefault(game.week, {})[game.team] = game.opponent
    return found


@cache
def injuries(data: Path) -> pd.DataFrame:
    return _read(data, "injuries").drop_duplicates(["player_id", "season", "week"], keep="last")


@cache
def ids(data: Path) -> pd.DataFrame:
    return _read(data, "ids")
