"""The paper's two experiments on a recorded slate. Both take the model as true.

`python -m benchmarks.contests.experiments` also draws their chart for the docs.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analytics.charts import look
from analytics.charts.ranking import Bar, ranking_chart
from analytics.dfs.arena import TO_CHOOSE, Arena
from analytics.dfs.contest import PRESETS, ContestKind
from analytics.dfs.field import FieldSampler, OpponentField
from analytics.dfs.play import Outcomes
from analytics.dfs.slate import Lineup
from analytics.players.calibration import Floats
from analytics.seeds import generator_for
from benchmarks.contests.crowd import standard_error
from benchmarks.contests.data import Recorded, recorded_contests
from benchmarks.contests.entries import PAPERS_ENTRIES, arena_of
from benchmarks.figures import Figure
from testbed import DEFAULT_DATA

_CONTESTS = 3
_MEMBERS = 5
_JUDGED = 20_000
# The paper's gains in expected profit, in per cent.
_INSIDER = {"tournament": 20, "quintuple-up": 1, "double-up": 2}
_POOLED = 44
_IMAGES = Path(__file__).parents[2] / "docs" / "images"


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


def insider_value(arena: Arena, goal: ContestKind, contests: int, seed: int = 0) -> Insider:
    """The field is known exactly only where `arena.sampled` is all of it."""
    rng = generator_for(seed, "fields")
    sampler = FieldSampler(arena.ownership, rng)

    def knowing(fields: Sequence[OpponentField], contest: int) -> list[Lineup]:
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


def experiments(data: Path, each: Recorded, images: Path | None = None) -> Iterator[Figure]:
    def arena(preset: str, size: int, entries: int) -> Arena:
        return arena_of(data, each, PRESETS[preset].contest(size), entries)

    def bar(name: str, gain: float, colour: str = look.BLUE) -> Bar:
        return Bar(name, gain, f"{round(gain):+}%".replace("-", "\N{MINUS SIGN}"), colour)

    insiders, colluders = [], []
    for preset, papers in _INSIDER.items():
        entries = PAPERS_ENTRIES.get(preset, PAPERS_ENTRIES["multiplier"])
        goal = "tournament" if preset == "tournament" else "double-up"
        profits = insider_value(
            arena(preset, 3000 if preset == "double-up" else 10_000, entries), goal, _CONTESTS
        )
        for known, colour in (("ownership", look.BLUE), ("field", look.GREEN)):
            gains = 100 * (getattr(profits, known) - profits.nothing) / profits.nothing.mean()
            title = f"insider, {preset}: % more expected profit from knowing the {known}"
            yield Figure(f"{title} (±{standard_error(gains):.0f}; paper: {papers})", gains.mean())
            insiders.append(bar(preset.capitalize() * (known == "ownership"), gains.mean(), colour))
        insiders.append(bar("", papers, look.GREY))
    group = collusion_value(
        lambda entries: arena("large-tournament", 200_000, entries),
        _MEMBERS,
        PAPERS_ENTRIES["tournament"],
    )
    pooled = group.pooled
    for name, apart in (("identical", group.identical), ("separate", group.separate)):
        title, base = f"pooling against {name} portfolios", apart.profits.mean()
        gains = 100 * (pooled.profits - apart.profits) / base
        yield Figure(
            f"{title}: % more expected profit (±{standard_error(gains):.0f})", gains.mean()
        )
        yield Figure(
            f"{title}: % higher Sortino ratio", 100 * (sortino(pooled) / sortino(apart) - 1)
        )
        fewer = 100 * (apart.loss_chance - pooled.loss_chance)
        yield Figure(f"{title}: points off the chance of a loss", fewer)
        colluders.append(bar(f"{name.capitalize()} portfolios", float(np.mean(gains))))
    if images:
        colluders.insert(1, bar("", _POOLED, look.GREY))
        key = [("Ownership", look.BLUE), ("Whole field", look.GREEN), ("Paper", look.GREY)]
        chart = ranking_chart("An insider's extra profit", insiders, key)
        (images / "insider.png").write_bytes(chart.png())
        chart = ranking_chart(
            "Extra profit from pooling, against", colluders, [("Ours", look.BLUE), key[2]]
        )
        (images / "collusion.png").write_bytes(chart.png())


if __name__ == "__main__":
    recorded = [e for e in recorded_contests(DEFAULT_DATA) if e.is_full_slate and e.has_projections]
    for figure in experiments(DEFAULT_DATA, recorded[-1], _IMAGES):
        print(f"{figure.value:8.1f}  {figure.name}")
