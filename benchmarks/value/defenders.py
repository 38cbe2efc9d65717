"""Defensive players' careers, from Sleeper's weekly stats and DynastyProcess's list of players.

No defender's projection is recorded, so levels rest on recent scoring. The list starts with the
draft of 2016, so the first seasons lack their veterans.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.league.nfl import Player
from analytics.league.scoring import StatLines
from analytics.picks.worth import season_worth
from analytics.players.levels import estimate_outlooks
from analytics.players.model import shipped_model
from analytics.value.later import LATER_SEASONS, Ladder, PositionPool
from analytics.value.replacement import replacement_levels
from benchmarks.players.data import DEFENDERS, sleeper_seasons
from benchmarks.value.data import rules_of
from benchmarks.value.later import Cohort

_STATS = "leagues/sleeper/common/v1/stats/nfl/regular"
_LISTED = "nfl/raw/dynastyprocess/db_playerids.2016on.csv.gz"
_POSITIONS = {"DE": "DL", "DT": "DL", "LB": "LB", "CB": "DB", "S": "DB"}
_WEEKS = (1, 9)


def defender_cohorts(data: Path) -> list[Cohort]:
    """Gather each position's players in a league that starts two of each."""
    if not (data / _LISTED).exists():
        return []
    seasons, players = sleeper_seasons(data), _players(data)
    rules = replace(rules_of("value_1qb", seasons[-1]), slots=DEFENDERS * 2, bench=6)
    positions, real = {id_: player.positions for id_, player in players.items()}, {}
    for year in seasons[2:]:
        weeks = {(year, week): lines for week, lines in _stats(data, year).items()}
        worth = season_worth("value", rules, year, weeks, positions)
        real |= {year: worth.players} if worth else {}
    found = []
    for season in seasons[1:-1]:
        stats, before = _stats(data, season), _stats(data, season - 1).values()
        for week in _WEEKS:
            outlooks = estimate_outlooks(
                shipped_model(),
                players.values(),
                rules.scoring,
                week,
                {},
                stats,
                last_season=before,
            )
            for position, bars in replacement_levels(rules, outlooks.values()).items():
                own = [
                    p for p in players.values() if p.position == position and outlooks[p.id].level
                ]
                field = PositionPool.of(own, outlooks, {}, season, bars.free_agent)
                years = range(season + 1, season + 1 + LATER_SEASONS)
                became = [
                    [real[y].get(p.id, 0) if y in real else np.nan for p in own] for y in years
                ]
                ladder = Ladder.of(rules, bars, week)
                found.append(
                    Cohort(season, week, "", position, field, field, ladder, np.array(became))
                )
    return found


@cache
def _players(data: Path) -> dict[str, Player]:
    rows = pd.read_csv(data / _LISTED, dtype={"sleeper_id": str})
    rows = rows.assign(
        position=rows["position"].map(_POSITIONS), born=pd.to_datetime(rows["birthdate"]).dt.year
    )
    return {
        row.sleeper_id: Player(
            row.sleeper_id, "", (row.position,), "NFL", None, int(row.draft_year), int(row.born)
        )
        for row in rows.dropna(subset=["sleeper_id", "position", "born", "draft_year"]).itertuples()
    }


@cache
def _stats(data: Path, season: int) -> dict[int, StatLines]:
    weeks = {}
    for path in (data / _STATS / str(season)).glob("*.json*"):
        lines = pd.read_json(path, typ="series", convert_axes=False)
        own = {id_: line for id_, line in lines.items() if id_ in _players(data)}
        weeks[int(path.name.split(".")[0])] = StatLines.of(own)
    return dict(sorted(weeks.items()))
