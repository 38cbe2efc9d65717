"""What a waiver dollar has bought in this league."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from analytics.league.history import Season
from analytics.league.nfl import Player

ENOUGH_BIDS = 15


@dataclass(frozen=True)
class FaabRate:
    """What FAAB has bought in a league, and how many winning bids say so."""

    # Points that a whole budget buys, for each week that is left.
    weekly: float
    bids: int


def starts_in(season: Season) -> dict[tuple[int, str], dict[int, float]]:
    """Map each team and player to his points in each finished week that it started him."""
    starts: dict[tuple[int, str], dict[int, float]] = defaultdict(dict)
    for entry in season.team_weeks:
        played = entry.week <= season.last_scored_week and entry.week in season.rules.weeks
        if played and entry.player_points:
            for player in filter(None, entry.starters):
                starts[entry.team, player][entry.week] = entry.player_points.get(player, 0.0)
    return starts


def faab_rate(seasons: Sequence[Season], players: Mapping[str, Player]) -> FaabRate | None:
    """Estimate the points that FAAB buys, or return None with too few winning bids.

    They are what players who were paid for went on to score as starters, beyond what pickups that
    cost nothing scored at their position.
    """
    free: dict[str, list[float]] = defaultdict(list)
    paid: list[tuple[str, list[float], float]] = []
    for season in seasons:
        starts = starts_in(season)
        last = max((week for weeks in starts.values() for week in weeks), default=0)
        for move in sorted(season.transactions, key=lambda move: move.time, reverse=True):
            for player, team in move.adds.items():
                # Each start is credited once: to the last move that brought him before it.
                weeks = starts.get((team, player), {})
                points = [weeks.pop(week) for week in list(weeks) if week >= move.week]
                if move.kind not in ("waiver", "free_agent") or player not in players:
                    continue
                position, budget = players[player].position, season.rules.faab_budget
                if not move.bid or move.bid <= season.rules.faab_minimum:
                    free[position] += points
                elif budget and move.week < last:
                    paid.append((position, points, move.bid / budget * (last - move.week)))
    usual = {position: float(np.mean(points)) for position, points in free.items() if points}
    bought = np.array(
        [(sum(points) - len(points) * usual[p], cost) for p, points, cost in paid if p in usual]
    )
    if len(bought) < ENOUGH_BIDS:
        return None
    gains, costs = bought.T
    rate = gains.sum() / costs.sum()
    error = max(math.sqrt(((gains - rate * costs) ** 2).sum()) / costs.sum(), 1e-9)
    # Money can be left unspent, so it is never worth less than nothing: this is the mean of the
    # estimate's positive part.
    z, normal = max(rate / error, -5), NormalDist()
    return FaabRate(float(error * (z + normal.pdf(z) / normal.cdf(z))), len(bought))
