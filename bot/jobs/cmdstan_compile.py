"""Compiles one Stan program with an installed CmdStan.

make cannot take a path with a space, so it is only ever given relative ones.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bot.jobs.cmdstan_tools import BuildError, run_tool
from bot.runtime.runner import Progress

_STEP = "Compiling the model (first time only)"


@dataclass(frozen=True)
class Layout:
    """Where conda-forge puts things on one system. Paths and patterns start at the prefix."""

    cmdstan: str
    tools: tuple[str, ...]
    compiler: str
    # Copied beside the executables, which look for them there.
    libraries: tuple[str, ...]
    make_settings: tuple[str, ...]


_UNIX_TBB = ("TBB_INC=../../include", "TBB_LIB=../../lib")
_LINUX = Layout(
    cmdstan="bin/cmdstan",
    tools=("bin",),
    compiler="bin/*-conda-linux-gnu-g++",
    libraries=("lib/libtbb.so.12", "lib/libstdc++.so.6", "lib/libgcc_s.so.1"),
    make_settings=(
        *_UNIX_TBB,
        "LDFLAGS_TBB=-L../../lib -Wl,--disable-new-dtags,-rpath,'$$ORIGIN'",
    ),
)
_MACOS = Layout(
    cmdstan="bin/cmdstan",
    tools=("bin",),
    compiler="bin/*-apple-darwin*-clang++",
    libraries=("lib/libtbb.12.dylib", "lib/libc++*.1.dylib"),
    make_settings=(*_UNIX_TBB, "LDFLAGS_TBB=-L../../lib -Wl,-rpath,@loader_path"),
)
_WINDOWS = Layout(
    cmdstan="Library/bin/cmdstan",
    tools=("Library/bin", "Library/usr/bin"),
    compiler="Library/bin/*-w64-mingw32-g++.exe",
    libraries=(
        "Library/bin/tbb.dll",
        "Library/bin/libstdc++-6.dll",
        "Library/bin/libgcc_s_seh-1.dll",
        "Library/bin/libwinpthread-1.dll",
    ),
    make_settings=("LDFLAGS_TBB=-Lstan/lib/stan_math/lib/tbb",),
)
LAYOUT = {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform, _LINUX)
NEEDS = "2 GB of free memory" + (" and Apple's command line tools" if LAYOUT is _MACOS else "")


def compile_program(prefix: Path, program: bytes, executable: Path, progress: Progress) -> None:
    """The executable appears whole or not at all. The caller holds the lock on the prefix."""
    cmdstan = prefix / LAYOUT.cmdstan
    builds = cmdstan / "builds"
    shutil.rmtree(builds, ignore_errors=True)
    builds.mkdir(exist_ok=True)
    # A new folder each time: the compiler of a process that was killed may still be writing.
    with tempfile.TemporaryDirectory(dir=builds, ignore_cleanup_errors=True) as folder:
        build = Path(folder)
        (build / "model.stan").write_bytes(program)
        built = build / f"model{executable.suffix}"
        _make(prefix, built, progress)
        executable.parent.mkdir(exist_ok=True)
        for pattern in LAYOUT.libraries:
            for library in prefix.glob(pattern):
                if not (executable.parent / library.name).exists():
                    copy = shutil.copyfile(library, build / library.name)
                    copy.replace(executable.parent / library.name)
        # Only a program that starts on this machine may be taken for a compiled model.
        trial = built.replace(executable.with_stem("trial"))
        run_tool([trial, "info"], build / "trial.log", _STEP, progress)
        trial.replace(executable)


def _make(prefix: Path, target: Path, progress: Progress) -> None:
    cmdstan = prefix / LAYOUT.cmdstan
    tools = os.pathsep.join(str(prefix / folder) for folder in LAYOUT.tools)
    make = shutil.which("make", path=tools)
    compiler = next(prefix.glob(LAYOUT.compiler), None)
    if not make or not compiler:
        raise BuildError(f"make or the compiler is missing. Delete {prefix} to install it anew.")
    command = [
        make,
        f"CXX={compiler.name}",
        *LAYOUT.make_settings,
        "PRECOMPILED_HEADERS=false",
        # Skips the scan for changed headers, which is slow and writes into the installation.
        "STAN_TARGETS=",
        target.relative_to(cmdstan).as_posix(),
    ]
    environment = _environment(tools, target.parent)
    log = target.with_name("make.log")
    run_tool(command, log, _STEP, progress, folder=cmdstan, environment=environment)


def _environment(tools: str, scratch: Path) -> dict[str, str]:
    """Only what the tools need, since make takes any variable of the user's as a setting."""
    kept = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "OS", "PROCESSOR_ARCHITECTURE", "DEVELOPER_DIR")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment["PATH"] = os.pathsep.join([tools, os.environ.get("PATH", os.defpath)])
    environment |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
    if LAYOUT is _MACOS:
        sdk = subprocess.run(["xcrun", "--show-sdk-path"], capture_output=True, text=True)
        if sdk.returncode:
            raise BuildError(f"{sdk.stderr}Run: xcode-select --install")
        environment["SDKROOT"] = sdk.stdout.strip()
    return environment
