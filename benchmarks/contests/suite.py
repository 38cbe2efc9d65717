"""Daily fantasy against the field: chances, ownership, fields, the paper's experiments and speed.

`--only` takes a part (chances, ownership, fields, single-game, double-ups, quadratic, experiments,
portfolios, speed), or part of a contest's name, such as 2017-wk02. Whatever it scores, the fits use
every other recorded week. `--against` sets another commit's entries beside ours in portfolios.
"""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.contests.chances import chances, drawn_cash_lines
from benchmarks.contests.crowd import fields, ownership
from benchmarks.contests.data import recorded_contests
from benchmarks.contests.double_ups import double_ups
from benchmarks.contests.experiments import experiments
from benchmarks.contests.portfolios import portfolios
from benchmarks.contests.quadratic import against_highs
from benchmarks.contests.single_game import single_games
from benchmarks.contests.speed import speed
from benchmarks.figures import Figure


def run(data: Path, only: str | None, against: str | None = None) -> Iterable[Figure]:
    def wanted(part: str) -> bool:
        return only is None or only in part

    if wanted("speed"):
        yield from speed(data)
    if only == "speed":
        return
    recorded = recorded_contests(data)
    for name, part in (
        ("chances", chances),
        ("chances", drawn_cash_lines),
        ("ownership", ownership),
        ("fields", fields),
    ):
        yield from part(data, [each for each in recorded if wanted(name) or wanted(each.name)])
    if scored := [each for each in recorded if wanted("double-ups") or wanted(each.name)]:
        yield from double_ups(data, scored)
    if wanted("portfolios"):
        yield from portfolios(recorded, against)
    if wanted("single-game"):
        yield from single_games(data)
    if full := [each for each in recorded if each.is_full_slate and each.has_projections]:
        if wanted("quadratic"):
            yield from against_highs(data, full[-1])
        if wanted("experiments"):
            yield from experiments(data, full[-1])
