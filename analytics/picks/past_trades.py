"""How a league's trades of picks for picks turned out, for the side that moved up."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from analytics.league.history import League, Season, Team, Transaction
from analytics.picks.curve import Curve
from analytics.picks.drafts import held_drafts, pick_number
from analytics.picks.managers import Z90, JudgedPick


@dataclass(frozen=True)
class PickTrade:
    """A trade of picks for picks whose players have all played."""

    year: int
    # The team that got the earliest pick, and the other.
    up: Team
    down: Team
    got: tuple[JudgedPick, ...]
    gave: tuple[JudgedPick, ...]
    # What the side with fewer picks makes from the roster spots that it is left with.
    spare: float

    @property
    def gain(self) -> float:
        """The points that the side that moved up really gained."""
        return sum(p.worth for p in self.got) - sum(p.worth for p in self.gave) + self.spare

    @property
    def expected_gain(self) -> float:
        """The points that the curve expected the side that moved up to gain."""
        return sum(p.expected for p in self.got) - sum(p.expected for p in self.gave) + self.spare


@dataclass(frozen=True)
class TradingUp:
    """A league's record of trading up in its drafts."""

    # Oldest first.
    trades: list[PickTrade]
    # Trades with picks that also held players, money or a third team, or a pick with no result.
    left_out: int

    @property
    def gain(self) -> float:
        """The points that moving up gained in the average trade."""
        return float(np.mean([trade.gain for trade in self.trades]))

    @property
    def expected_gain(self) -> float:
        """The points that the curve expected of the average trade."""
        return float(np.mean([trade.expected_gain for trade in self.trades]))

    @property
    def margin(self) -> float:
        """How far luck moves `gain`, 9 times in 10. A pick traded twice has its luck only once."""
        net = Counter(pick for trade in self.trades for pick in trade.got)
        net.subtract(pick for trade in self.trades for pick in trade.gave)
        variance = sum(times**2 * pick.variance for pick, times in net.items())
        return Z90 * math.sqrt(variance) / len(self.trades)


def trading_up(league: League, curve: Curve, picks: list[JudgedPick]) -> TradingUp:
    """Find how each of a league's trades of picks for picks turned out."""
    drafts = {draft.season: draft for draft in held_drafts(league, curve.history.kind)}
    judged = {(pick.season, pick.number): pick for pick in picks}
    spare = float(curve.means([curve.history.board.size + 1])[0])

    def settled(season: Season, move: Transaction) -> PickTrade | None:
        teams = [team for team in season.teams if team.id in move.teams]
        if move.adds or move.faab or len(teams) != 2:
            return None
        sides: dict[int, list[JudgedPick]] = {team.id: [] for team in teams}
        for traded in move.picks:
            number = pick_number(drafts.get(traded.season), traded.round, traded.original_team)
            pick = judged.get((traded.season, number))
            if pick is None or traded.owner not in sides:
                return None
            sides[traded.owner].append(pick)
        if not all(sides.values()):
            return None
        up, down = sorted(teams, key=lambda t: min((p.number, p.season) for p in sides[t.id]))
        got, gave = (tuple(sorted(sides[t.id], key=lambda p: p.number)) for t in (up, down))
        return PickTrade(season.year, up, down, got, gave, spare * (len(gave) - len(got)))

    found = [settled(s, move) for s in league.seasons for move in s.transactions if move.picks]
    return TradingUp([trade for trade in found if trade], found.count(None))
