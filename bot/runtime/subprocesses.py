"""Calls a function in a child process, so that it can be cancelled and leaves nothing behind."""

import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

import psutil

from storage.errors import UnavailableError

T = TypeVar("T")

SILENT_MINUTES = 20  # A Raspberry Pi compiles for several minutes without a word.
_EXPLAINING_CHARACTERS = 5000

if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW  # Also keeps Ctrl-C from it.
    _INTERRUPTS: tuple[int, ...] = ()
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _FLAGS = 0
    _INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    _LOW_PRIORITY = 5


def run_in_subprocess(work: Callable[[], T], watch: Callable[[str], None]) -> T:
    """Call `work` in a child process and return its result, or raise ChildProcessError.

    `watch` is given all that the child has printed, five times a second, and may raise to cancel.
    The child works in a temporary folder, which also takes its libraries' temporary files.
    """
    root = tempfile.gettempdir()
    # make cannot take a path with a space or a quote, nor Stan one with a comma.
    if os.name != "nt" and re.search(r"[^\w./-]", root):
        root = "/tmp"
    with tempfile.TemporaryDirectory("", "frontoffice-", root, ignore_cleanup_errors=True) as name:
        folder = Path(name).absolute()
        (folder / "work").write_bytes(pickle.dumps(work))
        variables = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        # Not multiprocessing, which would run the main script of a bot that we are part of again.
        with (
            (folder / "log").open("wb") as log,
            subprocess.Popen(
                [sys.executable, "-Pu", "-Xutf8", "-m", __name__, str(os.getpid())],
                cwd=folder,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                creationflags=_FLAGS,
            ) as child,
        ):
            try:
                _follow(child, folder / "log", watch)
            finally:
                if child.poll() is None:
                    _kill_tree(psutil.Process(child.pid))
        if -child.returncode in _INTERRUPTS:
            raise UnavailableError("Work on the model was interrupted. Ask again to resume it.")
        if child.returncode:
            printed = (folder / "log").read_text("utf-8", "replace")[-_EXPLAINING_CHARACTERS:]
            raise ChildProcessError(f"{printed}\nThe process stopped with code {child.returncode}.")
        return cast(T, pickle.loads((folder / "result").read_bytes()))


def _follow(child: subprocess.Popen[bytes], log: Path, watch: Callable[[str], None]) -> None:
    heard, heard_at = "", time.monotonic()
    while child.poll() is None:
        if (printed := log.read_text("utf-8", "replace")) != heard:
            heard, heard_at = printed, time.monotonic()
        elif time.monotonic() - heard_at > SILENT_MINUTES * 60:
            raise ChildProcessError(f"Nothing happened for {SILENT_MINUTES} minutes.")
        watch(printed)
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.2)


def _kill_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # So that it starts no more children meanwhile.
        for child in process.children():
            _kill_tree(child)
        process.kill()


def _is_running(process_id: int) -> bool:
    try:
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _end_with_parent(parent_id: int, folder: Path) -> None:
    """Wait for the parent to be killed, then tidy up as it would have."""
    while _is_running(parent_id):
        time.sleep(0.05)
    for child in psutil.Process().children():
        _kill_tree(child)
    # Twice, as the work may write a last file meanwhile.
    for _ in range(2):
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _work_as_child(parent_id: int, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    watcher = threading.Thread(target=_end_with_parent, args=[parent_id, folder], daemon=True)
    watcher.start()
    # The work can fill every core of a small host, and must not crowd out the answers.
    with suppress(psutil.Error):
        psutil.Process().nice(_LOW_PRIORITY)
    code = 0
    try:
        result = pickle.loads((folder / "work").read_bytes())()
        (folder / "result").write_bytes(pickle.dumps(result))
    except Exception as error:
        code = 1
        with suppress(OSError):  # The disk may be full.
            print(f"{type(error).__name__}: {error}")
    if not _is_running(parent_id):
        watcher.join()
    os._exit(code)  # A library's threads may still call Python while it shuts down.


if __name__ == "__main__":
    _work_as_child(int(sys.argv[1]), Path.cwd())
