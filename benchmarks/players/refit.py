"""Refit the shipped model of players: `python -m benchmarks.players.refit [--data DIR]`."""

from pathlib import Path

import click

from analytics.players.model import SHIPPED
from benchmarks.coefficients import to_json
from benchmarks.options import data_option
from benchmarks.players.fitting import fit_model


@click.command()
@data_option
def main(data: Path) -> None:
    """Fit the model of players on every recorded season, and replace the shipped coefficients."""
    SHIPPED.write_text(to_json(fit_model(data)))
    click.echo(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
