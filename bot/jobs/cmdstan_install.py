"""Installs conda-forge's CmdStan, with its C++ compiler, into a folder of our own."""

import os
import shutil
import sys
from pathlib import Path

from bot.jobs.cmdstan_tools import run_tool
from bot.runtime.runner import Progress

_COMPLETE = "complete"
_SCRIPT = Path(__file__).with_name("cmdstan_download.py")


def is_installed(prefix: Path) -> bool:
    return (prefix / _COMPLETE).exists()


def install(prefix: Path, version: str, progress: Progress) -> None:
    """Start afresh, keeping only the finished downloads of a try that was cut off."""
    downloads = prefix.with_name("cmdstan-downloads")
    if prefix.exists():
        shutil.rmtree(prefix)
    for folder in (prefix, downloads):
        folder.mkdir(mode=0o700, exist_ok=True)  # Packages ship files that the group may write.
    run_tool(
        [sys.executable, "-P", _SCRIPT, f"cmdstan={version}", prefix, downloads, str(os.getpid())],
        downloads / "output.log",
        "Installing Stan (first time only)",
        progress,
    )
    (prefix / _COMPLETE).touch()
    shutil.rmtree(downloads, ignore_errors=True)
