"""Refit the shipped model of the crowd: `python -m benchmarks.contests.refit [--data DIR]`."""

from dataclasses import replace
from pathlib import Path

import click

from analytics.dfs.crowd import SHIPPED, WITH_VENDOR
from benchmarks.coefficients import to_json
from benchmarks.contests.chances import fitted_edge
from benchmarks.contests.fits import KINDS, crowd_without, regression_crowd
from benchmarks.contests.single_game import fit_single_game
from benchmarks.options import data_option


@click.command()
@data_option
def main(data: Path) -> None:
    """Fit ownership and habits on every recorded contest, and replace the shipped coefficients."""
    habits, trust = {}, {}
    for kind in KINDS:
        fitted = crowd_without(data, None, kind)
        habits[kind] = fitted.habits[kind]
        trust[kind] = replace(fitted.trust[kind], edge=fitted_edge(data, kind))
    crowd = replace(regression_crowd(data, None, [*KINDS, WITH_VENDOR]), habits=habits, trust=trust)
    SHIPPED.write_text(to_json(replace(crowd, single_game=fit_single_game(data, crowd))))
    click.echo(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
