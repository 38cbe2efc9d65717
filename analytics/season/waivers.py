"""Add and drop pairs, and what to bid for them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analytics.league.history import Season, Team
from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.nfl import Player
from analytics.season.compare import Effect, compare_rosters, expected_points
from analytics.season.moves import RosterMoves
from analytics.season.play import SimulatedRoster, present_rosters
from analytics.season.state import SeasonState

_SCREENING, _SIMULATIONS = 1_500, 6_000
# Tried at each position: the best for the season, and the best for this week.
_FOR_THE_SEASON, _FOR_THE_WEEK = 5, 2
_DROPS_TRIED = 4
_MOST_AT_A_POSITION = 2
_LEAST_GAIN = 1.0
# In a guillotine league, what a later week's point counts for in choosing the claims to try.
_LATER_IF_SURVIVING = 0.05
# Points of later seasons that a claim may give up.
_MOST_LOST_LATER = 10

_ENOUGH_BIDS = 15
# A marginal add bids the middle of past winning bids, and one worth this much a week near the top.
_BIG_WEEKLY_GAIN = 3.0
_QUANTILES = (0.4, 0.9)


@dataclass(frozen=True)
class Claim:
    """A free agent to add, whom to drop for him, and what that gains."""

    add: str
    # None where the roster has room.
    drop: str | None
    effect: Effect
    points_this_week: float
    # The whole of it, with moves to and from reserve, and cuts that were due in any case.
    move: Move


@dataclass(frozen=True)
class Bid:
    """A suggested FAAB bid, and how it compares with the league's past winning bids."""

    amount: int
    # The share of the past winning bids, of which there are `sample`, that it matches or beats.
    beats: float
    sample: int
    # None where that position has too few bids to stand alone.
    position: str | None


def best_claims(
    state: SeasonState, team_id: int, count: int = 5, check: Callable[[], object] = lambda: None
) -> list[Claim]:
    """Find a team's best alternative claims, by starters' points gained over the weeks left.

    In a guillotine league, the chance of surviving this week comes first.
    """
    team, moves = state.season.team(team_id), RosterMoves(state)
    # What the team must do before any add is no claim's cost.
    first = moves.with_room(Move(team_id, "add"))
    options = [
        move
        for position in state.stand_ins
        for add in _candidates(state, moves, position)
        for move in _ways_to_add(state, moves, first, add)
    ]

    def roster(move: Move) -> SimulatedRoster:
        players = (*(p for p in team.players if p not in move.drops), *move.gets)
        return SimulatedRoster(team_id, players, fills_this_week=False)

    def own_drop(move: Move) -> str | None:
        return next(iter(move.drops[len(first.drops) :]), None)

    points = expected_points(state, [roster(first), *map(roster, options)], _SCREENING)
    gains = dict(zip(options, points[1:] - points[0], strict=True))
    weights = np.ones(len(state.weeks))
    if state.rules.guillotine:
        weights[1:] = _LATER_IF_SURVIVING
    chosen: dict[str, Move] = {}
    taken = Counter[str]()
    # Between drops that cost nearly the same, the lesser player goes.
    for move in sorted(
        options,
        key=lambda move: moves.worth.get(own_drop(move) or "", 0) / 20 - gains[move] @ weights,
    ):
        (add,) = move.gets
        position = state.players[add].position
        wanted = add not in chosen and taken[position] < _MOST_AT_A_POSITION
        if wanted and len(chosen) < count and gains[move].sum() >= _LEAST_GAIN:
            chosen[add] = move
            taken[position] += 1

    present = [roster(first) if each.team == team_id else each for each in present_rosters(state)]
    changed = [[roster(move)] for move in chosen.values()]
    effects = compare_rosters(state, present, changed, _SIMULATIONS, check)
    claims = [
        Claim(add, own_drop(move), effect[team_id], float(gains[move][0]), move)
        for (add, move), effect in zip(chosen.items(), effects, strict=True)
        if effect[team_id].points >= _LEAST_GAIN
    ]
    claims.sort(key=lambda claim: -claim.effect.points)
    if state.rules.guillotine:
        # Less than a percentage point is mostly the luck of the draws.
        claims.sort(key=lambda claim: -round(claim.effect.playoffs.gain, 2))
    return claims


def _ways_to_add(state: SeasonState, moves: RosterMoves, first: Move, add: str) -> list[Move]:
    """List the legal ways to add a player: with no drop if possible, else with each likely one."""
    bare = replace(first, gets=(add,))
    easiest = moves.with_room(bare)
    if easiest.drops == first.drops and not why_illegal(state.situation, easiest):
        return [easiest]
    ways = {p: replace(bare, drops=(*first.drops, p)) for p in moves.spare(first)}
    position = state.players[add].position
    alike = [p for p in ways if p in state.players and state.players[p].position == position]
    likely = dict.fromkeys([*[*ways][:_DROPS_TRIED], *alike[:1]])
    tried = [p for p in likely if not why_illegal(state.situation, ways[p])]
    # A prospect's worth lies in later seasons, which these gains do not count.
    drops = [p for p in tried if not moves.is_prospect(p)] or tried
    return [ways[p] for p in drops if moves.later(p) - moves.later(add) <= _MOST_LOST_LATER]


def _candidates(state: SeasonState, moves: RosterMoves, position: str) -> list[str]:
    """List the best free agents at a position, for the season and for this week."""
    free = [p for p in state.healthy_free_agents if state.players[p].position == position]
    season = sorted(free, key=lambda p: -moves.worth[p])[:_FOR_THE_SEASON]
    week = sorted(
        (p for p in free if p not in state.so_far.left), key=lambda p: -moves.this_week[p]
    )
    return list(dict.fromkeys([*season, *week[:_FOR_THE_WEEK]]))


def gain_per_week(state: SeasonState, claim: Claim) -> float:
    """Return the points a week that a claim is bid on: under a guillotine, this week's if more."""
    average = claim.effect.points / len(state.weeks)
    return max(average, claim.points_this_week) if state.rules.guillotine else average


def faab_left(season: Season, team: Team) -> int | None:
    """Return what a team has left of its FAAB budget, or None in a league without one."""
    budget = season.rules.faab_budget
    return None if budget is None else max(budget - team.faab_spent, 0)


def suggest_bid(
    seasons: Sequence[Season],
    players: Mapping[str, Player],
    team: Team,
    position: str,
    weekly_gain: float,
) -> Bid | None:
    """Pick one of the league's past winning bids, higher for more gain, within the team's means.

    `seasons` are oldest first. None without FAAB or enough of it, or before any winning bid.
    """
    rules, left = seasons[-1].rules, faab_left(seasons[-1], team)
    past = [
        (players[added].position if added in players else "", move.bid * rules.faab_budget / budget)
        for season in seasons
        if (budget := season.rules.faab_budget) and rules.faab_budget
        for move in season.transactions
        if move.kind == "waiver" and move.bid is not None
        for added in move.adds
    ]
    if left is None or not past:
        return None
    alike = [amount for kind, amount in past if kind == position]
    enough = len(alike) >= _ENOUGH_BIDS
    amounts = np.array(alike if enough else [amount for _, amount in past]).round()
    share = np.interp(weekly_gain, (0, _BIG_WEEKLY_GAIN), _QUANTILES)
    amount = min(max(int(np.quantile(amounts, share, method="higher")), rules.faab_minimum), left)
    against = why_illegal(Situation(seasons[-1], players), Move(team.id, "add", bid=amount))
    if any(obstacle.kind == "bid" for obstacle in against):
        return None
    return Bid(
        amount, float(np.mean(amounts <= amount)), len(amounts), position if enough else None
    )
