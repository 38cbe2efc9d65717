"""Installs conda-forge's CmdStan, with its C++ compiler, into a folder of our own."""

import asyncio
import os
import shutil
from pathlib import Path

from bot.jobs.runner import Progress

_COMPLETE = "complete"
# Packages write their own location, unquoted, into makefiles and compiler settings, where a space
# breaks it. So they are told of a place that nobody can create, and builds use relative paths.
_NOWHERE = None if os.name == "nt" else "/dev/null/stan"


class BuildError(Exception):
    """Installing or compiling failed. The message is the tool's own, for the host's eyes."""


def is_installed(prefix: Path) -> bool:
    return (prefix / _COMPLETE).exists()


def install(prefix: Path, version: str, progress: Progress) -> None:
    """Start afresh, keeping only the finished downloads of a try that was cut off."""
    downloads = prefix.with_name("downloads")
    if prefix.exists():
        shutil.rmtree(prefix)
    asyncio.run(_install(prefix, version, downloads, progress))
    (prefix / _COMPLETE).touch()
    shutil.rmtree(downloads, ignore_errors=True)


async def _install(prefix: Path, version: str, downloads: Path, progress: Progress) -> None:
    import rattler

    async def work() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"cmdstan={version}"],
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records,
            prefix,
            cache_dir=downloads,
            show_progress=False,
            alternative_target_prefix=_NOWHERE,
        )

    task = asyncio.create_task(work())
    while not task.done():
        progress("Installing Stan (first time only)")
        await asyncio.wait([task], timeout=0.2)
    if error := task.exception():
        raise BuildError(str(error)) from error
