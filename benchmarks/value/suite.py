"""Players' values against what followed. `--only` takes a part, or a season such as 2024."""

import importlib
from collections.abc import Iterable
from pathlib import Path

from benchmarks.figures import Figure

# Each is a module with `run(data, season)`, where a season of None stands for all.
_PARTS = (
    "later_figures",
    "this_season",
    "season_figures",
    "weekly",
    "intervals",
    "agreement",
    "waivers",
    "trades",
)


def run(data: Path, only: str | None) -> Iterable[Figure]:
    season = int(only) if only and only.isdecimal() else None
    for part in _PARTS:
        if season or not only or only in part:
            yield from importlib.import_module(f"benchmarks.value.{part}").run(data, season)
