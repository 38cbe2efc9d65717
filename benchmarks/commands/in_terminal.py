"""Commands in the terminal, from the start of the process to its end."""

import os
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.builds import INSTALLED_STAN, Build, link_folders
from benchmarks.commands.cases import Case, Scene
from benchmarks.figures import Figure, at_most, times_faster
from benchmarks.load.stage import PATIENCE
from testbed.loopback import Loopback

# A start varies by a quarter from run to run, so the ones that have targets are run several times.
_STARTS = 7
# Two builds differ by less than two runs of one do, so it takes many.
_RACES = 21
_BAD_INPUT = 2


class Terminal:
    """One build's terminal, with a store of its own."""

    def __init__(self, build: Build, sleeper: Loopback, home: Path) -> None:
        home.mkdir()
        self.build, self.home = build, home
        self.environment = os.environ | sleeper.environment(home) | build.environment

    def seconds(self, *arguments: str) -> float:
        """Time a command, or raise CalledProcessError if it fails."""
        start = time.perf_counter()
        subprocess.run(
            self.build.running("-m", "bot.terminal", *arguments),
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=2 * PATIENCE,
            check=True,
        )
        return time.perf_counter() - start

    def ask(self, case: Case) -> float:
        return self.seconds(*case.typed(self.home))


def time_in_terminal(
    build: Build, scene: Scene, setting_up: list[Case], asked: list[Case], home: Path
) -> tuple[dict[str, float], list[Figure]]:
    """Time each case once. Returns the seconds by label, and the figures."""
    taken, faults = {}, 0
    with Loopback(scene.service) as sleeper:
        terminal = Terminal(build, sleeper, home)
        for case in setting_up:
            terminal.ask(case)
        # A running bot would have made these fits after the sync.
        for measure in ("value", "points"):
            curve = ("picks", "curve", f"--measure={measure}")
            terminal.seconds(*curve, *setting_up[0].scope(home))
        typed = {case.label: case.typed(home) for case in asked}
        typed |= {"backup": ["backup", f"--to={home}/a.db"], "restore": ["restore", f"{home}/a.db"]}
        typed["demo"] = ["demo", f"--out={home}"]
        for label, arguments in typed.items():
            try:
                taken[label] = terminal.seconds(*arguments)
            except subprocess.CalledProcessError as error:
                print(f"Not timed in the terminal, {label}: {error.stderr.strip()}")
                faults += error.returncode != _BAD_INPUT
        helps = [terminal.seconds("--help") for _ in range(_STARTS)]
    long = {"demo", *(case.label for case in asked if case.is_long)}
    quick = {label: seconds for label, seconds in taken.items() if label not in long}
    slowest = max(quick, key=quick.__getitem__)
    return taken, [
        Figure(f"terminal: median of {len(quick)}, s", statistics.median(quick.values())),
        Figure(f"terminal: slowest ({slowest}), s", quick[slowest]),
        at_most(f"terminal: --help, median of {_STARTS}, s", statistics.median(helps), 0.3),
        at_most("terminal: faults", faults, 0),
    ]


def race_in_terminal(
    builds: list[Build], scene: Scene, setting_up: list[Case], case: Case, folder: Path
) -> Figure:
    """Time one case several times in each build, by turns."""
    taken = defaultdict[Build, list[float]](list)
    with Loopback(scene.service) as sleeper:
        terminals = [Terminal(build, sleeper, folder / f"race in {build.name}") for build in builds]
        for terminal in terminals:
            # Its first time may fit a curve, or compile.
            for each in (*setting_up, case):
                terminal.ask(each)
        for terminal in terminals * _RACES:
            taken[terminal.build].append(terminal.ask(case))
    medians = [statistics.median(taken[build]) for build in builds]
    return _compared(f"terminal: {case.label}, median of {_RACES}", medians, 1)


def first_demo(builds: list[Build], folder: Path) -> Iterator[Figure]:
    """Time `demo` with no store, numba cache, compiled Stan model or list of fonts.

    Only CmdStan and its compiler are there, as they are downloads; and Python's bytecode, as an
    install compiles it.
    """
    taken = []
    with Loopback(lambda _: None) as nothing:
        for build in builds:
            terminal = Terminal(build, nothing, folder / f"demo of {build.name}")
            cache = terminal.home / "cache"
            if not any(build.cache.expanduser().glob(INSTALLED_STAN)):
                raise RuntimeError("CmdStan is not installed yet. Run frontoffice demo once.")
            link_folders(build.cache, cache, INSTALLED_STAN)
            terminal.environment |= {
                "FRONTOFFICE_CACHE": str(cache),
                "NUMBA_CACHE_DIR": str(terminal.home / "numba"),
                "MPLCONFIGDIR": str(terminal.home / "matplotlib"),
            }
            taken.append(terminal.seconds("demo", f"--out={terminal.home}"))
            # Without a compiler it would still answer, from the prior and much sooner.
            if not any(cache.glob("models-*/pick_value-*")):
                raise RuntimeError(f"The demo of {build.name} compiled no Stan model.")
            if not any((terminal.home / "numba").rglob("*.nbc")):
                raise RuntimeError(f"The demo of {build.name} found compiled kernels elsewhere.")
    yield _compared("first demo on an empty cache, downloads aside", taken, 1.5)


def _compared(name: str, seconds: list[float], target: float) -> Figure:
    if len(seconds) == 1:
        return Figure(f"{name}, s", seconds[0])
    return times_faster(name, *seconds, target)
