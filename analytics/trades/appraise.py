"""A trade of players, picks and FAAB between any number of teams: what each of them gains."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analytics.season.compare import Change, Effect, points_gained
from analytics.season.moves import LegalRoster, RosterMoves
from analytics.season.odds import KEPT
from analytics.season.play import Roster
from analytics.season.state import SeasonState
from analytics.trades.ageing import Floats
from analytics.trades.deal import Side
from analytics.trades.faab import FaabRate
from analytics.trades.later import Later, later_gain, later_luck
from analytics.trades.odds import trade_effects
from analytics.trades.picks import CurveOf, TradeOutcome, pick_means, total_draws, with_spares

# A gain below this, in points, is shown as nothing.
NOTICEABLE = 0.5

_ROUGH_SIMULATIONS = 240


@dataclass(frozen=True, eq=False)
class Market:
    """Everything that gives assets their worth, at one moment in one league."""

    state: SeasonState
    # Whether these rosters will play the state's season. Before a draft they will not.
    plays: bool
    later: Later | None
    curve_of: CurveOf
    faab_rate: Callable[[], FaabRate | None]

    @cached_property
    def moves(self) -> RosterMoves:
        return RosterMoves(self.state)

    def dollars(self, amount: int) -> float:
        """In points."""
        budget = self.state.rules.faab_budget
        rate = self.faab_rate() if amount and budget else None
        return amount / budget * rate.weekly * len(self.state.weeks) if rate and budget else 0.0

    def roster(self, team: int, add: Sequence[str], remove: Collection[str]) -> LegalRoster:
        """Find a team's roster after a trade, with whatever it takes to make room."""
        if not self.plays:
            held = self.state.season.team(team)
            return LegalRoster(tuple({*held.players, *add}.difference(remove)), ())
        legal = self.moves.after(team, add, remove)
        return replace(legal, players=tuple(sorted(legal.players)))


@dataclass(frozen=True, eq=False)
class Gain:
    """One side's, in points."""

    side: Side
    # Its starters', over the weeks left.
    lineups: float = 0.0
    faab: float = 0.0
    # Its players', in seasons that are not simulated.
    careers: float = 0.0
    picks: float = 0.0
    # The total in each simulation.
    draws: Floats = field(default_factory=lambda: np.zeros(KEPT))
    drops: tuple[str, ...] = ()
    playoffs: Change | None = None
    title: Change | None = None

    @property
    def now(self) -> float:
        return self.lineups + self.faab

    @property
    def later(self) -> float:
        return self.careers + self.picks

    @property
    def total(self) -> float:
        return self.now + self.later

    def with_lineups(self, effect: Effect) -> "Gain":
        draws, playoffs, title = self.draws + effect.point_draws, effect.playoffs, effect.title
        return replace(self, lineups=effect.points, draws=draws, playoffs=playoffs, title=title)


def appraise(
    market: Market, sides: Sequence[Side], check: Callable[[], object] = lambda: None
) -> list[Gain]:
    """Each side's gain.

    Whoever is said to give a player has him beforehand, so a what-if is answered too, and a trade
    that is turned round is its own mirror image. So is an unknown team of the other one.
    """
    moved = {player for side in sides for player in (*side.gives.players, *side.gets.players)}
    before, after = {}, {}
    for side in sides:
        if side.team is not None:
            gives, gets = side.gives.players, side.gets.players
            before[side.team] = market.roster(side.team, gives, moved.difference(gives))
            after[side.team] = market.roster(side.team, gets, {*moved, *side.cuts} - {*gets})
    played = _play(market.state, before, after, moved, check) if market.plays and moved else {}

    def gain(side: Side) -> Gain:
        team, old, new, drops = side.team, side.gives.players, side.gets.players, tuple[str, ...]()
        if team is not None:
            old, new = before[team].players, after[team].players
            # A what-if may overfill the roster beforehand, and those cuts are not the trade's.
            drops = (*side.cuts, *after[team].drops[len(before[team].drops) :])
        faab = market.dollars(side.gets.faab - side.gives.faab)
        careers = later_gain(market.later, team, old, new)
        picks = with_spares(side.gives.picks, side.gets.picks)
        given, got = (total_draws(market.curve_of, each, KEPT) for each in picks)
        draws = (got - given).astype(float) + (faab + careers)
        if market.later:
            draws += later_luck(market.later, team, old, new, KEPT)
        found = Gain(side, 0, faab, careers, _picks_gain(market, side), draws, drops)
        return found.with_lineups(played[team]) if team is not None and played else found

    gains = [gain(side) for side in sides]
    known = next((each for each in gains if each.side.team is not None), None)
    return [_mirror(known, g.side) if known and g.side.team is None else g for g in gains]


def edge(gains: Sequence[Gain], first: Gain) -> TradeOutcome:
    """How far a side comes out above the average side, on average and in each simulation. Where
    one side's gain is the other's loss, as with picks, that is simply its gain."""
    rivals = [gain for gain in gains if gain is not first]
    mean = sum(first.total - rival.total for rival in rivals) / len(gains)
    draws = np.sum([first.draws - rival.draws for rival in rivals], axis=0) / len(gains)
    return TradeOutcome.of(draws.round(2), mean)


def rough_totals(market: Market, sides: Sequence[Side]) -> list[float]:
    """Of a trade between known teams that hold what they give, quickly: nobody has to be cut."""
    held = {side.team or 0: market.state.season.team(side.team or 0).players for side in sides}
    after = {
        team: sorted({*players, *side.gets.players}.difference(side.gives.players, side.cuts))
        for (team, players), side in zip(held.items(), sides, strict=True)
    }
    lineups = dict.fromkeys(held, 0.0)
    if market.plays and any(side.gets.players for side in sides):
        (lineups,) = points_gained(market.state, [after], _ROUGH_SIMULATIONS)
    return [
        lineups[team]
        + market.dollars(side.gets.faab - side.gives.faab)
        + later_gain(market.later, team, held[team], after[team])
        + _picks_gain(market, side)
        for team, side in zip(held, sides, strict=True)
    ]


def _play(
    state: SeasonState,
    before: dict[int, LegalRoster],
    after: dict[int, LegalRoster],
    moved: set[str],
    check: Callable[[], object],
) -> dict[int, Effect]:
    rest = {t.id: tuple(p for p in t.players if p not in moved) for t in state.season.teams}
    present = [Roster(t, before[t].players if t in before else rest[t]) for t in rest]
    traded = [Roster(team, after[team].players) for team in sorted(after)]
    return trade_effects(state, present, traded, check) if traded else {}


def _picks_gain(market: Market, side: Side) -> float:
    gives, gets = with_spares(side.gives.picks, side.gets.picks)
    return sum(pick_means(market.curve_of, gets)) - sum(pick_means(market.curve_of, gives))


def _mirror(gain: Gain, side: Side) -> Gain:
    return Gain(side, -gain.lineups, -gain.faab, -gain.careers, -gain.picks, -gain.draws)
