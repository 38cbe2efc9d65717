"""Installs conda-forge's CmdStan, with its C++ compiler, into a folder of our own."""

import asyncio
import os
import re
import shutil
from functools import partial
from pathlib import Path

import rattler

from bot.runtime.runner import Progress
from bot.runtime.subprocesses import run_in_subprocess

_COMPLETE = "complete"
# Packages write their own location, unquoted, into makefiles and compiler settings, where a space
# breaks it. So they are told of a place that nobody can create, and builds use relative paths.
_NOWHERE = None if os.name == "nt" else "/dev/null/stan"
_INDEX_SECONDS = 120


def is_installed(prefix: Path) -> bool:
    """Tell whether an install of CmdStan into that folder ran to its end."""
    return (prefix / _COMPLETE).exists()


def install(prefix: Path, version: str, progress: Progress) -> None:
    """Install CmdStan afresh, keeping only the finished downloads of a try that was cut off."""

    def watch(printed: str) -> None:
        percentages = re.findall(r"^(\d+)%", printed, re.MULTILINE)
        done = int(percentages[-1]) / 100 if percentages else None
        progress("Installing Stan (first time only)", done)

    downloads = prefix.with_name("cmdstan-downloads")
    if prefix.exists():
        shutil.rmtree(prefix)
    for folder in (prefix, downloads):
        folder.mkdir(mode=0o700, exist_ok=True)  # Packages ship files that the group may write.
    run_in_subprocess(partial(_install_here, f"cmdstan={version}", prefix, downloads), watch)
    (prefix / _COMPLETE).touch()
    shutil.rmtree(downloads, ignore_errors=True)


class _PercentPrinter(rattler.InstallerReporter):
    def __init__(self, total_bytes: int) -> None:
        self._total_bytes = total_bytes
        self._received: dict[int, int] = {}
        self._printed = -1

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        percent = min(99, 100 * sum(self._received.values()) // self._total_bytes)
        if percent > self._printed:
            self._printed = percent
            print(f"{percent}%", flush=True)


async def _install(spec: str, prefix: Path, downloads: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(downloads / "index", client=rattler.Client(timeout=_INDEX_SECONDS)),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    # The protocol's other methods do nothing, as intended.
    reporter = _PercentPrinter(sum(record.size or 1 for record in records))  # type: ignore[abstract]
    await rattler.install(
        records,
        prefix,
        cache_dir=downloads,
        reporter=reporter,
        alternative_target_prefix=_NOWHERE,
    )


def _install_here(spec: str, prefix: Path, downloads: Path) -> None:
    asyncio.run(_install(spec, prefix, downloads))
