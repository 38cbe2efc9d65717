"""Whom to keep: each player weighed against the pick or the dollars that he costs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from analytics.draft.auction import auction_of
from analytics.draft.inputs import DraftSources, prepare_draft
from analytics.draft.keepers import DraftWorth, best_bargains, best_keepers, best_within_limits
from analytics.draft.merging import place_keepers
from analytics.draft.prospects import value_from
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.keepers import Hand, KeeperRules, hand_of, rosters_of, seat
from analytics.league.legal import Situation
from analytics.picks.curve import Curve
from analytics.value.values import Values


@dataclass(frozen=True)
class KeeperValue:
    """What keeping one player costs and gains."""

    # His round or price.
    cost: int
    # In points a season, or in dollars.
    surplus: float
    # The number of the pick that pays for him. None in an auction.
    pick: int | None = None


def total_surplus(keepers: Mapping[str, KeeperValue]) -> float:
    """Add up what a set of keepers gains."""
    return sum(value.surplus for value in keepers.values())


@dataclass(frozen=True)
class KeeperValuer(ABC):
    """Weighs keepers for one draft. Its methods take a team's id and what its players cost."""

    situation: Situation
    rules: KeeperRules
    draft: Draft

    @abstractmethod
    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Value every player who could be the team's only keeper."""

    def best(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Find the team's best set of keepers that the league allows."""

        def surpluses(among: Mapping[str, int]) -> dict[str, float]:
            return {p: value.surplus for p, value in self._unlimited(team, among).items()}

        return self._unlimited(team, best_within_limits(self.situation, costs, surpluses))

    def second_best(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Find the team's best set that lacks one of its best keepers."""
        others = ({p: costs[p] for p in costs if p != out} for out in self.best(team, costs))
        return max((self.best(team, each) for each in others), key=total_surplus, default={})

    @abstractmethod
    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Find the best set, were there no limits on positions."""


@dataclass(frozen=True)
class PickValuer(KeeperValuer):
    """Weighs keepers against the picks that they use up."""

    worth: DraftWorth
    _hands: dict[int, Hand] = field(default_factory=dict, init=False)

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Value every player for whom the team has a pick."""
        hand = self._hand(team)
        alone = (seat(self.rules, {player: cost}, hand) for player, cost in costs.items())
        return self._values({p: number for seated in alone for p, number in seated.items()})

    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        return self._values(best_keepers(self.rules, costs, self._hand(team), self.worth))

    def _hand(self, team: int) -> Hand:
        if team not in self._hands:
            self._hands[team] = hand_of(self.situation.season, self.draft, team)
        return self._hands[team]

    def _values(self, numbers: Mapping[str, int]) -> dict[str, KeeperValue]:
        return {
            p: KeeperValue(self.draft.round_of(number), self.worth.surplus(p, number), number)
            for p, number in numbers.items()
        }


@dataclass(frozen=True)
class PriceValuer(KeeperValuer):
    """Weighs keepers against what they would sell for in an auction."""

    going: Mapping[str, float]

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Value every player by the dollars that he saves."""
        return {p: KeeperValue(price, self.going.get(p, 1) - price) for p, price in costs.items()}

    def _unlimited(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        spare = self.draft.spare_money
        return self.each(team, best_bargains(self.rules.most, costs, spare, self.going))


def draft_worth(values: Values, curve: Curve, draft: Draft) -> DraftWorth:
    """Set each player's value in a draft's season against the curve's price of each pick.

    The curve knows past years only, so no pick counts for more than this year's player of its rank.
    """
    players = {player: value_from(values, player, draft.season)[0] for player in values.ranked()}
    numbers, board = range(1, draft.size + 1), curve.history.board
    best_first = sorted(players.values(), reverse=True)
    ranks = board.depth(np.array(numbers, float)) * board.starters
    there = np.interp(ranks, range(1, len(best_first) + 1), best_first)
    return DraftWorth(players, tuple(np.minimum(curve.means(numbers), there).tolist()))


def auction_valuer(
    sources: DraftSources,
    rules: KeeperRules,
    costs: Mapping[str, int],
    season: Season,
    draft: Draft,
    mine: int | None,
    *,
    final: bool,
) -> PriceValuer:
    """Price an auction for the team `mine`, which is choosing keepers.

    Until keepers are `final`, a rival with none is taken to keep its best, which thins the pool.
    """
    players = sources.values.state.players
    situation = Situation.before(draft, season, players)

    def valuer_with(keeping: Season) -> PriceValuer:
        placed = place_keepers(keeping, draft, rules, costs, players)
        inputs = prepare_draft(sources, keeping, placed)
        going = auction_of(inputs.prospects, inputs.board, placed).prices.tolist()
        prices = dict(zip(inputs.prospects.index, going, strict=True))
        return PriceValuer(situation, rules, draft, prices)

    valuer, rosters = valuer_with(season), rosters_of(sources.league)
    decided = {pick.team for pick in draft.picks if pick.keeper} | {mine}
    likely = {team.id: team.keepers for team in season.teams}
    for team in season.teams:
        if not (final or team.keepers or team.id in decided):
            theirs = {player: costs[player] for player in rosters[team.id] if player in costs}
            likely[team.id] = tuple(valuer.best(team.id, theirs))
    expected = season.with_keepers(likely)
    return valuer if expected.teams == season.teams else valuer_with(expected)
