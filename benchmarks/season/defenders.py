"""Defensive players' careers, from Sleeper's weekly stats and DynastyProcess's list of players."""

from pathlib import Path

import pandas as pd

from analytics.players.scaling import REFERENCE_SCORING
from analytics.trades.ageing import MOST_AHEAD

_STATS = "leagues/sleeper/common/v1/stats/nfl/regular"
_LISTED = "nfl/raw/dynastyprocess/db_playerids.2016on.csv.gz"
_POSITIONS = {"DE": "DL", "DT": "DL", "LB": "LB", "CB": "DB", "S": "DB"}
# Scoreless games added to a season, so that a few big ones make nobody a star.
_DOUBT_GAMES = 2
# The points of a season in which a player had a real part.
_REGULAR = 60


def defenders_careers(data: Path, unranked: int) -> pd.DataFrame:
    """No defender's projection is recorded, so his rank is by last season's points a game."""
    if not ((data / _LISTED).exists() and (data / _STATS).exists()):
        return pd.DataFrame()
    listed = pd.read_csv(data / _LISTED, dtype={"sleeper_id": str})
    listed = listed.drop_duplicates("sleeper_id").set_index("sleeper_id")
    played = pd.concat(map(_points, sorted((data / _STATS).glob("*/*.json*"))))
    totals = played.groupby(["player", "season"])["points"].agg(["sum", "count"]).reset_index()
    totals["position"] = totals["player"].map(listed["position"].map(_POSITIONS))
    # The list lacks older veterans, who are taken to be spread evenly among the rest.
    regulars = totals[totals["sum"] > _REGULAR]
    share = totals["season"].map(regulars["position"].notna().groupby(regulars["season"]).mean())
    totals["level"] = totals["sum"] / (totals["count"] + _DOUBT_GAMES)
    ranks = totals.groupby(["season", "position"])[["level", "sum"]].rank("first", ascending=False)
    ranks = ((ranks - 0.5).div(share, axis=0) + 0.5).round()
    finishes = ranks["sum"].set_axis(totals.set_index(["player", "season"]).index)

    players, season = totals["player"], totals["season"] + 1
    rows = totals[["position"]].assign(
        season=season,
        rank=ranks["level"],
        age=season - players.map(pd.to_datetime(listed["birthdate"]).dt.year),
        experience=season - players.map(listed["draft_year"]),
    )
    for ahead in range(MOST_AHEAD + 1):
        finish = finishes.reindex(pd.MultiIndex.from_arrays([players, season + ahead]))
        rows[f"finish{ahead}"] = finish.fillna(unranked).to_numpy()
        rows.loc[season + ahead > totals["season"].max(), f"finish{ahead}"] = None
    return rows.dropna(subset=["position", "age"])


def _points(week: Path) -> pd.DataFrame:
    lines = pd.read_json(week, typ="series", convert_axes=False)
    scoring = {stat: value for stat, value in REFERENCE_SCORING.items() if stat.startswith("idp")}
    scored = [
        (player, int(week.parent.name), points)
        for player, line in lines.items()
        if player.isdecimal() and (points := sum(line.get(s, 0) * v for s, v in scoring.items()))
    ]
    return pd.DataFrame(scored, columns=["player", "season", "points"]).astype(
        {"season": int, "points": float}
    )
