"""Auction prices, from the money and the roster spots that are left."""

from dataclasses import dataclass

import numpy as np

from analytics.draft.agent import roster_gains
from analytics.draft.board import Board
from analytics.draft.depth import sensible_limits
from analytics.draft.habits import DraftHabits
from analytics.draft.prospects import Prospects
from analytics.draft.room import market_places
from analytics.draft.seats import Flags, Floats, Integers
from analytics.league.draft import USUAL_BUDGET, Draft


@dataclass(frozen=True, eq=False)
class Auction:
    """An auction as it stands: each team's money and spots, and the players left to buy."""

    prospects: Prospects
    board: Board
    # For each team, in the board's order.
    money: Integers
    spots: Integers
    # For each player: whether he can be expected to sell, and his worth over the last who will.
    sells: Flags
    surplus: Floats

    @property
    def dollars_a_point(self) -> float:
        """What a point of surplus sells for, once each spot has had its dollar."""
        spare = np.maximum(self.money - self.spots, 0)[self.spots > 0].sum()
        return float(spare / max(self.surplus.sum(), 1e-9))

    @property
    def values(self) -> Floats:
        """Each player's value: a dollar, and a share of the league's other money by surplus."""
        values: Floats = 1 + self.dollars_a_point * self.surplus
        return values

    @property
    def prices(self) -> Floats:
        """Each player's likely price: the same amounts as `values`, in the order of ADP."""
        places = market_places(self.prospects, self.board, DraftHabits())
        prices = np.empty(len(places))
        prices[np.lexsort((places, ~self.board.available))] = np.sort(self.values)[::-1]
        return prices

    def most(self, row: int) -> int:
        """Return a team's highest bid that leaves a dollar for each other spot."""
        return max(int(self.money[row] - self.spots[row] + 1), 0) if self.spots[row] else 0

    def bids(self, row: int) -> Floats:
        """Work out a team's top bid on each player, from its spare money and his use to it."""
        prospects, roster = self.prospects, self.board.roster(row)
        mine, anyones = (
            roster_gains(prospects, prospects.floors, each)[1] + prospects.later
            for each in (roster, roster[:0])
        )
        useful = self.surplus * mine / np.maximum(anyones, 1e-9)
        empty = prospects.seats.left_open(prospects.kinds[roster].tolist())
        allowed = (prospects.seats.masks[prospects.kinds] & empty) != 0
        allowed |= self.board.rookies or self.spots[row] > empty.bit_count()
        held = np.bincount(prospects.kinds[roster], minlength=len(prospects.seats.positions))
        limits = sensible_limits(prospects, self.board, row, int(self.spots[row]))
        allowed &= self.board.available & (held < limits)[prospects.kinds]
        part = (useful * allowed).sum() * self.spots[row] / max(self.spots.sum(), 1)
        bids = 1 + (self.most(row) - 1) * useful / max(part, 1e-9)
        capped: Floats = np.minimum(bids, self.most(row)) * allowed
        return capped


def auction_of(prospects: Prospects, board: Board, draft: Draft) -> Auction:
    """Work out the state of an auction from the purchases made so far."""
    money = np.full(len(board.teams), draft.budget or USUAL_BUDGET)
    spots = np.full(len(board.teams), draft.rounds)
    for pick in draft.picks:
        if pick.team in board.row:
            money[board.row[pick.team]] -= pick.price or 0
            spots[board.row[pick.team]] -= 1
    if not draft.rookies:
        held = np.array([len(board.roster(row)) for row in range(len(spots))])
        spots = np.minimum(spots, max(prospects.rules.roster_size, draft.rounds) - held)
    spots = np.maximum(spots, 0)
    ranked = prospects.by_worth
    selling = ranked[board.available[ranked]][: spots.sum()]
    sells = np.isin(np.arange(len(ranked)), selling)
    surplus = sells * (prospects.worth - prospects.worth[selling[-1:]].sum())
    return Auction(prospects, board, money, spots, sells, surplus)
