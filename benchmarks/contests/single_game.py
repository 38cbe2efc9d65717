"""The field of a single-game tournament, fitted to the one that was recorded.

Its salaries and projections were not kept. So fields are drawn for other games, whose salary files
were, until they have its shape: how ownership falls off from the most picked player, how often a
captain comes with his team's passing game, and how many entries are copies.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from analytics.dfs.arena import Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import Crowd, SingleGame, shipped_crowd
from analytics.dfs.field import FieldSampler, OpponentField, link_table
from analytics.dfs.market import Market
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.slate import Slate, SlatePlayer
from analytics.dfs.standings import place
from analytics.players.calibration import Floats
from analytics.players.model import shipped_model
from analytics.seeds import generator_for
from benchmarks.contests.chances import ENTRIES
from benchmarks.contests.data import espn_projections
from benchmarks.figures import Figure
from storage.sources.files.salaries import read_salaries
from storage.sources.files.standings import read_standings
from testbed import nfl_data

STANDINGS = "dfs/slates/2021-wk17-dk-showdown/standings-main.csv.gz"
_SALARIES = {
    "dk-showdown-template-2022-wk15.csv": (2022, 15),
    "dk-showdown-2023-wk01.csv": (2023, 1),
}
_RANKS = 20
_FIELDS = 4
_TRIED = {
    "casual": (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7),
    "doubt": (0.8, 1.0, 1.3, 1.6, 2.0, 2.5, 3.0),
    "link": (0.0, 0.2, 0.4, 0.6, 0.8, 1.0),
    "copying": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5),
}
_FITTED_TO = {
    "casual": ("owned", "captains"),
    "doubt": ("owned", "captains"),
    "link": ("stacked",),
    "copying": ("distinct",),
}


@dataclass(frozen=True, eq=False)
class Shape:
    # Shares of the entries, from the most picked player down: in any slot, and as captain.
    owned: Floats
    captains: Floats
    # Entries whose captain has his team's quarterback, receiver or tight end; and distinct ones.
    stacked: float
    distinct: float
    # Defences and kickers in the average lineup.
    specialists: float


def shape_of(market: Market, field: OpponentField) -> Shape:
    by_pick, players = field.owned(len(market.person)), len(market.points)
    owned = market.by_player(by_pick)
    teams, [linked] = link_table(market)
    return Shape(
        np.sort(owned)[::-1][:_RANKS],
        np.sort(by_pick[players:])[::-1][:_RANKS],
        field.mean_of(linked[teams[field.lineups[:, :1]], field.lineups].any(axis=1)),
        len(np.unique(np.sort(field.lineups), axis=0)) / field.size,
        owned[np.isin(market.positions, ("K", "DEF"))].sum(),
    )


@cache
def recorded_field(data: Path) -> tuple[Market, OpponentField]:
    path = data / STANDINGS
    stats = nfl_data.weekly_stats(data, 2021).query("team in ('CLE', 'PIT')")
    people = stats.dropna(subset="name").drop_duplicates("player_id", keep="last")
    players = [SlatePlayer("", p.name, p.position, p.team, 0) for p in people.itertuples()]
    slate = Slate("dk-showdown", tuple(players))
    market = Market(slate, np.zeros(len(players)))
    lineups = place(read_standings(path.name, path.read_bytes()), slate).lineups
    return market, OpponentField(market.picks(lineups), np.ones(len(lineups), np.int64))


@cache
def markets(data: Path) -> list[Market]:
    found = []
    for name, week in _SALARIES.items():
        slate = read_salaries(name, (data / "dfs/salaries" / name).read_bytes()).slate
        points = espn_projections(data, slate, week)
        if not points.any():
            points = np.array([max(player.average or 0.0, 0) for player in slate.players])
        found.append(Market(slate, points, independent=points))
    return found


def drawn_shape(data: Path, crowd: Crowd) -> Shape:
    """Average the shapes of fields as large as the recorded one."""
    shapes, size = [], recorded_field(data)[1].size
    for market in markets(data):
        sampler = FieldSampler(forecast_ownership(market, crowd, "tournament"), generator_for())
        shapes += [vars(shape_of(market, sampler.draw(size))) for _ in range(_FIELDS)]
    return Shape(**{key: np.mean([shape[key] for shape in shapes], axis=0) for key in shapes[0]})


def fit_single_game(data: Path, crowd: Crowd) -> SingleGame:
    """Find, one at a time, the habits whose fields come nearest to the recorded one."""
    real, fitted = shape_of(*recorded_field(data)), SingleGame(1.3, 0.1, 0.5, 0.0)

    def miss(habit: str, value: float) -> float:
        tried = replace(crowd, single_game=replace(fitted, **{habit: value}))
        shape = drawn_shape(data, tried)
        gaps = [getattr(shape, part) - getattr(real, part) for part in _FITTED_TO[habit]]
        return float(sum(np.sum(gap**2) for gap in gaps))

    for habit, values in _TRIED.items():
        fitted = replace(fitted, **{habit: min(values, key=partial(miss, habit))})
    return fitted


def single_games(data: Path) -> Iterator[Figure]:
    """Compare the shipped field with the recorded one, and show what is played against it."""
    if not (data / STANDINGS).exists():
        return
    real, ours = shape_of(*recorded_field(data)), drawn_shape(data, shipped_crowd())
    for title, part in (("ownership", "owned"), ("captains' ownership", "captains")):
        error = 100 * np.abs(getattr(ours, part) - getattr(real, part)).mean()
        yield Figure(f"single game, as fitted: error in {title}, rank for rank", error)
    for title, part in (
        ("share with a stacked captain", "stacked"),
        ("share of distinct lineups", "distinct"),
        ("defences and kickers a lineup", "specialists"),
    ):
        yield Figure(f"single game, {title} (real: {getattr(real, part):.2f})", getattr(ours, part))
    for name, market in zip(_SALARIES, markets(data), strict=True):
        contest, rng = PRESETS["tournament"].contest(), generator_for(name)
        arena = Arena(market, contest, ENTRIES, shipped_crowd(), shipped_model())
        lineups = arena.choose("tournament", rng)
        uses = np.bincount(np.ravel(lineups), minlength=len(market.points)) / ENTRIES
        yield Figure(f"{name}: our lead over the field in points", arena.lead(lineups, rng))
        yield Figure(
            f"{name}: share with the likeliest defence", max(uses[market.positions == "DEF"])
        )
