"""The lineup solver: known answers, speed on every salary file, and races against two peers.

`--only` takes a part (answers, files, vectors, overlap, compile, peers, controlled,
duplicates), a peer, or part of a file's name.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from analytics.dfs.entries import Approach, make_lineups
from analytics.dfs.rules import obeys
from analytics.dfs.rules_text import RuleBook
from analytics.dfs.slate import Slate, Wishes
from analytics.dfs.solver import Solver, most_points
from analytics.errors import InputError
from benchmarks.figures import Figure, at_least, at_most, between
from benchmarks.lineups import peers
from benchmarks.lineups.duplicates import duplicate_figures
from benchmarks.lineups.peers import APPEARANCES, COUNT, OVERLAP, PEERS
from storage.sources.files.salaries import read_salaries

REFERENCE = "dk-nfl-upload-salaries.csv"
KNOWN_POINTS = {1: 167.40, 20: 166.35, 150: 165.16}
RACES = {"plain": 1000, "ruled": 100}
# The race with every kind of rule, for the one peer that has them all.
CONTROLLED, CONTROLLED_PEER, CONTROLLED_TARGET = "controlled", "pydfs-lineup-optimizer", 200
# A peer is stopped after this long, or at twice the target ratio if that is later.
PEER_SECONDS = 60
_ROOT = Path(__file__).parents[2]


def run(data: Path, only: str | None) -> Iterable[Figure]:
    def wanted(*names: str) -> bool:
        return only is None or any(only in name for name in names)

    files = [*data.glob("dfs/salaries/*.csv"), *data.glob("dfs/slates/*/salaries.csv")]
    reference = data / "dfs/salaries" / REFERENCE
    if chosen := [path for path in sorted(files) if wanted("files", str(path.relative_to(data)))]:
        yield from _every_file(chosen)
    if wanted("compile"):
        yield Figure("seconds to compile the solver, once after installing", _compile_seconds())
    if wanted("duplicates"):
        yield from duplicate_figures(data)
    if not reference.exists():
        return
    if wanted("answers"):
        points = _solve(reference, "plain")
        for rank, known in KNOWN_POINTS.items():
            yield between(
                f"points of lineup {rank}", points[rank - 1], known - 0.005, known + 0.005
            )
    if wanted("vectors"):
        yield from _vectors(reference)
    for overlap in (2, 3) if wanted("overlap") else ():
        yield from _tight(reference, overlap)
    for peer in PEERS:
        for race in RACES if wanted("peers", peer) else ():
            yield from _race(reference, peer, race)
    if wanted("peers", CONTROLLED_PEER, CONTROLLED):
        yield from _race(reference, CONTROLLED_PEER, CONTROLLED)


def _wishes(slate: Slate, race: str) -> Wishes:
    if race == "plain":
        return Wishes()
    book = RuleBook(slate, COUNT)
    if race == CONTROLLED:
        rules = [
            *(f"{name} max {share}%" for name, share in peers.MOST_SHARES.items()),
            *(f"{name} min {share}%" for name, share in peers.LEAST_SHARES.items()),
            *(f"at most 1 of {', '.join(names)}" for names in peers.AT_MOST_ONE),
            *(f"if {one} then {other}" for one, other in peers.IF_THEN),
        ]
        book.read("; ".join([*rules, "no defence against my players", "no TE in flex"]))
    return replace(book.wishes(), stack=1, overlap=OVERLAP, appearances=APPEARANCES)


def _solve(path: Path, race: str) -> list[float]:
    """From the file to the lineups, as the peers are timed."""
    slate = read_salaries(path.name, path.read_bytes()).slate
    points, wishes = [player.average or 0.0 for player in slate.players], _wishes(slate, race)
    approach = Approach(range(COUNT), most_points(points), wishes)
    lineups = make_lineups(slate, wishes, approach, lambda done: None).lineups
    return [slate.points_of(lineup, points) for lineup in lineups.values()]


def _seconds(path: Path, race: str, repeats: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        _solve(path, race)
        return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def _tight(path: Path, overlap: int) -> Iterator[Figure]:
    slate = read_salaries(path.name, path.read_bytes()).slate
    points = [player.average or 0.0 for player in slate.players]
    start = time.process_time()
    solution = Solver(slate, Wishes(overlap=overlap)).best(points, COUNT)
    found, title = len(solution.lineups), f"{COUNT} lineups with an overlap of {overlap}"
    yield Figure(f"{title}: CPU seconds", time.process_time() - start)
    yield at_least(f"{title}: found", found, COUNT)
    yield Figure(f"{title}: proven the best", found - solution.unproven)


def _every_file(paths: list[Path]) -> Iterator[Figure]:
    solvable = []
    for path in paths:
        try:
            if any(_solve(path, "plain")):
                solvable.append(path)
        except InputError as error:
            print(f"Skipped {path.name}: {error}")
    yield Figure("salary files with averages and a legal lineup", len(solvable))
    for race in RACES if solvable else ():
        seconds = [_seconds(path, race, 1) for path in solvable]
        yield Figure(f"{race}: seconds for {COUNT} lineups, median file", median(seconds))
        yield at_most(f"{race}: seconds for {COUNT} lineups, slowest file", max(seconds), 1)


def _vectors(path: Path) -> Iterator[Figure]:
    slate = read_salaries(path.name, path.read_bytes()).slate
    means = np.array([max(player.average or 0.0, 0.1) for player in slate.players])
    draws = np.random.default_rng(0).gamma(2.5, means / 2.5, (500, len(means)))
    for name, wishes in (("no rules", Wishes()), ("a stack", Wishes(stack=1))):
        solver = Solver(slate, wishes)
        solver.best(means)
        start = time.perf_counter()
        for points in draws:
            solver.best(points)
        rate = len(draws) / (time.perf_counter() - start)
        yield Figure(f"simulated weeks solved a second, {name}", rate)


def _compile_seconds() -> float:
    script = (
        "import time; from bot.commands.dfs.lineups import warm_up;"
        "start = time.perf_counter(); warm_up(); print(time.perf_counter() - start)"
    )
    with tempfile.TemporaryDirectory() as cache:
        return float(run_python("-c", script, NUMBA_CACHE_DIR=cache))


def _race(path: Path, peer: str, race: str) -> Iterator[Figure]:
    target = RACES.get(race, CONTROLLED_TARGET)
    ours, seconds = _solve(path, race), _seconds(path, race, 9)
    allowed = max(PEER_SECONDS, 2 * target * seconds)
    output = run_python(
        "-m", "benchmarks.lineups.peers", peer, str(path.resolve()), race, str(allowed)
    )
    times, made = zip(*(json.loads(x) for x in output.splitlines() if x[:1] == "["), strict=True)
    name, theirs = f"{race}, {peer}", [points for points, _ in made]
    if race == CONTROLLED:
        broken = _breaking(path, [ids for _, ids in made])
        yield at_most(f"{name}: its lineups that break the rules as we read them", broken, 0)
        yield at_least(f"{name}: our lineups", len(ours), COUNT)
    yield Figure(f"{name}: our seconds for {COUNT} lineups", seconds)
    yield Figure(f"{name}: lineups that it made in {times[-1]:.0f} seconds", len(theirs))
    bound = " (a lower bound: it was stopped early)" if len(theirs) < COUNT else ""
    yield at_least(f"{name}: times faster{bound}", times[-1] / seconds, target)
    if race == "plain":
        gap = max(abs(a - b) for a, b in zip(ours, theirs, strict=False))
        yield at_most(f"{name}: largest difference in points, rank by rank", gap, 0.005)
    else:
        # Ties broken another way lead to other lineups later, so ranks need not match.
        gap = float(np.mean(ours[: len(theirs)]) - np.mean(theirs))
        yield Figure(f"{name}: our mean points less its, over those lineups", gap)


def _breaking(path: Path, lineups: list[list[str]]) -> int:
    """Count the peer's lineups that we would not allow, to show that the rules are the same."""
    slate = read_salaries(path.name, path.read_bytes()).slate
    place, wishes = {p.id: i for i, p in enumerate(slate.players)}, _wishes(slate, CONTROLLED)
    return sum(not obeys(slate, wishes, tuple(map(place.__getitem__, ids)), {}) for ids in lineups)


def run_python(*arguments: str, **environment: str) -> str:
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=_ROOT, env=os.environ | environment, text=True)
