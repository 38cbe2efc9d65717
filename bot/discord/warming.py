"""Getting the handlers ready in the background, so that no first answer is slow."""

import importlib
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import analytics
from analytics.seeds import fingerprint
from bot.commands import dispatch
from bot.commands.catalog import COMMANDS
from bot.runtime.runner import StoppedError
from bot.runtime.subprocesses import run_in_subprocess
from storage.errors import UnavailableError

log = logging.getLogger(__name__)


def import_handlers() -> None:
    """Import the module of every command, logging any that fails."""
    for module in sorted({command.handler.partition(":")[0] for command in COMMANDS.values()}):
        try:
            importlib.import_module(module)
        except Exception:
            log.exception("%s does not load, so its commands will fail", module)


def warm_handlers(cache: Path, stopping: threading.Event, when_warm: Callable[[], None]) -> None:
    """Compile and load the handlers' numba kernels and charts, then call `when_warm`."""
    try:
        _compile_in_subprocess(cache / "kernels-compiled", stopping)
        if not stopping.is_set():
            dispatch.load_handlers()
            when_warm()
            log.info("Warmed up.")
    except Exception:
        log.exception("Warming up failed, so first answers may be slow")


def _compile_in_subprocess(record: Path, stopping: threading.Event) -> None:
    """Fill numba's cache after an install or an upgrade.

    In this process, compiling could not be interrupted, and would keep its memory for good.
    """
    sources = sorted(Path(analytics.__file__).parent.rglob("*.py"))
    code = fingerprint(version("numba"), [(str(path), path.stat().st_mtime) for path in sources])
    if record.exists() and record.read_text() == code:
        return
    log.info("Compiling the solvers, once. Commands work meanwhile.")

    def watch(_printed: str) -> None:
        if stopping.is_set():
            raise StoppedError

    # Whatever goes wrong there recurs here, and is logged then. The cache may be read-only.
    with suppress(OSError, StoppedError, UnavailableError):
        run_in_subprocess(dispatch.load_handlers, watch)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(code)
