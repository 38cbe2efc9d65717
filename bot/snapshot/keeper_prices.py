"""What keepers are weighed against: the draft's picks, or an auction's prices."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from analytics.draft.auction import auction_of
from analytics.draft.keepers import best_bargains, best_keepers, best_within_limits
from analytics.draft.worth import DraftWorth, draft_worth
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.keepers import KeeperRules, hand_of, rosters_of, seat
from analytics.league.legal import Situation
from bot.snapshot.draft import keepers_are_final, place_keepers
from bot.snapshot.draft_inputs import DraftInputs, draft_inputs
from bot.snapshot.view import Snapshot


@dataclass(frozen=True)
class Offer:
    # His round or price.
    cost: int
    # In points a season, or in dollars.
    surplus: float
    # The number of the pick that pays for him. None in an auction.
    pick: int | None = None


@dataclass(frozen=True)
class _Choosing(ABC):
    situation: Situation

    def best(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]:
        """Find the team's best set of keepers that the league allows."""

        def surpluses(among: Mapping[str, int]) -> dict[str, float]:
            return {p: offer.surplus for p, offer in self._unlimited(team, among).items()}

        return self._unlimited(team, best_within_limits(self.situation, costs, surpluses))

    @abstractmethod
    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]: ...


@dataclass(frozen=True)
class _Picks(_Choosing):
    rules: KeeperRules
    season: Season
    draft: Draft
    worth: DraftWorth

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]:
        """Whoever could be the team's only keeper."""
        hand = hand_of(self.season, self.draft, team)
        alone = (seat(self.rules, {player: cost}, hand) for player, cost in costs.items())
        return self._offers({p: number for seated in alone for p, number in seated.items()})

    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]:
        hand = hand_of(self.season, self.draft, team)
        return self._offers(best_keepers(self.rules, costs, hand, self.worth))

    def _offers(self, numbers: Mapping[str, int]) -> dict[str, Offer]:
        return {
            player: Offer(self.draft.round_of(number), self.worth.surplus(player, number), number)
            for player, number in numbers.items()
        }


@dataclass(frozen=True)
class _Prices(_Choosing):
    rules: KeeperRules
    draft: Draft
    # What each player is likely to sell for.
    going: Mapping[str, float]

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]:
        return {p: Offer(price, self.going.get(p, 1) - price) for p, price in costs.items()}

    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, Offer]:
        spare = self.draft.spare_money
        return self.each(team, best_bargains(self.rules.most, costs, spare, self.going))


Market = _Picks | _Prices


def market_for(
    snapshot: Snapshot,
    rules: KeeperRules,
    costs: Mapping[str, int],
    season: Season,
    draft: Draft,
    mine: Team,
) -> Market:
    """Rivals whose keepers are unknown are taken to keep their best, which thins the pool."""
    situation = Situation.before(draft, season, snapshot.nfl.players())

    def market_of(inputs: DraftInputs) -> Market:
        if draft.style == "auction":
            going = auction_of(inputs.prospects, inputs.board, inputs.draft).prices.tolist()
            prices = dict(zip(inputs.prospects.index, going, strict=True))
            return _Prices(situation, rules, draft, prices)
        worth = draft_worth(inputs.prospects, inputs.board, inputs.room, draft.size)
        return _Picks(situation, rules, season, draft, worth)

    known = draft_inputs(snapshot, season, place_keepers(snapshot, season, draft))
    market, rosters = market_of(known), rosters_of(snapshot.league)
    decided = {pick.team for pick in draft.picks if pick.keeper} | {mine.id}

    def expected(team: Team) -> Team:
        if team.keepers or team.id in decided or keepers_are_final(snapshot, draft):
            return team
        theirs = {player: costs[player] for player in rosters[team.id] if player in costs}
        return replace(team, keepers=tuple(market.best(team.id, theirs)))

    likely = replace(season, teams=tuple(map(expected, season.teams)))
    if likely.teams == season.teams:
        return market
    return market_of(draft_inputs(snapshot, likely, place_keepers(snapshot, likely, draft)))
