"""A script that installs a conda-forge package: `SPEC PREFIX DOWNLOADS PARENT_ID`.

It is a process of its own so that it can be stopped, and so that the bot gets its memory back.
"""

import asyncio
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import rattler

# Packages write their own location, unquoted, into makefiles and compiler settings, where a space
# breaks it. So they are told of a place that nobody can create, and builds use relative paths.
_NOWHERE = None if os.name == "nt" else "/dev/null/stan"
_INDEX_SECONDS = 120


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


def _die_with(parent_id: int) -> None:
    """The parent holds the lock on the prefix, so nothing may be written once it is gone."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.05)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_die_with, args=[int(sys.argv[4])], daemon=True).start()
    asyncio.run(_install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    os._exit(0)  # rattler's threads may still call Python while it shuts down.
