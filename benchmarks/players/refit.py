"""Refit the shipped model of players: `python -m benchmarks.players.refit [--data DIR]`."""

from pathlib import Path

import click

from analytics.players.model import SHIPPED
from benchmarks import DEFAULT_DATA
from benchmarks.players.fits import to_json
from benchmarks.players.fitting import fit_model


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=DEFAULT_DATA,
    help="The folder of recorded data.",
)
def main(data: Path) -> None:
    """Fit the model of players on every recorded season, and replace the shipped coefficients."""
    SHIPPED.write_text(to_json(fit_model(data)))
    click.echo(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
