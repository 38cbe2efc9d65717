"""Our entries and the benchmark's against the real recorded fields, under one evaluator.

The evaluator draws fresh scores, with means shrunk towards salary and the contest's real
ownership by coefficients from other weeks. Nobody who chooses lineups sees that ownership.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from analytics.dfs.arena import TO_CHOOSE, Arena, usual_overlap
from analytics.dfs.contest import Contest, Kind
from analytics.dfs.play import LARGEST_FIELD, Outcomes, Played
from analytics.dfs.scores import forecast_scores
from analytics.dfs.slate import Lineup, Wishes
from analytics.dfs.solver import Solver
from analytics.seeds import generator_for
from benchmarks.contests.crowd import standard_error
from benchmarks.contests.data import Recorded
from benchmarks.contests.fits import crowd_without, players_without
from benchmarks.figures import Figure, at_least

# The paper's numbers of entries, but within the sites' limit of 3% of a field.
ENTRIES = {"tournament": 50, "multiplier": 25, "double-up": 10}
_JUDGED = 20_000


@dataclass(frozen=True, eq=False)
class Trial:
    recorded: Recorded
    group: str
    # By whose entries: under the evaluator, and with the real scores.
    judged: dict[str, Outcomes]
    real: dict[str, Outcomes]
    # Our entries' lead over the field in points: as we saw it, by the evaluator, and really.
    leads: tuple[float, float, float]


def arena_of(data: Path, each: Recorded, contest: Contest, entries: int) -> Arena:
    crowd = crowd_without(data, each.week, contest.kind)
    return Arena(each.plain, contest, entries, crowd, players_without(data, each.week))


def trial(data: Path, each: Recorded) -> Trial:
    contest, market, field = each.contest, each.market, each.field
    is_multiplier = contest.is_flat and contest.paid > 1 and contest.kind == "tournament"
    group = "multiplier" if is_multiplier else contest.kind
    goal: Kind = "tournament" if group == "tournament" else "double-up"
    count = max(1, min(ENTRIES[group], int(0.03 * contest.size)))
    # Our entries are added to the recorded ones.
    contest = replace(contest, size=contest.size + count)
    arena, rng = arena_of(data, each, contest, count), generator_for(each.name)
    played = arena.play(TO_CHOOSE[goal], rng)
    entries = {
        "ours": arena.choose(goal, rng, played=played),
        "benchmark": best_by(each, market.points, count, stack=1),
        "the paper's": arena.choose(goal, rng, "paper", played),
    }
    if goal == "double-up":
        entries["benchmark without a stack"] = best_by(each, market.points, count)
    forecast = forecast_scores(market, players_without(data, each.week), arena.trust, each.owned)
    fresh = generator_for(each.name, "evaluator")
    counts = fresh.multivariate_hypergeometric(field.counts, min(field.size, LARGEST_FIELD))
    sampled = replace(field, counts=counts)
    judge = Played(market, contest, field.size, forecast, [sampled], _JUDGED, fresh)
    opponents = each.placed.standings.points
    scores = {name: each.scored[np.array(rows)].sum(axis=1) for name, rows in entries.items()}
    ours = entries["ours"]
    return Trial(
        each,
        group,
        {name: judge.outcomes(lineups) for name, lineups in entries.items()},
        {name: _really(contest, own, opponents) for name, own in scores.items()},
        (played.lead(ours), judge.lead(ours), scores["ours"].mean() - opponents.mean()),
    )


def _really(contest: Contest, own: np.ndarray, opponents: np.ndarray) -> Outcomes:
    won = contest.prizes(own, np.concatenate([own, opponents]))
    return Outcomes(won.sum(keepdims=True), (won > 0).sum(keepdims=True), len(own), contest.fee)


def best_by(each: Recorded, points: np.ndarray, count: int, stack: int = 0) -> list[Lineup]:
    market = each.market
    unpicked = frozenset(np.flatnonzero(market.points <= 0).tolist())
    wishes = Wishes(banned=unpicked, stack=stack, overlap=usual_overlap(market.slate.format.size))
    return Solver(market.slate, wishes).best(points, count).lineups


def backtest(data: Path, contests: Sequence[Recorded]) -> Iterator[Figure]:
    trials = [trial(data, each) for each in contests if each.standings]
    for group in ENTRIES:
        if own := [each for each in trials if each.group == group]:
            yield from _report(group, own)


def _report(group: str, trials: Sequence[Trial]) -> Iterator[Figure]:
    unit = "% return" if group == "tournament" else "% cashed"

    def measure(outcomes: Outcomes) -> np.ndarray:
        if group == "tournament":
            return 100 * outcomes.profits / (outcomes.entries * outcomes.fee)
        return 100 * outcomes.cashed / outcomes.entries

    weeks = sorted({each.recorded.week for each in trials})
    for table in ("judged", "real"):
        label = f"{group}s, {'evaluator' if table == 'judged' else 'real scores'}"
        # By whose entries, [week][simulation], averaged over the week's contests.
        results = {
            name: [
                np.mean(
                    [measure(getattr(t, table)[name]) for t in trials if t.recorded.week == w], 0
                )
                for w in weeks
            ]
            for name in trials[0].judged
        }
        means = {name: np.array([week.mean() for week in rows]) for name, rows in results.items()}
        for week, ours, theirs in zip(weeks, results["ours"], results["benchmark"], strict=True):
            error = f", ±{standard_error(ours - theirs):.1f}" if table == "judged" else ""
            name = (
                f"{label}, {week[0]} week {week[1]}: ours less the benchmark's {unit}"
                f" ({ours.mean():.1f} and {theirs.mean():.1f}{error})"
            )
            gain = (ours - theirs).mean()
            is_held = (group, table) == ("tournament", "judged")
            yield at_least(name, gain, 0) if is_held else Figure(name, gain)
        for name, values in means.items():
            yield Figure(f"{label}: {unit}, {name}, over {len(weeks)} weeks", values.mean())
        for other in [name for name in means if name != "ours"]:
            gains = means["ours"] - means[other]
            name = f"{label}: ours less {other} (±{standard_error(gains):.1f} between weeks)"
            is_held = (group, table, other) == ("double-up", "judged", "benchmark")
            yield at_least(name, gains.mean(), 0) if is_held else Figure(name, gains.mean())
        if (group, table) == ("tournament", "judged") and means["benchmark"].mean() > 0:
            ratio = means["ours"].mean() / means["benchmark"].mean()
            yield at_least(f"{label}: our expected profit over the benchmark's", ratio, 2)
    for length, is_full in (("full", True), ("short", False)) if group == "tournament" else ():
        own = [each.judged for each in trials if each.recorded.is_full_slate == is_full]
        if gains := [(measure(o["ours"]) - measure(o["the paper's"])).mean() for o in own]:
            name = f"{len(gains)} tournaments on {length} slates, evaluator: ours less the paper's"
            yield Figure(f"{name} (±{standard_error(gains):.1f})", np.mean(gains))
    for name in trials[0].judged:
        losing = np.mean([each.judged[name].loss_chance for each in trials])
        yield Figure(f"{group}s, evaluator: chance of losing money, {name}", losing)
    leads = np.array([each.leads for each in trials])
    for how, lead in zip(("as we saw it", "by the evaluator", "really"), leads.T, strict=True):
        yield Figure(f"{group}s: our lead over the field in points, {how}", lead.mean())
