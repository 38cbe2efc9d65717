"""Refit the shipped coefficients of value: `python -m benchmarks.value.refit [--data DIR]`."""

from dataclasses import replace
from pathlib import Path

import click

from analytics.value.coefficients import SHIPPED, shipped_value_model
from benchmarks.coefficients import to_json
from benchmarks.options import data_option
from benchmarks.value.defenders import defender_cohorts
from benchmarks.value.later import fit_careers, fit_defenders, fit_dissent
from benchmarks.value.rest_of_season import fit_experts
from benchmarks.value.this_season import fit_level


@click.command()
@data_option
def main(data: Path) -> None:
    """Fit on every recorded season, and replace the shipped coefficients."""
    careers = fit_careers(data)
    careers |= fit_defenders(defender_cohorts(data), careers["WR"])
    dissent, experts = fit_dissent(data, careers), fit_experts(data)
    fitted = replace(fit_level(data), experts=experts, careers=careers, dissent=dissent)
    SHIPPED.write_text(to_json(replace(fitted, discount=shipped_value_model().discount)))
    click.echo(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
