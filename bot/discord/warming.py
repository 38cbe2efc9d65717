"""Getting the handlers ready in the background, so that no first answer is slow."""

import gc
import importlib
import logging
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import analytics
from analytics.seeds import fingerprint
from bot.commands import dispatch
from bot.commands.catalog import COMMANDS
from bot.imports import import_without

_LOAD_HANDLERS = "from bot.commands.dispatch import load_handlers; load_handlers()"
# New objects, then collections of the young, then of the middle-aged. A command makes so many
# objects that at Python's own settings full collections come seconds apart, and delay suggestions.
_COLLECT_AFTER = (5000, 5, 50)

log = logging.getLogger(__name__)


def import_handlers() -> None:
    # No kernel of ours calls BLAS, for which numba would load much of SciPy.
    import_without("numba.np.arraymath", "scipy.linalg")
    for module in sorted({command.handler.partition(":")[0] for command in COMMANDS.values()}):
        try:
            importlib.import_module(module)
        except Exception:
            log.exception("%s does not load, so its commands will fail", module)


def warm_handlers(cache: Path, stopping: threading.Event) -> None:
    try:
        _compile_elsewhere(cache / "kernels-compiled", stopping)
        if not stopping.is_set():
            dispatch.load_handlers()
            # Each full collection would stop every thread to look through the libraries again.
            gc.collect()
            gc.freeze()
            gc.set_threshold(*_COLLECT_AFTER)
            log.info("Warmed up.")
    except Exception:
        log.exception("Warming up failed, so first answers may be slow")


def _compile_elsewhere(record: Path, stopping: threading.Event) -> None:
    """Fill numba's cache after an install or an upgrade.

    In this process, compiling could not be interrupted, and would keep its memory for good.
    """
    sources = sorted(Path(analytics.__file__).parent.rglob("*.py"))
    code = fingerprint(version("numba"), [(str(path), path.stat().st_mtime) for path in sources])
    if record.exists() and record.read_text() == code:
        return
    log.info("Compiling the solvers, once. Commands work meanwhile.")
    # Whatever goes wrong there goes wrong here next, and is logged then.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _LOAD_HANDLERS], stderr=subprocess.DEVNULL
    ) as compiler:
        while compiler.poll() is None:
            if stopping.wait(0.1):
                compiler.kill()
                break
    if compiler.returncode == 0:
        # An image's cache may be read-only.
        with suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text(code)
