"""python -m benchmarks NAME: measure one area's accuracy and speed."""

import contextlib
import importlib
import json
import math
import sys
from dataclasses import asdict
from pathlib import Path

import click

from benchmarks.figures import Figure
from benchmarks.inputs import INPUTS
from benchmarks.options import data_option

NAMES = (
    "feeds",
    "contests",
    "picks",
    "lineups",
    "season",
    "value",
    "draft",
    "load",
    "commands",
    "faults",
)
# These time whole commands, so they can time any commit's, on any league.
_COMPARING = ("commands", "load")


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@data_option
@click.option(
    "--only",
    help="Score only the leagues, seasons, slates or parts that hold this text."
    " For commands, load and faults: any number of parts, separated by commas.",
)
@click.option(
    "--against", metavar="COMMIT", help="commands, load, contests: measure that commit too."
)
@click.option(
    "--inputs", type=click.Choice(INPUTS), help="commands, load: which leagues and slates."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
def main(
    name: str, data: Path, only: str | None, against: str | None, inputs: str | None, as_json: bool
) -> None:
    """Measure one area's accuracy and speed."""
    arguments = [data, only]
    if name in _COMPARING:
        arguments += [against, INPUTS[inputs or "usual"]]
    elif name == "contests" and not inputs:
        arguments.append(against)
    elif against or inputs:
        raise click.UsageError(
            "--against is for commands, load and contests; --inputs, the first two."
        )
    figures = []
    with contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout):
        for figure in importlib.import_module(f"benchmarks.{name}.suite").run(*arguments):
            figures.append(figure)
            print(_line(figure), flush=True)
    if as_json:
        rows = [
            asdict(figure) | {"value": float(figure.value) if math.isfinite(figure.value) else None}
            for figure in figures
        ]
        print(json.dumps({"figures": rows}))


def _line(figure: Figure) -> str:
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 1000 else f"{figure.value:.4g}"
    verdict = "met" if figure.met else "MISSED"
    target = "" if figure.target is None else f"  (target {figure.target}: {verdict})"
    return f"{value:>12}  {figure.name}{target}"


if __name__ == "__main__":
    main()
