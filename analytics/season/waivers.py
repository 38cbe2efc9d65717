"""Which free agents a team should add, and whom it should drop for them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analytics.league.legal import Move, not_free, why_illegal
from analytics.league.slots import STREAMED, can_fill, fill_slots
from analytics.season.compare import Effect, Sampling, compare_rosters, expected_points
from analytics.season.moves import RosterMoves
from analytics.season.play import SimulatedRoster
from analytics.season.state import SeasonState
from analytics.season.stock import Stock, stock_of
from analytics.value.values import Values

_SCREENING, _SIMULATIONS = 1_500, 6_000
# Tried at each position: the most valuable, and the best for this week.
_FOR_THE_SEASON, _FOR_THE_WEEK = 4, 2
_DROPS_TRIED = 3
_MOST_AT_A_POSITION = 2
# The merit that makes a claim worth the bother, and a further one in the same plan.
_LEAST_MERIT, _LEAST_FURTHER_MERIT = 2.0, 6.0
_MOST_UPGRADES = 2
# The positions at which a plan may add a second player as an upgrade.
_DEEP = frozenset(("RB", "WR"))
# Points by which the screening may be off.
_NOISE = 1.0
# What this season's value counts for beside starters' points, since a bench can be traded.
_DEPTH = 0.25
# In a guillotine league, what a later week's point counts for.
_LATER_IF_SURVIVING = 0.05
# The weeks over which a bid spreads the value of later seasons.
_WEEKS_LATER = 34


@dataclass(frozen=True)
class Pickup:
    """A free agent to add, and whom to drop for him."""

    add: str
    # None where the roster has room.
    drop: str | None
    # The roster's moves without him and with him, those to and from reserve included.
    before: Move
    move: Move
    points_this_week: float
    # Starters' points gained over the weeks left, and value gained, as one figure to rank by.
    merit: float
    # The points a week that he is bid on: half by his value, and half by his use to this team.
    weekly_gain: float


@dataclass(frozen=True)
class Claim(Pickup):
    """A pickup made on its own, with what it does to the team's season."""

    effect: Effect


@dataclass(frozen=True)
class Plan:
    """Pickups that can all be made together, each with a drop of its own."""

    steps: tuple[Pickup, ...]
    # Of all the steps. None without any.
    effect: Effect | None
    # The slots that nobody could play in this week, and those of them that stay so.
    holes: tuple[str, ...] = ()
    holes_left: tuple[str, ...] = ()
    # Not advised, since each drops the more valuable player: the cheapest ways to fill those.
    last_resorts: tuple[Pickup, ...] = ()


@dataclass(frozen=True)
class WaiverAdvice:
    """What a team should do on waivers, and the best single claims."""

    plan: Plan
    # Alternatives, which may share a drop. Most points first.
    claims: list[Claim]
    # What the team must do before it can add anybody.
    due: Move


def best_claims(
    state: SeasonState, team_id: int, count: int = 5, check: Callable[[], object] = lambda: None
) -> list[Claim]:
    """Find a team's best alternative claims, with players valued by the state alone."""
    return WaiverWire(state, team_id, check=check).advise(count=count).claims


def free_agents(values: Values, position: str) -> list[str]:
    """List the free agents worth a look at a position, the most valuable first.

    One who is not expected to play is listed only for his later seasons, and never while hurt.
    """
    state, ranked = values.state, values.ranked("whole", position)
    healthy = {*state.healthy_free_agents}
    taken = not_free(state.season, (state.players[player] for player in ranked))

    def is_prospect(player: str) -> bool:
        known = state.players[player]
        return values.of(player).later > 0 and bool(known.team) and not known.is_out

    return [p for p in ranked if p in healthy or (p not in taken and is_prospect(p))]


class WaiverWire:
    """One team's view of the free agents. Nobody is dropped for a player of less value."""

    def __init__(
        self,
        state: SeasonState,
        team_id: int,
        values: Values | None = None,
        check: Callable[[], object] = lambda: None,
        find_stock: Callable[[], Stock] | None = None,
    ) -> None:
        self._find_stock = find_stock or partial(stock_of, state, _SIMULATIONS, check)
        self._state, self._team, self._check = state, state.season.team(team_id), check
        self._moves = RosterMoves(state, values)
        self._values = self._moves.values
        # What the team must do before any add is no claim's cost.
        self._due = self._moves.with_room(Move(team_id, "add"))

    def advise(self, position: str | None = None, count: int = 5) -> WaiverAdvice:
        """Plan the team's claims and list the best single ones, at one position or at all."""
        positions = [position] if position else [*self._state.stand_ins]
        adds = [add for each in positions for add in self._candidates(each)]
        options = self._pickups(self._due, adds)
        chosen: list[Pickup] = []
        taken = Counter[str]()
        for option in options:
            own = self._state.players[option.add].position
            taken[own] += 1
            if option.merit >= _LEAST_MERIT and (position or taken[own] <= _MOST_AT_A_POSITION):
                chosen.append(option)
        plan = Plan(tuple(chosen[:1]), None) if position else self._plan(adds, options)
        return self._simulated(plan, chosen[:count])

    def advise_on(self, player: str) -> WaiverAdvice:
        """Weigh one free agent. The plan is empty unless he is worth adding."""
        options = self._pickups(self._due, [player])
        steps = tuple(option for option in options if option.merit >= _LEAST_MERIT)
        costly = [] if options else self._pickups(self._due, [player], any_drop=True)
        return self._simulated(Plan(steps, None, last_resorts=tuple(costly)), options)

    def _plan(self, adds: Sequence[str], options: Sequence[Pickup]) -> Plan:
        """Fill this week's holes, and then make the upgrades that are still worth it."""
        state, move = self._state, self._due

        def fillers(slot: str, any_drop: bool) -> list[Pickup]:
            fitting = [add for add in adds if can_fill(slot, state.players[add].positions)]
            found = self._pickups(move, [*filter(self._can_play, fitting)], any_drop)
            return [each for each in found if len(self._holes(each.move)) < len(self._holes(move))]

        def fill_holes(any_drop: bool) -> list[Pickup]:
            nonlocal move
            filled = []
            # Kickers and defences are worth least, so they get first call on the cheapest drops.
            for slot in sorted(self._holes(move), key=lambda slot: slot not in STREAMED):
                if slot in self._holes(move) and (found := fillers(slot, any_drop)):
                    filled.append(found[0])
                    move = found[0].move
            return filled

        holes, steps = self._holes(move), fill_holes(any_drop=False)
        hopeful = [option.add for option in options if option.merit >= _LEAST_FURTHER_MERIT]
        for _ in range(_MOST_UPGRADES):
            filled = state.situation.positions(move.gets).keys() - _DEEP
            hopeful = [add for add in hopeful if state.players[add].position not in filled]
            found = self._pickups(move, hopeful) if steps else [*options]
            if not found or found[0].merit < (_LEAST_FURTHER_MERIT if steps else _LEAST_MERIT):
                break
            steps.append(found[0])
            move = found[0].move
        left = self._holes(move)
        costly = [pickup for pickup in fill_holes(any_drop=True) if pickup.merit >= _LEAST_MERIT]
        return Plan(tuple(steps), None, holes, left, tuple(costly))

    def _simulated(self, plan: Plan, singles: Sequence[Pickup]) -> WaiverAdvice:
        """Play out the season with the whole plan, and with each single claim."""
        state, team = self._state, self._team.id
        moves = [*dict.fromkeys(pickup.move for pickup in (*singles, *plan.steps[-1:]))]
        if not moves:
            return WaiverAdvice(plan, [], self._due)
        before, changed = [self._roster(self._due)], [[self._roster(move)] for move in moves]
        sampling = Sampling(_SIMULATIONS)
        found = compare_rosters(state, self._find_stock(), before, changed, sampling, self._check)
        effects = {move: effect[team] for move, effect in zip(moves, found, strict=True)}
        claims = [Claim(**vars(pickup), effect=effects[pickup.move]) for pickup in singles]
        claims.sort(key=lambda claim: -claim.effect.points)
        if state.rules.guillotine:
            # Less than a percentage point is mostly the luck of the draws.
            claims.sort(key=lambda claim: -round(claim.effect.playoffs.gain, 2))
        if plan.steps:
            plan = replace(plan, effect=effects[plan.steps[-1].move])
        return WaiverAdvice(plan, claims, self._due)

    def _pickups(self, before: Move, adds: Sequence[str], any_drop: bool = False) -> list[Pickup]:
        """Find the best way to add each player after the moves so far, the best pickup first."""
        state, spare = self._state, self._moves.spare(before)
        moves = [
            move
            for add in adds
            if add not in before.gets
            for move in self._ways_to_add(before, add, spare, any_drop)
        ]
        if not moves:
            return []
        self._check()
        points = expected_points(state, [*map(self._roster, (before, *moves))], _SCREENING)
        pairs = zip(moves, points[1:] - points[0], strict=True)
        best: dict[str, Pickup] = {}
        for pickup in sorted((self._rate(before, *pair) for pair in pairs), key=lambda p: -p.merit):
            best.setdefault(pickup.add, pickup)
        return [*best.values()]

    def _rate(self, before: Move, move: Move, gains: np.ndarray) -> Pickup:
        """Rate a move by the starters' points that it gains in each week, and by value."""
        add, drop = move.gets[-1], next(iter(move.drops[len(before.drops) :]), None)
        got, lost = self._values.of(add), self._values.of(drop or "")
        soon, points = float(gains[0]), float(gains.sum())
        value = got.later - lost.later + _DEPTH * (got.season - lost.season)
        weekly = (points + got.season) / 2 / len(gains) + got.later / _WEEKS_LATER
        # A better bench is no reason to weaken the lineup.
        merit = points + value if points > -_NOISE else points
        if self._state.rules.guillotine:
            merit, weekly = soon + _LATER_IF_SURVIVING * (merit - soon), max(weekly, soon)
        return Pickup(add, drop, before, move, soon, merit, weekly)

    def _ways_to_add(
        self, before: Move, add: str, spare: Sequence[str], any_drop: bool
    ) -> list[Move]:
        """List the legal ways to add a player: with no drop if possible, else with likely ones."""
        state, values = self._state, self._values
        bare = replace(before, gets=(*before.gets, add))
        easiest = self._moves.with_room(bare)
        if easiest.drops == before.drops and not why_illegal(state.situation, easiest):
            return [easiest]
        most = np.inf if any_drop else values.of(add).total
        lesser = [p for p in spare if p not in before.gets and values.of(p).total <= most]
        held = state.situation.positions(self._roster(bare).players)
        lesser = [player for player in lesser if not self._is_needed(player, add, held)]
        position = state.players[add].position
        alike = [p for p in lesser if p in state.players and state.players[p].position == position]
        likely = dict.fromkeys([*lesser[:_DROPS_TRIED], *alike[:1]])
        ways = (replace(bare, drops=(*before.drops, drop)) for drop in likely)
        return [way for way in ways if not why_illegal(state.situation, way)]

    def _is_needed(self, player: str, add: str, held: Counter[str]) -> bool:
        """Tell whether a player must stay, whatever the value of the one added.

        That is a good starter who is only on his bye, or one whose slot nobody else could fill.
        `held` counts the roster by position, with both of them.
        """
        state, own = self._state, self._state.outlooks.get(player)
        if own is None or own.position not in self._values.replacement:
            return False
        new = state.outlooks.get(add)
        is_better = new is not None and new.position == own.position and new.level > own.level
        is_good = own.level >= self._values.replacement[own.position].last_starter
        if state.on_bye(player) and is_good and not is_better:
            return True
        is_replaced = state.players[add].position == own.position
        return not is_replaced and held[own.position] <= state.rules.slots.count(own.position)

    def _candidates(self, position: str) -> list[str]:
        """List the best free agents at a position, by value and for this week."""
        free, week = free_agents(self._values, position), self._state.weeks.start
        soon = sorted(
            filter(self._can_play, free), key=lambda p: -self._values.points_by_week(p)[week]
        )
        return list(dict.fromkeys([*free[:_FOR_THE_SEASON], *soon[:_FOR_THE_WEEK]]))

    def _can_play(self, player: str) -> bool:
        """Tell whether a player can still be put in a lineup this week, and should then score."""
        state = self._state
        ready = player in state.outlooks and player not in state.so_far.left
        return ready and not state.absence(player)

    def _holes(self, move: Move) -> tuple[str, ...]:
        """List the slots that nobody could play in this week, after a move."""
        state, team = self._state, self._team
        if not state.so_far.open:
            return ()
        begun = {s for s, p in enumerate(state.so_far.starters[team.id]) if p in state.so_far.left}
        slots = [slot for seat, slot in enumerate(state.rules.slots) if seat not in begun]
        away = {*team.reserve, *team.taxi} - {*move.off_reserve}
        able = [p for p in self._roster(move).players if p not in away and self._can_play(p)]
        seated = fill_slots(slots, ((p, state.players[p].positions) for p in able))
        return tuple(slot for slot, player in zip(slots, seated, strict=True) if player is None)

    def _roster(self, move: Move) -> SimulatedRoster:
        players = (*(p for p in self._team.players if p not in move.drops), *move.gets)
        return SimulatedRoster(self._team.id, players, fills_this_week=False)
