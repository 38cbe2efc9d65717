"""Runs one build tool: quietly, with progress, and never for ever."""

import re
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from bot.runtime.runner import Progress
from storage.errors import UnavailableError

SILENT_MINUTES = 20  # A Raspberry Pi compiles for several minutes without a word.

if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW  # Also keeps Ctrl-C from it.
    _INTERRUPTS: tuple[int, ...] = ()
else:
    _FLAGS = 0
    _INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class BuildError(Exception):
    """A tool failed. The message is the tool's own, for the host's eyes."""


def run_tool(
    command: Sequence[str | Path],
    log: Path,
    step: str,
    progress: Progress,
    *,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> None:
    """A line such as `40%` from the tool is the share done."""
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            creationflags=_FLAGS,
        ) as process,
    ):
        try:
            _watch(process, log, step, progress)
        finally:
            if process.poll() is None:
                _kill_tree(psutil.Process(process.pid))
    if -process.returncode in _INTERRUPTS:
        raise UnavailableError("Setting up the model was interrupted. Ask again to resume it.")
    if process.returncode:
        said = log.read_text(encoding="utf-8", errors="replace")
        raise BuildError(f"{said}\n{command[0]} stopped with code {process.returncode}.")


def _watch(process: subprocess.Popen[bytes], log: Path, step: str, progress: Progress) -> None:
    heard, heard_at = b"", time.monotonic()
    while process.poll() is None:
        if (said := log.read_bytes()) != heard:
            heard, heard_at = said, time.monotonic()
        elif time.monotonic() - heard_at > SILENT_MINUTES * 60:
            raise BuildError(f"{step}: nothing happened for {SILENT_MINUTES} minutes.")
        percentages = re.findall(rb"^(\d+)%", said, re.MULTILINE)
        progress(step, int(percentages[-1]) / 100 if percentages else None)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)


def _kill_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # So that it starts no more children meanwhile.
        for child in process.children():
            _kill_tree(child)
        process.kill()
