"""A trade of players, picks and FAAB between any number of teams: what each of them gains."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.curve import Curve
from analytics.season.compare import Change, Effect, expected_points
from analytics.season.moves import LegalRoster, RosterMoves
from analytics.season.odds import KEPT
from analytics.season.play import Roster
from analytics.season.state import SeasonState
from analytics.trades.ageing import Floats
from analytics.trades.deal import Side
from analytics.trades.faab import FaabRate
from analytics.trades.later import Keepers, Later, changes, later_gain
from analytics.trades.odds import trade_effects
from analytics.trades.picks import TradeOutcome, pick_draws, spare_player

_ROUGH_SIMULATIONS = 400


@dataclass(frozen=True, eq=False)
class Market:
    """Everything that gives assets their worth, at one moment in one league."""

    state: SeasonState
    # Whether these rosters will play the state's season. Before a draft they will not.
    plays: bool
    later: Later | None
    curve_of: Callable[[Draft], Curve]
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
        """After a move. Somebody on reserve or a taxi squad stays there, where there is room."""
        season, rules = self.state.season, self.state.rules
        held, aside = season.team(team), list[str]()
        if not self.plays:
            return LegalRoster(tuple({*held.players, *add}.difference(remove)), ())
        for squad, room in (("reserve", rules.reserve), ("taxi", rules.taxi)):
            there = {player for each in season.teams for player in getattr(each, squad)}
            room -= len(set(getattr(held, squad)).difference(remove))
            aside += [p for p in add if p in there and p not in held.players][: max(room, 0)]
        legal = self.moves.after(team, [p for p in add if p not in aside], remove)
        return LegalRoster(tuple(sorted([*legal.players, *aside])), legal.drops)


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


def appraise(
    market: Market,
    sides: Sequence[Side],
    *,
    rough: bool = False,
    check: Callable[[], object] = lambda: None,
) -> list[Gain]:
    """Each side's gain. A `rough` one has no odds, and no draws worth showing.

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
    played = _play(market, before, after, moved, rough, check) if market.plays and moved else {}

    def gain(side: Side) -> Gain:
        old, new, drops = side.gives.players, side.gets.players, tuple[str, ...]()
        if side.team is not None:
            # A what-if may overfill the roster beforehand, and those cuts are not the trade's.
            drops = (*side.cuts, *after[side.team].drops[len(before[side.team].drops) :])
            if market.plays or isinstance(market.later, Keepers):
                old, new = before[side.team].players, after[side.team].players
        faab = market.dollars(side.gets.faab - side.gives.faab)
        picks, draws = _picks(market, side)
        if market.later and not rough:
            for player, sign in changes(market.later, old, new):
                draws += sign * market.later.draws(player, KEPT)
        found = Gain(side, 0, faab, later_gain(market.later, old, new), picks, draws + faab, drops)
        effect = None if side.team is None else played.get(side.team)
        if isinstance(effect, Effect):
            return replace(
                found,
                lineups=effect.points,
                draws=found.draws + effect.point_draws,
                playoffs=effect.playoffs,
                title=effect.title,
            )
        return replace(found, lineups=effect or 0.0)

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


def _play(
    market: Market,
    before: dict[int, LegalRoster],
    after: dict[int, LegalRoster],
    moved: set[str],
    rough: bool,
    check: Callable[[], object],
) -> dict[int, Effect] | dict[int, float]:
    state, teams = market.state, sorted(after)
    if not teams:
        return {}
    old, new = ([Roster(team, each[team].players) for team in teams] for each in (before, after))
    if rough:
        points = expected_points(state, [*old, *new], _ROUGH_SIMULATIONS).sum(axis=1).reshape(2, -1)
        return dict(zip(teams, map(float, points[1] - points[0]), strict=True))
    parties = {roster.team: roster for roster in old}
    present = [
        parties.get(team.id) or Roster(team.id, tuple(p for p in team.players if p not in moved))
        for team in state.season.teams
    ]
    return trade_effects(state, present, new, check)


def _picks(market: Market, side: Side) -> tuple[float, Floats]:
    """As in a trade of picks alone, each extra pick pushes out a spare player."""
    gets, gives = list(side.gets.picks), list(side.gives.picks)
    if extra := len(gets) - len(gives):
        shorter, longer = (gives, gets) if extra > 0 else (gets, gives)
        shorter += [spare_player(max(longer, key=lambda pick: pick.season).draft)] * abs(extra)
    mean, draws = 0.0, np.zeros(KEPT)
    for sign, picks in ((1, gets), (-1, gives)):
        seen = Counter[PickAsset]()
        for pick in picks:
            curve = market.curve_of(pick.draft)
            mean += sign * float(curve.means(pick.numbers).mean())
            draws += sign * pick_draws(curve, pick, seen[pick], KEPT)
            seen[pick] += 1
    return mean, draws


def _mirror(gain: Gain, side: Side) -> Gain:
    return Gain(side, -gain.lineups, -gain.faab, -gain.careers, -gain.picks, -gain.draws)
