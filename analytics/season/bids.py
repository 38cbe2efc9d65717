"""What to bid for a free agent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.league.history import Season, Team
from analytics.league.nfl import Player

_ENOUGH_BIDS = 15
# By the points a week that a player is worth: which of the league's past paid bids to make, or
# where there are too few, what share of the budget. Below the first he is worth only the minimum.
_WEEKLY_GAINS = (0.5, 3.0, 8.0)
_QUANTILES = (0.1, 0.8, 1.0)
_BUDGET_SHARES = (0.01, 0.15, 0.5)


@dataclass(frozen=True)
class Bid:
    """A suggested FAAB bid, and how it compares with the league's past winning bids."""

    amount: int
    # What he is worth bidding, which is more than `amount` where the team cannot afford it.
    worth: int
    # The share of the past paid bids, of which there are `sample`, that were lower.
    beats: float
    sample: int
    # None where that position has too few bids to stand alone.
    position: str | None


def faab_left(season: Season, team: Team) -> int | None:
    """Return what a team has left of its FAAB budget, or None in a league without one."""
    budget = season.rules.faab_budget
    return None if budget is None else max(budget - team.faab_spent, 0)


def past_bids(seasons: Sequence[Season], players: Mapping[str, Player]) -> list[tuple[str, float]]:
    """List the league's winning bids as (position, amount), scaled to the last season's budget.

    Bids of $0 beat nobody, and do not count.
    """
    today = seasons[-1].rules.faab_budget or 0
    return [
        (players[added].position if added in players else "", move.bid * today / budget)
        for season in seasons
        if (budget := season.rules.faab_budget)
        for move in season.transactions
        if move.kind == "waiver" and move.bid
        for added in move.adds
    ]


def suggest_bid(
    season: Season,
    past: Sequence[tuple[str, float]],
    team: Team,
    position: str,
    weekly_gain: float,
) -> Bid | None:
    """Pick one of the league's `past_bids`, higher for more gain, within the team's means.

    None without FAAB, or with less left than the minimum bid.
    """
    rules, left = season.rules, faab_left(season, team)
    if left is None or rules.faab_budget is None or left < rules.faab_minimum:
        return None
    alike = [amount for kind, amount in past if kind == position]
    enough = len(alike) >= _ENOUGH_BIDS
    amounts = np.array(alike if enough else [amount for _, amount in past]).round()
    if len(amounts) >= _ENOUGH_BIDS:
        share = np.interp(weekly_gain, _WEEKLY_GAINS, _QUANTILES)
        price = int(np.quantile(amounts, share, method="higher"))
    else:
        amounts = amounts[:0]
        price = int(rules.faab_budget * np.interp(weekly_gain, _WEEKLY_GAINS, _BUDGET_SHARES))
    worth = max(price if weekly_gain >= _WEEKLY_GAINS[0] else 0, rules.faab_minimum)
    amount = min(worth, left)
    beats = float(np.sum(amounts < amount)) / max(len(amounts), 1)
    return Bid(amount, worth, beats, len(amounts), position if enough else None)
