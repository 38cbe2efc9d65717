"""Input past and below each limit, every case in a child with a cap on memory and time.

It needs Linux, and no recordings.
"""

import multiprocessing
import resource
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.errors import InputError
from benchmarks.faults.input_files import READERS, name_of, oversized, salary_rows
from benchmarks.figures import Figure, at_most
from bot.app import App
from bot.commands.catalog.types import MAX_FILE_BYTES
from bot.commands.dfs import lineups as dfs
from bot.replies.reply import File
from storage.sources.files.tables import write_csv
from testbed.asking import ask, text_of
from testbed.generated import LEAGUE_ID, Clock, GeneratedService
from testbed.loopback import Loopback

# Beyond what the child holds as it starts. A command also starts threads and draws a chart.
_READER_MB, _COMMAND_MB = 200, 1000
_CAP_SECONDS = 300

# It calls its argument once it is set up, and returns what the user is told.
_Work = Callable[[Callable[[], None]], str]


@dataclass(frozen=True)
class Outcome:
    said: str
    cpu_seconds: float


def run(data: Path, only: str | None) -> Iterable[Figure]:
    parts = {"input sizes": _sizes, "input files": _files, "input commands": _commands}
    for name, part in parts.items():
        if (only or "").casefold() in name:
            yield from part()


def _sizes() -> Iterator[Figure]:
    for name, reader in READERS.items():
        for rows in (reader.usual, reader.large):
            read = partial(reader.read, "a.csv", write_csv(reader.rows(rows)))
            start = time.process_time()
            read()
            seconds = time.process_time() - start
            tracemalloc.start()
            read()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield Figure(f"{name}, {rows:,} rows: CPU ms", 1000 * seconds)
            yield Figure(f"{name}, {rows:,} rows: peak MB", peak / 2**20)


def _files() -> Iterator[Figure]:
    wrong = 0
    for fault, content, message in oversized():
        slowest = 0.0
        for name, reader in READERS.items():
            outcome = _capped(partial(_read, reader.read, content), _READER_MB)
            # Long standings are read from the top, so these fail for what they hold.
            is_cut = name == "standings" and fault.startswith("rows")
            wrong += _is_wrong(f"{name}, {fault}", outcome, "column" if is_cut else message)
            slowest = max(slowest, outcome.cpu_seconds)
        yield at_most(f"{fault}: CPU seconds of the slowest refusal", slowest, 2)
    yield at_most("files not refused for their cause, within the caps", wrong, 0)


def _read(read: Callable[[str, bytes], object], content: bytes, ready: Callable[[], None]) -> str:
    ready()
    return f"read as {type(read('a.csv', content)).__name__}"


def _commands() -> Iterator[Figure]:
    slate = {"salaries": File("DKSalaries.csv", write_csv(salary_rows(400)))}
    packed = File("a.zip", b"1" * (MAX_FILE_BYTES + 1))
    picks, players = ", ".join(map(str, range(1, 22))), ", ".join(map(name_of, range(11)))
    quarterbacks = f"{name_of(0)}, {name_of(1)}"
    lineups, trade = "dfs lineups", "trade check"
    cases: dict[str, tuple[str, dict[str, object], str, float]] = {
        "packed salaries": (lineups, {"salaries": packed}, "10 MB", 1),
        "packed projections": (lineups, slate | {"projections": packed}, "10 MB", 1),
        "packed prizes": (lineups, slate | {"prize_file": packed}, "10 MB", 1),
        "packed standings": ("dfs results", {"standings": packed}, "10 MB", 1),
        "packed drafts or rosters": ("admin import", {"file": packed}, "10 MB", 1),
        "21 picks": (trade, {"give": picks, "get": "30"}, "too large", 1),
        "11 players": (trade, {"give": players, "get": "30"}, "too large", 1),
        "long text": (trade, {"give": "1, " * 10**5, "get": "30"}, "1000 characters", 1),
        "501 lineups": (lineups, slate | {"count": 501}, "1 to 500", 1),
        "151 entries": (lineups, slate | {"count": 151, "goal": "tournament"}, "at most 150", 1),
        "a field of 500,001": (lineups, slate | {"field": 500_001}, "2 to 500,000", 1),
        "impossible locks": (lineups, slate | {"lock": quarterbacks}, "no room", 1),
        "impossible overlap": (lineups, slate | {"count": 500, "overlap": 0}, "Loosen", 30),
        "hard overlap": (lineups, slate | {"count": 500, "overlap": 2}, "Your 500", 30),
    }
    # Once here, or each child would load the solver again.
    dfs.warm_up()
    wrong = 0
    with TemporaryDirectory() as folder:
        home = Path(folder)
        connect = partial(_ask, home, "admin connect", {"league": LEAGUE_ID})
        _capped(connect, _COMMAND_MB)
        for name, (command, options, message, seconds) in cases.items():
            outcome = _capped(partial(_ask, home, command, options), _COMMAND_MB)
            wrong += _is_wrong(name, outcome, message)
            yield at_most(f"{name}: CPU seconds", outcome.cpu_seconds, seconds)
    yield at_most("commands that did not end with their cause, within the caps", wrong, 0)


def _ask(home: Path, command: str, options: dict[str, object], ready: Callable[[], None]) -> str:
    with Loopback(GeneratedService()) as server, App(server.settings(home), clock=Clock()) as app:
        ready()
        return text_of(ask(app, command, **options))


def _is_wrong(case: str, outcome: Outcome, message: str) -> bool:
    if wrong := message not in outcome.said:
        print(f'{case}: expected "{message}", got "{outcome.said[:300]}"')
    return wrong


def _capped(work: _Work, megabytes: int) -> Outcome:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=_in_child, args=(work, megabytes, sender)
    )
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(_CAP_SECONDS) else Outcome("hung", _CAP_SECONDS)
    except EOFError:
        return Outcome("crashed", _CAP_SECONDS)
    finally:
        child.kill()
        child.join()


def _in_child(work: _Work, megabytes: int, sender: Connection) -> None:
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + megabytes * 2**20,) * 2)
    starts: list[float] = []
    try:
        said = work(lambda: starts.append(time.process_time()))
    except InputError as error:
        said = str(error)
    sender.send(Outcome(said, time.process_time() - starts[0]))
