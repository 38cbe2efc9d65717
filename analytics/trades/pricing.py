"""What gives a trade's players, picks and FAAB their values, at one moment in one league."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum

import numpy as np

from analytics.league.keeper_sets import count_for_best_set
from analytics.league.slots import STREAMED
from analytics.picks.assets import PickAsset
from analytics.players.calibration import Floats
from analytics.season.moves import LegalRoster, RosterMoves
from analytics.season.odds import KEPT
from analytics.season.state import SeasonState
from analytics.trades.deal import Package, TradeSide
from analytics.trades.faab import FaabRate
from analytics.trades.fairness import Asset, Fairness, Scale, pick_asset
from analytics.trades.picks import TradeOutcome, total_draws
from analytics.value.picks import PickValues
from analytics.value.values import Values

# The share of a middling starter's value that is too small to quarrel over, as is a point a week.
_SMALL = 0.3


@dataclass(frozen=True, eq=False)
class TradePricing:
    """Everything that gives assets their worth, at one moment in one league."""

    # With the rosters from before the trade.
    state: SeasonState
    values: Values
    # Whether these rosters will play the state's season. Before a draft they will not.
    plays: bool
    # How many players a team carries into the next draft. None for all of them.
    keepers: int | None = None
    # These two are needed only for a trade that has picks, or FAAB.
    picks: PickValues = field(default_factory=lambda: PickValues({}))
    faab_rate: FaabRate | None = None
    # Before a keeper draft with known costs: what keeping each player gains, if he may be kept.
    surpluses: Mapping[str, float] | None = None
    # Rookies of whom nothing was known, each of whom counts as the pick that was spent on him.
    rookies: Mapping[str, PickAsset] = field(default_factory=dict)

    @cached_property
    def moves(self) -> RosterMoves:
        """The rules by which rosters make room for new players."""
        return RosterMoves(self.state, self.values)

    @cached_property
    def scale(self) -> Scale:
        """The sizes against which this league's trades are judged."""
        rules, ranked = self.state.rules, self.values.ranked()

        def value_at(spot: float) -> float:
            rank = round(spot * rules.teams)
            return self.values.of(ranked[rank]).total if rank < len(ranked) else 0.0

        small = max(_SMALL * value_at(len(rules.slots) / 2), len(self.state.weeks), 1.0)
        return Scale(small, value_at((len(rules.slots) + rules.roster_size) / 2))

    def asset(self, item: str | PickAsset | int) -> Asset:
        """Value a player, a pick or an amount of FAAB."""
        if item not in self._assets:
            self._assets[item] = self._value(item)
        return self._assets[item]

    @cached_property
    def _assets(self) -> dict[str | PickAsset | int, Asset]:
        return {}

    def _value(self, item: str | PickAsset | int) -> Asset:
        if isinstance(item, PickAsset):
            return pick_asset(self.picks, item)
        if isinstance(item, int):
            return Asset(item, round(self.faab_points(item), 2))
        if item in self.rookies:
            return Asset(item, self.picks.of(self.rookies[item]))
        value = self.values.of(item).total
        if self.surpluses is None:
            return Asset(item, value)
        # An auction may overrate him, but keeping him brings no more than he is worth.
        gain = min(max(self.surpluses.get(item, 0.0), 0), value)
        return Asset(item, value, keeper_cost=value - gain)

    def assets(self, package: Package) -> tuple[Asset, ...]:
        """Value everything in a package."""
        return tuple(map(self.asset, package.items))

    def holdings(self, team: int, picks: Sequence[PickAsset] = ()) -> list[Asset]:
        """Value what a team might offer, best first: `picks`, and all but kickers and defences."""
        known = (self.state.players.get(p) for p in self.state.season.team(team).players)
        players = [player.id for player in known if player and player.position not in STREAMED]
        return sorted(self.assets(Package(tuple(players), tuple(picks))), key=lambda a: -a.net)

    def fairness(self, side: TradeSide) -> Fairness:
        """Weigh what a side gives against what it gets, by value."""
        return Fairness(self.assets(side.gives), self.assets(side.gets), self.scale)

    def outcome(self, trade: Fairness) -> TradeOutcome:
        """Simulate how the gap in value turns out. An asset has the same luck in every trade."""
        luck = self._draws(trade.gets) - self._draws(trade.gives)
        return TradeOutcome.of((luck - luck.mean() + trade.gap).round(2), trade.gap)

    def faab_points(self, amount: int) -> float:
        """Convert an amount of FAAB to points over the weeks that are left."""
        budget, rate = self.state.rules.faab_budget, self.faab_rate
        if not (amount and budget and rate):
            return 0.0
        return amount / budget * rate.weekly * len(self.state.weeks)

    def pick_points(self, package: Package) -> float:
        """Add up what a package's picks are worth beyond the roster spots that they will take."""
        return fsum(asset.value - asset.spot for asset in map(self.asset, package.picks))

    def carried_over(self, roster: Collection[str]) -> float:
        """Add up what a roster's players are worth in the seasons that are not simulated.

        In a keeper league, that is what its best set of keepers gains.
        """
        known = self._carried
        for p in set(roster).difference(known):
            is_played = self.plays and p not in self.rookies
            known[p] = self.values.of(p).later if is_played else self.asset(p).net
        if self.keepers is None:
            return fsum(map(known.__getitem__, roster))
        worth_keeping = frozenset(filter(known.__getitem__, roster))
        if worth_keeping not in self._best_sets:
            self._best_sets[worth_keeping] = self._best_keepers(sorted(worth_keeping))
        return self._best_sets[worth_keeping]

    @cached_property
    def _carried(self) -> dict[str, float]:
        return {}

    @cached_property
    def _before_cost(self) -> dict[str, float]:
        return {}

    @cached_property
    def _best_sets(self) -> dict[frozenset[str], float]:
        return {}

    def _best_keepers(self, players: Sequence[str]) -> float:
        """Add up the gains of the best set of these players, in which a backup counts as one."""
        gains, worths = self._carried, self._before_cost
        for p in set(players).difference(worths):
            value = self.values.of(p)
            season = self.values.discount * value.seasons_ahead[0] if self.plays else value.season
            worths[p] = max(season, gains[p])

        def choose(counted: Mapping[str, float]) -> dict[str, float]:
            left = {p: gains[p] - (worths[p] - worth) for p, worth in counted.items()}
            best = sorted(left, key=left.__getitem__, reverse=True)[: self.keepers]
            return {p: left[p] for p in best if left[p] > 0}

        own = {p: worths[p] for p in players}
        # A search for trades weighs over a thousand rosters.
        counted = count_for_best_set(self.state.situation, own, choose, may_promote=False)
        return fsum(choose(counted).values())

    def roster(self, team: int, add: Sequence[str], remove: Collection[str]) -> LegalRoster:
        """Find a team's roster after a trade, with whatever it takes to make room.

        A newcomer is cut himself, if a better player would have to go for him.
        """
        if not self.plays:
            held = self.state.season.team(team)
            return LegalRoster(tuple({*held.players, *add}.difference(remove)), ())
        legal = self.moves.after(team, add, remove)
        spare = []
        if legal.drops and len(add) > 1:
            spare = [p for p in add if p in legal.players and self._has_cover(p, legal.players)]
        if spare:
            least = min(spare, key=lambda player: (self.asset(player).net, player))
            if self.asset(least).net < max(self.asset(player).net for player in legal.drops):
                legal = self.roster(team, [p for p in add if p != least], remove)
                return replace(legal, drops=(*legal.drops, least))
        return replace(legal, players=tuple(sorted(legal.players)))

    def _has_cover(self, player: str, roster: Collection[str]) -> bool:
        """Tell whether a roster could fill the slots of a player's position without him."""
        known = self.state.players
        position = known[player].position if player in known else ""
        depth = sum(p in known and known[p].position == position for p in roster)
        return not position or depth > self.state.rules.slots.count(position)

    def _draws(self, assets: Sequence[Asset]) -> Floats:
        players = sorted(a.item for a in assets if isinstance(a.item, str) and a.net)
        picks = [a.item for a in assets if isinstance(a.item, PickAsset)]
        picks += [self.rookies[player] for player in players if player in self.rookies]
        draws = total_draws(self.picks, picks, KEPT).astype(np.float64)
        for player in players:
            draws += self.values.draws(player, KEPT)
        return draws
