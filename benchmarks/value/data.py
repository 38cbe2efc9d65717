"""The NFL as it stood in past weeks, what others thought then, and what followed."""

import json
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import pandas as pd

from analytics.league.market import RankList
from analytics.league.nfl import WHOLE_SEASON, Player, weeks_in
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.picks.worth import season_worth
from analytics.players.levels import estimate_outlooks
from analytics.players.model import PlayerModel, shipped_model
from analytics.players.outlook import Opponents, Outlook
from analytics.players.scaling import REFERENCE_SCORING, scoring_ratios
from benchmarks.players import data as player_data
from benchmarks.players.fits import model_without
from testbed import nfl_data

OFFENCE = ("QB", "RB", "WR", "TE")
# Whose weekly projections the model reads. The bot runs on the first.
PROJECTORS = ("Sleeper", "ESPN")
# Twelve-team PPR dynasty leagues, by the column of the market's values that suits each.
FORMATS = {
    "value_1qb": ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "FLEX"),
    "value_2qb": ("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "FLEX", "SUPER_FLEX"),
}

_SLEEPER_POINTS = "leagues/sleeper/common/reduced/weekly-projected-points"
# The scoring in which they were recorded, as far as it differs for these positions.
_SLEEPER_SCORING = {**REFERENCE_SCORING, "pass_int": -1}


@dataclass(frozen=True, eq=False)
class Moment:
    """What was known before one week's games."""

    season: int
    week: int
    model: PlayerModel
    players: dict[str, Player]
    outlooks: dict[str, Outlook]
    # From this week to the last that leagues play.
    nfl_weeks: list[Opponents]


def rules_of(column: str, season: int) -> Rules:
    playoffs = Playoffs(6, weeks_in(season) - 3, (1, 1, 1))
    return Rules(12, FORMATS[column], 14, REFERENCE_SCORING, playoffs, "dynasty")


@cache
def projected_weeks(data: Path, projector: str, season: int) -> pd.DataFrame:
    """Read `player_id`, `week`, `position` and `projection`, in reference points. May be empty."""
    columns = ["player_id", "week", "position", "projection"]
    path = data / _SLEEPER_POINTS / f"{season}.json"
    if projector == "ESPN" and season in player_data.projected_seasons(data):
        frame = nfl_data.weekly_projections(data, season)[columns]
    elif projector == "Sleeper" and path.exists():
        weeks = json.loads(path.read_bytes())
        rows = [(id_, int(week), x) for week, each in weeks.items() for id_, x in each.items()]
        ids = nfl_data.ids(data)[["sleeper_id", "player_id", "position"]]
        frame = pd.DataFrame(rows, columns=["sleeper_id", "week", "projection"]).merge(ids)
        units = {p: scoring_ratios(shipped_model().of(p), _SLEEPER_SCORING)[0] for p in OFFENCE}
        frame = frame.assign(projection=frame["projection"] / frame["position"].map(units))[columns]
    else:
        return pd.DataFrame(columns=columns)
    return frame[frame["position"].isin(OFFENCE) & (frame["projection"] > 0)]


def projected_seasons(data: Path, projector: str) -> list[int]:
    played = nfl_data.seasons(data, "weekly_stats")
    return [season for season in played if len(projected_weeks(data, projector, season))]


@cache
def market_file(data: Path, name: str) -> pd.DataFrame:
    """Read one of the files of `nfl/market`, or return an empty frame if it is missing."""
    paths = sorted((data / "nfl" / "market").glob(f"{name}*.csv.gz"))
    frames = [pd.read_csv(path, dtype={"player_id": str, "sleeper_id": str}) for path in paths]
    if not frames:
        columns = ["player_id", "season", "week", "as_of_week", "day", "proj_ppr", *FORMATS]
        return pd.DataFrame(columns=columns)
    return pd.concat(frames, ignore_index=True)


def rank_list(rows: pd.DataFrame, column: str, id_column: str = "player_id") -> RankList | None:
    """Rank one week's rows by the experts' `ecr`, or by a column of the market's values."""
    rows = rows.dropna(subset=[id_column, column]).drop_duplicates(id_column) if len(rows) else rows
    if rows.empty:
        return None
    ranks = rows[column].rank(method="first", ascending=column == "ecr")
    return RankList(
        "FantasyPros" if column == "ecr" else "DynastyProcess",
        date.fromisoformat(rows["scrape_date"].max()),
        dict(zip(rows[id_column], ranks, strict=True)),
    )


def lines_by_week(frame: pd.DataFrame, column: str) -> dict[int, StatLines]:
    return {
        week: StatLines.of(
            {id_: {GIVEN_POINTS: x} for id_, x in zip(rows["player_id"], rows[column], strict=True)}
        )
        for week, rows in frame.groupby("week")
    }


@cache
def scored(data: Path, season: int) -> dict[int, StatLines]:
    """Read each week's real points. As on Sleeper, a defence's id is its team's code."""
    if season not in nfl_data.seasons(data, "weekly_stats"):
        return {}
    frame = nfl_data.weekly_stats(data, season)
    ids = frame["player_id"].where(frame["position"] != "DEF", frame["team"])
    return lines_by_week(frame.assign(player_id=ids), "points")


@cache
def real_values(data: Path, column: str, season: int, week: int = 1) -> dict[str, float]:
    """Work out what each player was really worth from a week on, by the measure of picks."""
    stats = nfl_data.weekly_stats(data, season)
    positions = {i: (p,) for i, p in zip(stats["player_id"], stats["position"], strict=True)}
    weeks = {(season, w): lines for w, lines in scored(data, season).items()}
    worth = season_worth("value", rules_of(column, season), season, weeks, positions, week)
    return dict(worth.players) if worth else {}


@cache
def _people(data: Path) -> dict[str, tuple[str, str, int | None, int | None]]:
    frame = nfl_data.ids(data)
    born = pd.to_datetime(frame["birthdate"]).dt.year
    return {
        id_: (name, position, *(None if pd.isna(year) else int(year) for year in years))
        for id_, name, position, *years in zip(
            *(frame[column] for column in ("player_id", "name", "position", "rookie_season")),
            born,
            strict=True,
        )
    }


@cache
def _projections(data: Path, projector: str, season: int) -> dict[int, StatLines]:
    found = lines_by_week(projected_weeks(data, projector, season), "projection")
    if season in nfl_data.seasons(data, "preseason"):
        opening = nfl_data.preseason(data, season).dropna(subset="player_id").query("proj_ppr > 0")
        found |= lines_by_week(opening.assign(week=WHOLE_SEASON), "proj_ppr")
    return found


@cache
def _teams(data: Path, season: int) -> pd.DataFrame:
    """Who was seen with which team, and from which week on that was known."""
    stats = nfl_data.weekly_stats(data, season)
    frames = [stats.assign(week=stats["week"] + 1)]
    if season in nfl_data.seasons(data, "preseason"):
        frames.append(nfl_data.preseason(data, season).assign(week=0))
    if season in player_data.projected_seasons(data):
        frames.append(nfl_data.weekly_projections(data, season))
    seen = pd.concat(frame[["player_id", "week", "team"]] for frame in frames)
    return seen.dropna().sort_values("week", kind="stable")


def model_for(data: Path, season: int) -> PlayerModel:
    """Get a model of players that has not seen the season, if it is one that can be scored."""
    scorable = any(season in projected_seasons(data, each) for each in PROJECTORS)
    return model_without(data, season) if scorable else shipped_model()


@cache
def moment(data: Path, projector: str, season: int, week: int) -> Moment:
    """Estimate every player's outlook before a week, from what was known then."""
    model = model_for(data, season)
    seen = _teams(data, season).query("week <= @week")
    teams = dict(zip(seen["player_id"], seen["team"], strict=True))
    report = nfl_data.injuries(data).query("season == @season and week == @week")
    report = report.dropna(subset="report_status")
    tags = dict(zip(report["player_id"], report["report_status"], strict=True))
    projections = {w: x for w, x in _projections(data, projector, season).items() if w <= week}
    market = market_file(data, "dynasty_values").query("season == @season and week <= @week")
    known = {*teams, *market["player_id"]}.union(*(x.players for x in projections.values()))
    players = {
        id_: Player(id_, name, (position,), teams.get(id_), tags.get(id_), rookie, born)
        for id_, (name, position, rookie, born) in _people(data).items()
        if id_ in known and position in OFFENCE
    }
    outlooks = estimate_outlooks(
        model,
        players.values(),
        REFERENCE_SCORING,
        week,
        projections,
        scored(data, season),
        last_season=scored(data, season - 1).values(),
        games=weeks_in(season) - 1,
    )
    schedule = _schedule(data, season)
    weeks = [schedule[w] for w in range(week, weeks_in(season))]
    return Moment(season, week, model, players, outlooks, weeks)


_schedule = cache(nfl_data.schedule)
