"""Every declared command, through Discord and the terminal, on a small and a large league.

It prints a table of every timing, and then the figures. `--only` takes any of these:

- small, large: the league and slate.
- discord, terminal: every command, asked in that way.
- race: a terminal trade check of players, several times.
- entries, overlap: 150 tournament entries, and 150 lineups that share 2 or 3 players.
- first-demo: `demo` on an empty cache.
- Part of a command's name, which narrows discord and terminal.
"""

import asyncio
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.builds import Build, builds_for
from benchmarks.commands.cases import Scene, cases, large_scene, small_scene
from benchmarks.commands.in_discord import discord_figures, discord_ratios, time_in_discord
from benchmarks.commands.in_terminal import first_demo, race_in_terminal, time_in_terminal
from benchmarks.commands.many_lineups import tight_overlaps, tournament_entries
from benchmarks.figures import Figure
from benchmarks.inputs import Inputs
from benchmarks.options import words_of

_SCENES = {"small": small_scene, "large": large_scene}
_EVERY_COMMAND = ("discord", "terminal")
_IN_A_SCENE = (*_EVERY_COMMAND, "race")
_PARTS = (*_IN_A_SCENE, "entries", "overlap", "first-demo")


def run(data: Path, only: str | None, against: str | None, inputs: Inputs) -> Iterator[Figure]:
    words = words_of(only)
    scenes = [name for name in _SCENES if name in words]
    names = [word for word in words if word not in (*_SCENES, *_PARTS)]
    parts = [part for part in _PARTS if part in words]
    if not parts:
        parts = _EVERY_COMMAND if names else _IN_A_SCENE if scenes else _PARTS
    builds = [build for build in builds_for(against) if build]
    salaries = data.resolve() / "dfs" / inputs.salaries
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if any(part in _IN_A_SCENE for part in parts):
            for size in scenes or _SCENES:
                (folder / size).mkdir()
                scene = _SCENES[size](data, inputs)
                for figure in _in_scene(builds, scene, parts, names, folder / size):
                    yield replace(figure, name=f"{size}: {figure.name}")
        if "entries" in parts:
            scene = large_scene(data, inputs)
            yield asyncio.run(tournament_entries(builds, scene, salaries, folder))
        if "overlap" in parts:
            yield from tight_overlaps(builds, salaries)
        if "first-demo" in parts:
            yield from first_demo(builds, folder)


def _in_scene(
    builds: list[Build], scene: Scene, parts: list[str], names: list[str], folder: Path
) -> Iterator[Figure]:
    ours, *others = builds
    setting_up, every = cases(scene)
    asked = [case for case in every if not names or any(name in case.label for name in names)]
    if not asked:
        raise click.UsageError(f"{names[0]} is no command, and none of: {', '.join(_PARTS)}.")
    columns, figures = {}, []

    def in_discord(build: Build):
        # Each build meets the same run of changes.
        scene.service.trades.clear()
        scene.service.corrections.clear()
        home = folder / f"bot of {build.name}"
        timings = asyncio.run(
            time_in_discord(build, scene, setting_up, asked, home, whole=build == ours)
        )
        for label, why in timings.refused.items():
            print(f"Not timed in {build.name}, {label}: {why}")
        return timings

    if "discord" in parts:
        timings = in_discord(ours)
        figures += discord_figures(timings)
        for other in others:
            theirs = in_discord(other)
            figures += discord_ratios(timings, theirs)
            columns[f"first, {other.name}"] = theirs.first
        columns |= {
            "first call": timings.first | timings.long,
            "while preparing": timings.early,
            "later calls": timings.later,
            "autocomplete": timings.suggestion,
        }
    if "terminal" in parts:
        columns["terminal"], more = time_in_terminal(
            ours, scene, setting_up, asked, folder / "shell"
        )
        figures += more
    if columns:
        _print_table(scene.name, [case.label for case in asked], columns)
    yield from figures
    if "race" in parts:
        trade = next(case for case in every if case.label == "trade check of players")
        yield race_in_terminal(builds, scene, setting_up, trade, folder)


def _print_table(scene: str, labels: list[str], columns: dict[str, dict[str, float]]) -> None:
    print(f"{scene + ', s':30}", *(f"{title:>16}" for title in columns))
    for label in dict.fromkeys(
        [*labels, *(label for taken in columns.values() for label in taken)]
    ):
        cells = [f"{taken[label]:.3f}" if label in taken else "" for taken in columns.values()]
        if any(cells):
            print(f"{label:30}", *(f"{cell:>16}" for cell in cells))
