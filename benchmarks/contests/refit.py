"""Refit the shipped model of the crowd: `python -m benchmarks.contests.refit [--data DIR]`."""

import json
import re
from dataclasses import asdict, replace
from pathlib import Path

import click

from analytics.dfs.crowd import SHIPPED, WITH_VENDOR, Crowd
from benchmarks import DEFAULT_DATA
from benchmarks.contests.fits import KINDS, crowd_without, edge_kept, regression_crowd


def to_json(crowd: Crowd) -> str:
    """Four significant digits, and each list of numbers on one line."""
    rounded = json.loads(json.dumps(asdict(crowd)), parse_float=lambda x: float(f"{float(x):.4g}"))
    text = json.dumps(rounded, indent=1)
    return re.sub(r"\[[^][]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=DEFAULT_DATA,
    help="The folder of recorded data.",
)
def main(data: Path) -> None:
    """Fit ownership and habits on every recorded contest, and replace the shipped coefficients."""
    habits, trust = {}, {}
    for kind in KINDS:
        fitted = crowd_without(data, None, kind)
        expected, real, error = edge_kept(data, kind)
        # The benefit of the doubt goes to the user's money.
        edge = min(max(real - error, 0) / expected, 1) if expected > 0 else 0.0
        habits[kind], trust[kind] = fitted.habits[kind], replace(fitted.trust[kind], edge=edge)
    regressions = regression_crowd(data, None, [*KINDS, WITH_VENDOR]).regressions
    SHIPPED.write_text(to_json(Crowd(regressions, habits, trust)))
    click.echo(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
