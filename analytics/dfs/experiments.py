"""Haugh and Singal's two experiments, on what the sites forbid. Both take the model as true."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.dfs.arena import TO_CHOOSE, Arena
from analytics.dfs.contest import Kind
from analytics.dfs.field import Field, FieldSampler
from analytics.dfs.play import Outcomes
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats
from analytics.seeds import generator_for

_JUDGED = 20_000


@dataclass(frozen=True, eq=False)
class Insider:
    """Expected profit in each of several contests, by what the entrant knew beforehand."""

    nothing: Floats
    ownership: Floats
    field: Floats


@dataclass(frozen=True, eq=False)
class Collusion:
    """What a group wins together, by how its members chose."""

    # All enter one member's portfolio, as in the paper.
    identical: Outcomes
    # Each builds his own, knowing nothing of the others'.
    separate: Outcomes
    pooled: Outcomes


def insider_value(arena: Arena, goal: Kind, contests: int, seed: int = 0) -> Insider:
    """The field is known exactly only where `arena.sampled` is all of it."""
    rng = generator_for(seed, "fields")
    sampler = FieldSampler(arena.ownership, rng)

    def knowing(fields: Sequence[Field], contest: int) -> list[Lineup]:
        # All three choose on the same scores, so that they differ only in what they know.
        played = arena.play(TO_CHOOSE[goal], generator_for(seed, contest), fields=fields)
        return arena.choose(goal, generator_for(seed, contest, "choice"), "simulated", played)

    unknown = [sampler.draw(arena.sampled) for _ in range(24)]
    profits = []
    for contest in range(contests):
        owned = arena.ownership.draw(rng)
        real, *alike = (sampler.draw(arena.sampled, owned) for _ in range(9))
        judge = arena.play(_JUDGED, rng, fields=[real])
        choices = (knowing(fields, contest) for fields in (unknown, alike, [real]))
        profits.append([judge.outcomes(lineups).profits.mean() for lineups in choices])
    return Insider(*np.array(profits).T)


def collusion_value(
    arena_for: Callable[[int], Arena], members: int, entries: int, seed: int = 0
) -> Collusion:
    """`arena_for` gives the tournament as someone with so many entries sees it."""
    rng = generator_for(seed, "collusion")
    one, group = arena_for(entries), arena_for(members * entries)
    own = [one.choose("tournament", rng) for _ in range(members)]
    judge = group.play(_JUDGED, rng)
    return Collusion(
        judge.outcomes(own[0] * members),
        judge.outcomes([lineup for lineups in own for lineup in lineups]),
        judge.outcomes(group.choose("tournament", rng)),
    )


def sortino(outcomes: Outcomes) -> float:
    """Mean profit over the root mean square of the losses."""
    profits = outcomes.profits
    return float(profits.mean() / np.sqrt(np.mean(np.minimum(profits, 0) ** 2)))
