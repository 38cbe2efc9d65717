"""A trade of players, picks and FAAB between any number of teams: what each of them gains."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analytics.season.compare import Effect, OddsChange, points_gained
from analytics.season.moves import LegalRoster, RosterMoves
from analytics.season.odds import KEPT
from analytics.season.play import SimulatedRoster
from analytics.season.state import SeasonState
from analytics.trades.ageing import Floats
from analytics.trades.deal import TradeSide
from analytics.trades.faab import FaabRate
from analytics.trades.later import Later, later_gain, later_luck
from analytics.trades.odds import trade_effects
from analytics.trades.picks import TradeOutcome, pick_means, total_draws, with_spares
from analytics.value.picks import Curves

# A gain below this, in points, is shown as nothing.
NOTICEABLE = 0.5

_ROUGH_SIMULATIONS = 240


@dataclass(frozen=True, eq=False)
class TradePricing:
    """Everything that gives assets their worth, at one moment in one league."""

    state: SeasonState
    # Whether these rosters will play the state's season. Before a draft they will not.
    plays: bool
    later: Later | None
    # These two are needed only for a trade that has picks, or FAAB.
    curves: Curves = field(default_factory=dict)
    faab_rate: FaabRate | None = None

    @cached_property
    def moves(self) -> RosterMoves:
        """The rules by which rosters make room for new players."""
        return RosterMoves(self.state)

    def faab_points(self, amount: int) -> float:
        """Convert an amount of FAAB to points over the weeks that are left."""
        budget, rate = self.state.rules.faab_budget, self.faab_rate
        if not (amount and budget and rate):
            return 0.0
        return amount / budget * rate.weekly * len(self.state.weeks)

    def roster(self, team: int, add: Sequence[str], remove: Collection[str]) -> LegalRoster:
        """Find a team's roster after a trade, with whatever it takes to make room."""
        if not self.plays:
            held = self.state.season.team(team)
            return LegalRoster(tuple({*held.players, *add}.difference(remove)), ())
        legal = self.moves.after(team, add, remove)
        return replace(legal, players=tuple(sorted(legal.players)))


@dataclass(frozen=True, eq=False)
class Gain:
    """What one side gains from a trade, in points."""

    side: TradeSide
    # Its starters', over the weeks left.
    lineups: float = 0.0
    faab: float = 0.0
    # Its players', in seasons that are not simulated.
    careers: float = 0.0
    picks: float = 0.0
    # The total in each simulation.
    draws: Floats = field(default_factory=lambda: np.zeros(KEPT))
    drops: tuple[str, ...] = ()
    playoffs: OddsChange | None = None
    title: OddsChange | None = None

    @property
    def now(self) -> float:
        """The points gained this season."""
        return self.lineups + self.faab

    @property
    def later(self) -> float:
        """The points gained in later seasons."""
        return self.careers + self.picks

    @property
    def total(self) -> float:
        """The points gained in all."""
        return self.now + self.later

    def with_lineups(self, effect: Effect) -> "Gain":
        """Add what the simulator found for this side's lineups and odds."""
        draws, playoffs, title = self.draws + effect.point_draws, effect.playoffs, effect.title
        return replace(self, lineups=effect.points, draws=draws, playoffs=playoffs, title=title)


def appraise(
    pricing: TradePricing, sides: Sequence[TradeSide], check: Callable[[], object] = lambda: None
) -> list[Gain]:
    """Work out what each side gains from a trade.

    Whoever is said to give a player has him beforehand, so a what-if is answered too, and a trade
    that is turned round is its own mirror image. A side whose team is unknown mirrors the other.
    """
    moved = {player for side in sides for player in (*side.gives.players, *side.gets.players)}
    before, after = {}, {}
    for side in sides:
        if side.team is not None:
            gives, gets = side.gives.players, side.gets.players
            before[side.team] = pricing.roster(side.team, gives, moved.difference(gives))
            after[side.team] = pricing.roster(side.team, gets, {*moved, *side.cuts} - {*gets})
    played = _play(pricing.state, before, after, moved, check) if pricing.plays and moved else {}

    def gain(side: TradeSide) -> Gain:
        team, old, new, drops = side.team, side.gives.players, side.gets.players, tuple[str, ...]()
        if team is not None:
            old, new = before[team].players, after[team].players
            # A what-if may overfill the roster beforehand, and those cuts are not the trade's.
            drops = (*side.cuts, *after[team].drops[len(before[team].drops) :])
        faab = pricing.faab_points(side.gets.faab - side.gives.faab)
        careers = later_gain(pricing.later, team, old, new)
        picks = with_spares(side.gives.picks, side.gets.picks)
        given, got = (total_draws(pricing.curves, each, KEPT) for each in picks)
        draws = (got - given).astype(float) + (faab + careers)
        if pricing.later:
            draws += later_luck(pricing.later, team, old, new, KEPT)
        found = Gain(side, 0, faab, careers, _picks_gain(pricing, side), draws, drops)
        return found.with_lineups(played[team]) if team is not None and played else found

    gains = [gain(side) for side in sides]
    known = next((each for each in gains if each.side.team is not None), None)
    return [_mirror(known, g.side) if known and g.side.team is None else g for g in gains]


def edge(gains: Sequence[Gain], first: Gain) -> TradeOutcome:
    """Find how far a side comes out above the average side, on average and in each simulation.

    Where one side's gain is the other's loss, as with picks, that is simply its gain.
    """
    rivals = [gain for gain in gains if gain is not first]
    mean = sum(first.total - rival.total for rival in rivals) / len(gains)
    draws = np.sum([first.draws - rival.draws for rival in rivals], axis=0) / len(gains)
    return TradeOutcome.of(draws.round(2), mean)


def rough_totals(pricing: TradePricing, sides: Sequence[TradeSide]) -> list[float]:
    """Estimate each side's total gain quickly, without odds and without cutting anybody.

    The teams must be known, and hold what they give.
    """
    held = {side.team or 0: pricing.state.season.team(side.team or 0).players for side in sides}
    after = {
        team: sorted({*players, *side.gets.players}.difference(side.gives.players, side.cuts))
        for (team, players), side in zip(held.items(), sides, strict=True)
    }
    lineups = dict.fromkeys(held, 0.0)
    if pricing.plays and any(side.gets.players for side in sides):
        (lineups,) = points_gained(pricing.state, [after], _ROUGH_SIMULATIONS)
    return [
        lineups[team]
        + pricing.faab_points(side.gets.faab - side.gives.faab)
        + later_gain(pricing.later, team, held[team], after[team])
        + _picks_gain(pricing, side)
        for team, side in zip(held, sides, strict=True)
    ]


def _play(
    state: SeasonState,
    before: dict[int, LegalRoster],
    after: dict[int, LegalRoster],
    moved: set[str],
    check: Callable[[], object],
) -> dict[int, Effect]:
    """Simulate the season with and without the trade."""
    rest = {t.id: tuple(p for p in t.players if p not in moved) for t in state.season.teams}
    present = [SimulatedRoster(t, before[t].players if t in before else rest[t]) for t in rest]
    traded = [SimulatedRoster(team, after[team].players) for team in sorted(after)]
    return trade_effects(state, present, traded, check) if traded else {}


def _picks_gain(pricing: TradePricing, side: TradeSide) -> float:
    gives, gets = with_spares(side.gives.picks, side.gets.picks)
    return sum(pick_means(pricing.curves, gets)) - sum(pick_means(pricing.curves, gives))


def _mirror(gain: Gain, side: TradeSide) -> Gain:
    """Give a side the opposite of another side's gain."""
    return Gain(side, -gain.lineups, -gain.faab, -gain.careers, -gain.picks, -gain.draws)
