"""What a roster's best legal keepers will bring next season, beyond the picks that they cost."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from analytics.draft.keepers import DraftWorth, best_keepers
from analytics.league.draft import Draft
from analytics.league.keepers import Hand, KeeperRules
from analytics.picks.assets import whole_round
from analytics.picks.curve import Curve
from analytics.trades.ageing import Floats
from analytics.trades.later import Careers
from analytics.trades.picks import pick_draws


@dataclass(frozen=True, eq=False)
class Keepers:
    """How rosters carry over in a keeper league: each team keeps its best legal set."""

    careers: Careers
    rules: KeeperRules
    draft: Draft
    curve: Curve
    # The round of each player who may be kept, and each team's picks.
    costs: Mapping[str, int]
    hands: Mapping[int | None, Hand]
    # What keepers are advised on, once that season is projected. Until then, careers serve.
    advised: DraftWorth | None = None
    _chosen: dict[tuple[int | None, frozenset[str]], dict[str, float]] = field(default_factory=dict)

    def counted(self, team: int | None, roster: Collection[str]) -> Mapping[str, float]:
        """Choose a roster's best keepers, and give each one's worth beyond the pick he costs."""
        key = team, self._candidates.intersection(roster)
        if key not in self._chosen:
            costs = {player: self.costs[player] for player in key[1]}
            kept = best_keepers(self.rules, costs, self.hands.get(team, {}), self._worth)
            self._chosen[key] = {p: self._worth.surplus(p, number) for p, number in kept.items()}
        return self._chosen[key]

    def draws(self, player: str, simulations: int) -> Floats:
        """Simulate a keeper's next season, less the pick that he costs."""
        pick = whole_round(self.draft, self.costs[player])
        price = pick_draws(self.curve, pick, simulations=simulations)
        return self.careers.draws(player, simulations) - price

    @cached_property
    def _worth(self) -> DraftWorth:
        picks = self.curve.means(range(1, self.draft.size + 1))
        if self.advised is None:
            return DraftWorth(self.careers.worth, tuple(picks.tolist()))
        # A draft's points are over the best undrafted player, and a trade's over a week's free
        # agent. The picks are on both scales, so they give the rate between the two.
        rate = float(picks.std() / (np.std(self.advised.picks) or np.inf))
        return DraftWorth(
            {player: rate * worth for player, worth in self.advised.players.items()},
            tuple(rate * worth for worth in self.advised.picks),
        )

    @cached_property
    def _candidates(self) -> frozenset[str]:
        """The players who are worth the cheapest pick that could pay for them."""
        rules, draft = self.rules, self.draft
        drifts = "later" in (rules.same_round, rules.traded_round)
        return frozenset(
            player
            for player, round_ in self.costs.items()
            if self._worth.surplus(player, draft.size if drifts else round_ * draft.teams) > 0
        )
