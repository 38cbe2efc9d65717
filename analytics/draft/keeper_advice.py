"""Whom to keep: each player weighed against the pick or the dollars that he costs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from analytics.draft.auction import auction_of
from analytics.draft.inputs import DraftSources, prepare_draft
from analytics.draft.keepers import DraftWorth, best_bargains, best_keepers
from analytics.draft.merging import place_keepers
from analytics.draft.prospects import value_from
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.keeper_sets import backup_shares, count_for_best_set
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
    # What being a backup to the other keepers has taken off his surplus.
    benched: float = 0.0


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

    def best(
        self, team: int, costs: Mapping[str, int], without_one_of: Collection[str] = ()
    ) -> dict[str, KeeperValue]:
        """Find the team's best set of keepers that the league allows, or its best without someone.

        A keeper whom the others shut out of the lineup counts only as a backup.
        """

        def surpluses(counted: Mapping[str, float]) -> dict[str, float]:
            return {p: value.surplus for p, value in self._choose(team, costs, counted).items()}

        worths = {player: self._worth(player) for player in costs}
        counted = count_for_best_set(self.situation, worths, surpluses, without_one_of)
        return {
            player: replace(value, benched=worths[player] - counted[player])
            for player, value in self._choose(team, costs, counted).items()
        }

    def crowds(self, keepers: Collection[str], player: str) -> bool:
        """Say whether keeping a player as well would bench one more of his position."""
        ranked = sorted({*keepers, player}, key=lambda p: (-self._worth(p), p))
        before, after = (
            self.situation.positions(backup_shares(self.situation, each))
            for each in ([p for p in ranked if p != player], ranked)
        )
        return bool((after - before) & self.situation.positions([player]))

    @abstractmethod
    def points(self, surplus: float) -> float:
        """Convert a keeper's surplus to points a season."""

    @abstractmethod
    def _worth(self, player: str) -> float:
        """Look up what a player is worth before his cost, in the unit of a surplus."""

    @abstractmethod
    def _choose(
        self, team: int, costs: Mapping[str, int], counted: Mapping[str, float]
    ) -> dict[str, KeeperValue]:
        """Find the best set of the `counted` players at those worths, whatever their positions."""


@dataclass(frozen=True)
class PickValuer(KeeperValuer):
    """Weighs keepers against the picks that they use up."""

    worth: DraftWorth
    _hands: dict[int, Hand] = field(default_factory=dict, init=False)

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Value every player for whom the team has a pick."""
        hand = self._hand(team)
        alone = (seat(self.rules, {player: cost}, hand) for player, cost in costs.items())
        numbers = {p: number for seated in alone for p, number in seated.items()}
        return self._values(numbers, self.worth)

    def points(self, surplus: float) -> float:
        """Return a surplus as it is, since picks are priced in points."""
        return surplus

    def _worth(self, player: str) -> float:
        return self.worth.players.get(player, 0.0)

    def _choose(
        self, team: int, costs: Mapping[str, int], counted: Mapping[str, float]
    ) -> dict[str, KeeperValue]:
        among, worth = {p: costs[p] for p in counted}, replace(self.worth, players=counted)
        return self._values(best_keepers(self.rules, among, self._hand(team), worth), worth)

    def _hand(self, team: int) -> Hand:
        if team not in self._hands:
            self._hands[team] = hand_of(self.situation.season, self.draft, team)
        return self._hands[team]

    def _values(self, numbers: Mapping[str, int], worth: DraftWorth) -> dict[str, KeeperValue]:
        return {
            p: KeeperValue(self.draft.round_of(number), worth.surplus(p, number), number)
            for p, number in numbers.items()
        }


@dataclass(frozen=True)
class PriceValuer(KeeperValuer):
    """Weighs keepers against what they would sell for in an auction."""

    going: Mapping[str, float]
    dollars_a_point: float

    def each(self, team: int, costs: Mapping[str, int]) -> dict[str, KeeperValue]:
        """Value every player by the dollars that he saves."""
        return {p: KeeperValue(price, self._worth(p) - price) for p, price in costs.items()}

    def points(self, surplus: float) -> float:
        """Convert dollars saved to the points that they would buy in this auction."""
        return surplus / self.dollars_a_point if self.dollars_a_point else 0.0

    def _worth(self, player: str) -> float:
        return self.going.get(player, 1)

    def _choose(
        self, team: int, costs: Mapping[str, int], counted: Mapping[str, float]
    ) -> dict[str, KeeperValue]:
        among = {player: costs[player] for player in counted}
        kept = best_bargains(self.rules.most, among, self.draft.spare_money, counted)
        return {p: KeeperValue(price, counted[p] - price) for p, price in kept.items()}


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
        auction = auction_of(inputs.prospects, inputs.board, placed)
        prices = dict(zip(inputs.prospects.index, auction.prices.tolist(), strict=True))
        return PriceValuer(situation, rules, draft, prices, auction.dollars_a_point)

    valuer, rosters = valuer_with(season), rosters_of(sources.league)
    decided = {pick.team for pick in draft.picks if pick.keeper} | {mine}
    likely = {team.id: team.keepers for team in season.teams}
    for team in season.teams:
        if not (final or team.keepers or team.id in decided):
            theirs = {player: costs[player] for player in rosters[team.id] if player in costs}
            likely[team.id] = tuple(valuer.best(team.id, theirs))
    expected = season.with_keepers(likely)
    return valuer if expected.teams == season.teams else valuer_with(expected)
