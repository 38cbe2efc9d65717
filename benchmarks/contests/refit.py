"""Refit the shipped model of the crowd: `python -m benchmarks.contests.refit [--data DIR]`."""

from dataclasses import replace
from pathlib import Path

import click

from analytics.dfs.crowd import SHIPPED, WITH_VENDOR, Crowd
from benchmarks.coefficients import to_json
from benchmarks.contests.fits import KINDS, crowd_without, edge_kept, regression_crowd
from benchmarks.options import data_option


@click.command()
@data_option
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
