"""The options that benchmarks and refits share."""

from collections.abc import Sequence
from pathlib import Path

import click

from testbed import DEFAULT_DATA

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=DEFAULT_DATA,
    help="The folder of recordings.",
)


def words_of(only: str | None) -> list[str]:
    """Split what --only was given at its commas."""
    return [word.strip().casefold() for word in (only or "").split(",") if word.strip()]


def chosen_parts(only: str | None, parts: Sequence[str]) -> list[str]:
    """List the parts that --only names, or all of them if it names none."""
    words = words_of(only)
    if unknown := [word for word in words if word not in parts]:
        raise click.UsageError(f"There is no part {unknown[0]}. There are: {', '.join(parts)}.")
    return [part for part in parts if part in words or not words]
