"""Daily fantasy against the field: ownership, fields, lineups, the paper's experiments and speed.

`--only` takes a part (ownership, fields, lineups, double-ups, edge, quadratic, experiments,
speed), or part of a contest's name, such as 2017-wk02. Whatever it scores, the fits use every other
recorded week.
"""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.contests.backtest import backtest
from benchmarks.contests.crowd import fields, ownership
from benchmarks.contests.data import recorded_contests
from benchmarks.contests.double_ups import double_ups
from benchmarks.contests.experiments import experiments
from benchmarks.contests.fits import KINDS, edge_kept
from benchmarks.contests.quadratic import against_highs
from benchmarks.contests.speed import speed
from benchmarks.figures import Figure


def run(data: Path, only: str | None) -> Iterable[Figure]:
    def wanted(part: str) -> bool:
        return only is None or only in part

    if wanted("speed"):
        yield from speed(data)
    if only == "speed":
        return
    recorded = recorded_contests(data)
    for name, part in (("ownership", ownership), ("fields", fields), ("lineups", backtest)):
        yield from part(data, [each for each in recorded if wanted(name) or wanted(each.name)])
    if scored := [each for each in recorded if wanted("double-ups") or wanted(each.name)]:
        yield from double_ups(data, scored)
    for kind in KINDS if wanted("edge") else ():
        expected, real, error = edge_kept(data, kind)
        title = f"{kind}s: near-best lineups' real lead over the field"
        yield Figure(f"{title} (±{error:.1f}; expected {expected:.1f})", real)
    if full := [each for each in recorded if each.is_full_slate and each.has_projections]:
        if wanted("quadratic"):
            yield from against_highs(data, full[-1])
        if wanted("experiments"):
            yield from experiments(data, full[-1])
