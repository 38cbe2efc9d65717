"""The one rule for replacement level, and the unit of value that follows from it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analytics.league.rules import Rules
from analytics.league.slots import (
    POSITIONS,
    SLOT_POSITIONS,
    STREAMED,
    fill_slots,
    started_positions,
)
from analytics.players.absence import LONG_GONE
from analytics.players.calibration import Floats
from analytics.players.outlook import Outlook

# How readily managers spend a bench spot on a position, for each starter that it has.
_BENCH_APPETITE = {"K": 0.15, "DEF": 0.15, "DL": 0.4, "LB": 0.4, "DB": 0.4}
# The same where a team starts about one, as with quarterbacks and tight ends in most leagues.
_LONE_APPETITE, _LONE = 0.5, 1.5
# Choosing a kicker or a defence by the week's matchup beats all but this share of the starters.
_STREAMER = 0.35
# The positions that compete for bench spots, and how many of each are held for each starter
# however little they score.
_UNITS = (("RB", "WR", "TE"), ("DL", "LB", "DB"))
_FEWEST_HELD = 1.5
# Byes let so many times as many players start as there are slots.
_WITH_BYES = 1.1
# Teams differ, so the level that it takes to start does too, by this share of it.
_BAR_SPREAD = 0.12
# Injury tags that last for weeks.
LONG_TAGS = ("IR", "PUP", "NA", "DNR")


@dataclass(frozen=True, eq=False)
class Replacement:
    """One position's bars in one league, in points a game."""

    # What any manager can get from a free agent.
    free_agent: float
    # The last player who starts somewhere in the league.
    last_starter: float
    # Of every player who is not away for long, best first.
    levels: Floats

    def lineup_points(self, expected: ArrayLike, spread: ArrayLike) -> Floats:
        """Find the points over a free agent that a player's game brings to a starting lineup.

        His projection will be about `expected`, give or take `spread`, and he counts only when it
        makes him a starter.
        """
        mean, variance = np.asarray(expected, float), np.square(spread)
        width = np.sqrt(variance + self._bar_spread**2 + 1e-9)
        score = np.clip((mean - self.last_starter) / width, -8, 8)
        # The normal distribution function, to three decimals.
        starts = 0.5 + 0.5 * np.tanh(score * (0.79788 + 0.03568 * score**2))
        rises = variance / width * np.exp(-(score**2) / 2) / np.sqrt(2 * np.pi)
        points: Floats = np.maximum((mean - self.free_agent) * starts + rises, 0)
        return points

    def draw_bars(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        """Draw the projection that it takes to start for one team or another."""
        return self.last_starter + self._bar_spread * rng.standard_normal(shape)

    @property
    def _bar_spread(self) -> float:
        """Nobody starts a player who is worse than a free agent."""
        return min(_BAR_SPREAD * self.last_starter, (self.last_starter - self.free_agent) / 2)


def players_held(
    rules: Rules, starters: Mapping[str, float], levels: Mapping[str, Sequence[float]]
) -> dict[str, int]:
    """Count, by position, the players who are better than a free agent.

    `starters` is how many the whole league starts, and `levels` are best first. Benches are shared
    out in proportion, up to one backup a starter: deeper ones hold prospects, who are no help this
    week. Positions that share a flex slot share their benches too, and the best players get them.
    """
    appetite = {
        position: _BENCH_APPETITE.get(position, _LONE_APPETITE if n < _LONE * rules.teams else 1)
        for position, n in starters.items()
    }
    claims = sum(appetite[position] * n for position, n in starters.items())
    held = {}
    for position, n in starters.items():
        backups = min(appetite[position] * rules.teams * rules.bench / max(claims, 1), 1)
        held[position] = round(n * (_STREAMER if position in STREAMED else 1 + backups))
    flexible = {p for slot in rules.slots if slot not in POSITIONS for p in SLOT_POSITIONS[slot]}
    for unit in _UNITS:
        shared = [position for position in unit if position in flexible and position in held]
        least = {p: min(round(_FEWEST_HELD * starters[p]), held[p]) for p in shared}
        others = sorted((-level, p) for p in shared for level in levels[p][least[p] :])
        more = Counter(p for _, p in others[: sum(held[p] - least[p] for p in shared)])
        held |= {position: least[position] + more[position] for position in shared}
    return held


def replacement_levels(rules: Rules, outlooks: Iterable[Outlook]) -> dict[str, Replacement]:
    """Find the bars of each position that the league starts.

    They follow from its slots, bench and scoring, and not from whom its managers happen to hold.
    """
    levels: dict[str, list[float]] = {position: [] for position in started_positions(rules.slots)}
    around = [
        o
        for o in outlooks
        if o.position in levels and o.level > 0
        if o.missed < LONG_GONE and o.status not in LONG_TAGS
    ]
    around.sort(key=lambda o: (-o.level, o.id))
    for outlook in around:
        levels[outlook.position].append(outlook.level)
    slots = rules.slots * rules.teams
    lineups = fill_slots(slots, ((o.id, (o.position,)) for o in around))
    position_of = {o.id: o.position for o in around}
    seated = Counter((s, position_of[id_]) for s, id_ in zip(slots, lineups, strict=True) if id_)
    starters = {p: sum(n for (_, own), n in seated.items() if own == p) for p in levels}

    def level(position: str, rank: int) -> float:
        return levels[position][: max(rank, 1)][-1] if levels[position] else 0.0

    free = {p: level(p, held + 1) for p, held in players_held(rules, starters, levels).items()}
    found = {}
    for position, free_agent in with_rivals(rules, free, seated).items():
        last = level(position, round(_WITH_BYES * starters[position]))
        found[position] = Replacement(free_agent, max(last, free_agent), np.array(levels[position]))
    return found


def with_rivals(
    rules: Rules, free_agents: Mapping[str, float], seated: Mapping[tuple[str, str], float]
) -> dict[str, float]:
    """Raise a position's free agent to that of another who could take over its usual flex slot.

    A second quarterback in a superflex slot makes way for a back or a receiver. `seated` is how
    many the whole league starts, by slot and position.
    """
    starters = {p: sum(n for (_, own), n in seated.items() if own == p) for p in free_agents}
    found = {}
    for position, own in free_agents.items():
        rivals = [
            free_agents[rival]
            for slot in set(rules.slots)
            if seated.get((slot, position), 0) > rules.teams * rules.slots.count(slot) / 2
            for rival in SLOT_POSITIONS[slot]
            if starters.get(rival, 0) >= _LONE * rules.teams
        ]
        found[position] = max([own, *rivals])
    return found
