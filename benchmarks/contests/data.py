"""Recorded slates and contests, with only what was known before each one locked as its market."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.dfs.contest import PRESETS, Contest, ContestKind
from analytics.dfs.field import OpponentField
from analytics.dfs.market import Market
from analytics.dfs.slate import Slate, SlatePlayer
from analytics.dfs.standings import Placed, place
from analytics.league.names import NameIndex, position_code
from analytics.league.nfl import team_code
from analytics.players.calibration import Floats
from storage.sources.files.prizes import read_prizes
from storage.sources.files.standings import read_standings
from testbed import nfl_data

Week = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Recorded:
    """One contest's ownership, and its field where that was recorded."""

    name: str
    week: Week
    kind: ContestKind
    market: Market
    # Both by player. Nobody's score is unknown: the NFL's own stats stand in for the site's.
    owned: Floats
    scored: Floats
    # Weeks without a vendor's projections use ESPN's, and are only learnt from.
    has_projections: bool = True
    standings: Path | None = None
    prizes: Path | None = None
    fee: float | None = None
    # ESPN's projections, which stand in for the store's, and the salary file's season averages.
    independent: Floats | None = None
    averages: Floats | None = None

    @property
    def is_full_slate(self) -> bool:
        return len(self.market.slate.games) >= 8

    @property
    def whole(self) -> Floats:
        """Ownership that adds up to nine players exactly."""
        return self.owned * 9 / self.owned.sum()

    @cached_property
    def plain(self) -> Market:
        """Without projected ownership."""
        return replace(self.market, vendor={}) if self.market.vendor else self.market

    @cached_property
    def placed(self) -> Placed:
        read = read_standings(self.standings.name, self.standings.read_bytes())
        return place(read, self.market.slate)

    @cached_property
    def field(self) -> OpponentField:
        lineups = self.placed.lineups
        _, first, counts = np.unique(
            np.sort(lineups), axis=0, return_index=True, return_counts=True
        )
        return OpponentField(self.market.picks(lineups[first]), counts)

    @cached_property
    def contest(self) -> Contest:
        """Where no prizes were recorded, the preset's are assumed."""
        size = len(self.placed.standings.points)
        if self.prizes is None:
            return PRESETS[self.kind].contest(size)
        return Contest(size, self.fee, read_prizes(self.prizes.name, self.prizes.read_bytes()))


@cache
def recorded_contests(data: Path) -> list[Recorded]:
    return [*_with_fields(data), *_ownership_only(data)]


def _with_fields(data: Path) -> Iterator[Recorded]:
    index = data / "dfs/slates/contests.csv"
    for name, contests in pd.read_csv(index).groupby("slate") if index.exists() else ():
        folder = data / "dfs/slates" / name
        if not (folder / "players.csv").exists():
            continue
        week = tuple(map(int, re.match(r"(\d+)-wk(\d+)", name).groups()))
        players = pd.read_csv(folder / "players.csv")
        market, scored = _market(data, week, players)
        for row in contests.itertuples():
            # The sources do not name the kind of the later contests, which look like double-ups.
            is_cash = row.type == "double-up" or (row.type == "unknown" and row.max_ownership > 55)
            prizes = folder / f"payouts-{row.contest}.csv"
            yield Recorded(
                f"{name} {row.contest}",
                week,
                "double-up" if is_cash else "tournament",
                market,
                players[f"own_{row.contest}"].fillna(0).to_numpy() / 100,
                scored,
                standings=folder / f"standings-{row.contest}.csv.gz",
                prizes=prizes if prizes.exists() else None,
                fee=row.fee,
            )


def _ownership_only(data: Path) -> Iterator[Recorded]:
    for path in sorted(data.glob("dfs/history/dk-*-ownership.csv.gz")):
        frame = pd.read_csv(path)
        if "slate" in frame:
            # It repeats the contests whose fields were recorded.
            continue
        if "on_slate" in frame:
            frame = frame[frame["on_slate"] == 1]
            home, other = frame["home"] == 1, frame["opp"]
            frame = frame.assign(
                game=(other + "@" + frame["team"]).where(home, frame["team"] + "@" + other)
            )
        for (season, number), players in frame.groupby(["season", "week"]):
            week, has_projections = (int(season), int(number)), bool(players["proj"].notna().any())
            market, scored = _market(data, week, players)
            if market.points.any():
                owned = players["own"].fillna(0).to_numpy() / 100
                name = f"{season}-wk{number:02}"
                espn = espn_projections(data, market.slate, week)
                averages = players["avg_points" if "avg_points" in players else "last3_avg"]
                yield Recorded(
                    name,
                    week,
                    "tournament",
                    market,
                    owned,
                    scored,
                    has_projections,
                    independent=espn if espn.any() else None,
                    averages=averages.fillna(0).clip(lower=0).to_numpy(),
                )


def _market(data: Path, week: Week, frame: pd.DataFrame) -> tuple[Market, Floats]:
    season, number = week
    slate = Slate("dk-classic", tuple(map(_player, frame.itertuples())), week)
    points = frame["proj"].fillna(0).clip(lower=0).to_numpy()
    if not points.any():
        points = espn_projections(data, slate, week)
    games = nfl_data.team_games(data).query("season == @season and week == @number").dropna()
    implied = dict(zip(games["team"], games["implied"], strict=True))
    lines = {game.team: (game.implied, implied[game.opponent]) for game in games.itertuples()}
    vendor = frame.get("proj_own", pd.Series(dtype=float)).reset_index(drop=True).dropna() / 100
    last_week = _points(data, "weekly_stats", slate, (season, number - 1))
    official = _column(slate, _points(data, "weekly_stats", slate, week))
    scored = np.where(frame["actual"].isna(), official, frame["actual"])
    points = np.where([bool(player.opponent) for player in slate.players], points.clip(0), 0)
    return Market(slate, points, lines, last_week, vendor.to_dict()), scored


def espn_projections(data: Path, slate: Slate, week: Week) -> Floats:
    """Give each of the slate's players ESPN's projection of that week, or 0."""
    return _column(slate, _points(data, "weekly_projections", slate, week)).clip(0)


def _player(row: tuple) -> SlatePlayer:
    team = team_code(row.team)
    player = SlatePlayer(str(row.Index), row.name, position_code(row.pos), team, int(row.salary))
    if not (game := re.match(r"(\w+)@(\w+)", str(row.game))):
        return player
    away, home = map(team_code, game.groups())
    return replace(player, opponent=away if team == home else home, at_home=team == home)


def _points(data: Path, folder: str, slate: Slate, week: Week) -> dict[int, float]:
    season, number = week
    if season not in nfl_data.seasons(data, folder):
        return {}
    frame = getattr(nfl_data, folder)(data, season)
    frame = frame[frame["week"] == number].dropna(subset=["name", "team", "position"])
    values = frame["points" if folder == "weekly_stats" else "projection"]
    names, index = NameIndex(slate.players), {p: i for i, p in enumerate(slate.players)}
    rows = zip(frame["name"], frame["team"], frame["position"], values, strict=True)
    found = ((names.matches(*who), value) for *who, value in rows)
    return {index[players[0]]: value for players, value in found if len(players) == 1}


def _column(slate: Slate, values: dict[int, float]) -> Floats:
    return np.array([values.get(index, 0.0) for index in range(len(slate.players))])
