"""Whether a trade helps each of its teams: what it does to their lineups, odds and later years."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from analytics.season.compare import Effect, OddsChange
from analytics.season.moves import LegalRoster
from analytics.season.play import SimulatedRoster
from analytics.season.state import SeasonState
from analytics.season.stock import Stock, stock_of
from analytics.trades.deal import TradeSide
from analytics.trades.odds import trade_effects
from analytics.trades.pricing import TradePricing


@dataclass(frozen=True, eq=False)
class Gain:
    """What one side's own roster gains from a trade, in points."""

    side: TradeSide
    # Its starters', over the weeks left.
    lineups: float = 0.0
    faab: float = 0.0
    # Its players', in seasons that are not simulated.
    careers: float = 0.0
    picks: float = 0.0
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
        return replace(self, lineups=effect.points, playoffs=effect.playoffs, title=effect.title)


def appraise(
    pricing: TradePricing,
    sides: Sequence[TradeSide],
    check: Callable[[], object] = lambda: None,
    find_stock: Callable[[], Stock] | None = None,
) -> list[Gain]:
    """Work out what each side's roster gains from a trade.

    Whoever is said to give a player has him beforehand, so a what-if is answered too, and a trade
    that is turned round is its own mirror image. A side whose team is unknown mirrors the other.
    Without a way to find the stock of the state's seasons, one is simulated.
    """
    moved = {player for side in sides for player in (*side.gives.players, *side.gets.players)}
    before, after = {}, {}
    for side in sides:
        if side.team is not None:
            gives, gets = side.gives.players, side.gets.players
            before[side.team] = pricing.roster(side.team, gives, moved.difference(gives))
            after[side.team] = pricing.roster(side.team, gets, {*moved, *side.cuts} - {*gets})
    played = {}
    if pricing.plays and moved and after:
        stock = find_stock() if find_stock else stock_of(pricing.state, check=check)
        played = _play(pricing.state, stock, sides, before, after, check)

    def gain(side: TradeSide) -> Gain:
        if side.team is None:
            return unplayed_gain(pricing, side, side.gives.players, side.gets.players)
        old, new = before[side.team], after[side.team]
        found = unplayed_gain(pricing, side, old.players, new.players)
        # A what-if may overfill the roster beforehand, and those cuts are not the trade's.
        found = replace(found, drops=(*side.cuts, *new.drops[len(old.drops) :]))
        return found.with_lineups(played[side.team]) if played else found

    gains = [gain(side) for side in sides]
    known = next((each for each in gains if each.side.team is not None), None)
    return [_mirror(known, g.side) if known and g.side.team is None else g for g in gains]


def unplayed_gain(
    pricing: TradePricing, side: TradeSide, before: Collection[str], after: Collection[str]
) -> Gain:
    """Work out the parts of a side's gain that need no simulation, given its two rosters."""
    return Gain(
        side,
        faab=pricing.faab_points(side.gets.faab - side.gives.faab),
        careers=pricing.carried_over(after) - pricing.carried_over(before),
        picks=pricing.pick_points(side.gets) - pricing.pick_points(side.gives),
    )


def _play(
    state: SeasonState,
    stock: Stock,
    sides: Sequence[TradeSide],
    before: dict[int, LegalRoster],
    after: dict[int, LegalRoster],
    check: Callable[[], object],
) -> dict[int, Effect]:
    """Simulate the season with and without the trade."""
    # In a what-if, other teams lose the players whom the traders are said to have.
    moved = {player for side in sides for player in (*side.gives.players, *side.gets.players)}
    rosters = {
        team.id: tuple(player for player in team.players if player not in moved)
        for team in state.season.teams
        if team.id in before or moved.intersection(team.players)
    }
    for side in sides:
        if side.team is None:
            continue
        held = state.season.team(side.team).players
        # A roster that is over the limit today stays so without the trade, as in the league's odds.
        stands = moved.intersection(held) == {*side.gives.players}
        rosters[side.team] = tuple(sorted(held)) if stands else before[side.team].players
    old = [SimulatedRoster(team, players) for team, players in rosters.items()]
    new = [SimulatedRoster(team, after[team].players) for team in sorted(after)]
    return trade_effects(state, stock, old, new, check)


def _mirror(gain: Gain, side: TradeSide) -> Gain:
    """Give a side the opposite of another side's gain."""
    return Gain(side, -gain.lineups, -gain.faab, -gain.careers, -gain.picks)
