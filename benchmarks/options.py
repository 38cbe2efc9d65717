"""The option that every benchmark and refit takes."""

from pathlib import Path

import click

from testbed import DEFAULT_DATA

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=DEFAULT_DATA,
    help="The folder of recordings.",
)
