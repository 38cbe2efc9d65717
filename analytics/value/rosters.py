"""A roster against the rest of its league: its strength at each position, and its bye holes."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from analytics.league.history import Team
from analytics.league.slots import can_fill, fill_slots, started_positions
from analytics.players.absence import on_bye
from analytics.season.state import SeasonState
from analytics.value.values import Horizon, Values

# A position that fills a flex slot less often than this is not counted on to fill it.
_RARE_FLEX = 0.25
# One who is less likely than this to be fit in a week cannot be counted on for it.
_COUNTED_ON = 0.5


@dataclass(frozen=True)
class Standing:
    """One team's figure, and its place among the league's from 1. Equals share a place."""

    value: float
    rank: int


@dataclass(frozen=True)
class ByeHole:
    """A week in which byes leave a roster without enough players to start."""

    week: int
    slots: tuple[str, ...]
    # Those on their bye who would otherwise start, and could do so in those slots.
    away: tuple[str, ...]


def standing_among(figures: Mapping[int, float], team: int) -> Standing:
    """Place one team's figure among those of all teams, by their ids."""
    return Standing(figures[team], 1 + sum(other > figures[team] for other in figures.values()))


def position_strengths(
    values: Values, teams: Sequence[Team], team: Team, horizon: Horizon
) -> dict[str, Standing]:
    """Rank a team at each position, by the value of as many players as teams start there."""
    state, strengths = values.state, {}
    ranked = ((p, state.players[p].positions[:1]) for p in values.ranked("season"))
    starters = fill_slots(state.rules.slots * state.rules.teams, ranked)
    started = Counter(state.players[p].position for p in starters if p)
    for position in started_positions(state.rules.slots):
        depth = max(math.ceil(started[position] / state.rules.teams - _RARE_FLEX), 1)
        totals = {}
        for each in teams:
            held = [p for p in each.players if p in state.players]
            own = [
                values.of(p).over(horizon) for p in held if state.players[p].position == position
            ]
            totals[each.id] = round(sum(sorted(own, reverse=True)[:depth]), 2)
        strengths[position] = standing_among(totals, team.id)
    return strengths


def bye_holes(state: SeasonState, team: Team) -> list[ByeHole]:
    """Find the weeks left in which a roster could fill a slot but for byes."""
    players = [p for p in team.players if p in state.outlooks and p not in team.taxi]
    players = [p for p in players if state.outlooks[p].level > 0 and state.players[p].team]
    players.sort(key=lambda p: (-state.outlooks[p].level, p))
    slots, holes = state.rules.slots, []

    def lineup(able: Iterable[str]) -> list[str | None]:
        return fill_slots(slots, ((p, state.players[p].positions) for p in able))

    def empty(starters: Sequence[str | None]) -> Counter[str]:
        return Counter(slot for slot, player in zip(slots, starters, strict=True) if not player)

    fitness = state.forecast(players).fitness
    for week, opponents, chances in zip(state.weeks, state.nfl_weeks, fitness, strict=True):
        fit = [p for p, chance in zip(players, chances, strict=True) if chance >= _COUNTED_ON]
        away = {p for p in fit if on_bye(state.players[p].team, opponents)}
        usual = lineup(fit)
        if unfilled := empty(lineup(p for p in fit if p not in away)) - empty(usual):
            missed = tuple(
                p
                for p in usual
                if p and p in away
                if any(can_fill(slot, state.players[p].positions) for slot in unfilled)
            )
            holes.append(ByeHole(week, tuple(unfilled.elements()), missed))
    return holes
