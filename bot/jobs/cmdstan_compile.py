"""Compiles one Stan program with cmdstanpy and an installed CmdStan."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.runtime.runner import Progress
from bot.runtime.subprocesses import run_in_subprocess


@dataclass(frozen=True)
class CondaLayout:
    """Where conda-forge puts things on one system. Paths and patterns start at the prefix."""

    cmdstan: str
    tools: tuple[str, ...]
    compiler: str
    # Copied beside the executables, which look for them there.
    libraries: tuple[str, ...]
    # The environment variable that tells other programs where those libraries are.
    library_path: str
    # Relative paths, as make cannot take one with a space.
    make_settings: dict[str, str]


_UNIX_TBB = {"TBB_INC": "../../include", "TBB_LIB": "../../lib"}
_LINUX = CondaLayout(
    cmdstan="bin/cmdstan",
    tools=("bin",),
    compiler="bin/*-conda-linux-gnu-g++",
    libraries=("lib/libtbb.so.12", "lib/libstdc++.so.6", "lib/libgcc_s.so.1"),
    library_path="LD_LIBRARY_PATH",
    make_settings=_UNIX_TBB
    | {"LDFLAGS_TBB": "-L../../lib -Wl,--disable-new-dtags,-rpath,'$$ORIGIN'"},
)
_MACOS = CondaLayout(
    cmdstan="bin/cmdstan",
    tools=("bin",),
    compiler="bin/*-apple-darwin*-clang++",
    libraries=("lib/libtbb.12.dylib", "lib/libc++*.1.dylib"),
    library_path="DYLD_LIBRARY_PATH",
    make_settings=_UNIX_TBB | {"LDFLAGS_TBB": "-L../../lib -Wl,-rpath,@loader_path"},
)
_WINDOWS = CondaLayout(
    cmdstan="Library/bin/cmdstan",
    tools=("Library/bin", "Library/usr/bin"),
    compiler="Library/bin/*-w64-mingw32-g++.exe",
    libraries=(
        "Library/bin/tbb.dll",
        "Library/bin/libstdc++-6.dll",
        "Library/bin/libgcc_s_seh-1.dll",
        "Library/bin/libwinpthread-1.dll",
    ),
    library_path="PATH",
    make_settings={"LDFLAGS_TBB": "-Lstan/lib/stan_math/lib/tbb"},
)
LAYOUT = {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform, _LINUX)
NEEDS = "2 GB of free memory" + (" and Apple's command line tools" if LAYOUT is _MACOS else "")
EXECUTABLE_SUFFIX = ".exe" if LAYOUT is _WINDOWS else ""
SUMMARY_TOOL = f"bin/stansummary{EXECUTABLE_SUFFIX}"

_KEPT_VARIABLES = (
    *("TMPDIR", "TMP", "TEMP", "DEVELOPER_DIR"),
    *("SYSTEMROOT", "COMSPEC", "PATHEXT", "OS", "PROCESSOR_ARCHITECTURE"),
)


def copy_runtime(prefix: Path, models: Path) -> None:
    """Copy what sampling needs from CmdStan to the models, so that they run without it.

    cmdstanpy takes a folder with a makefile for CmdStan. `SUMMARY_TOOL` arrives last.
    """
    files = {file.name: file for pattern in LAYOUT.libraries for file in prefix.glob(pattern)}
    files |= {name: prefix / LAYOUT.cmdstan / name for name in ("makefile", SUMMARY_TOOL)}
    (models / "bin").mkdir(parents=True, exist_ok=True)
    for name, file in files.items():
        if not (models / name).exists():
            Path(shutil.copy(file, models / "trial")).replace(models / name)


def compile_program(prefix: Path, program: bytes, executable: Path, progress: Progress) -> None:
    """Compile Stan source into an executable, which appears whole or not at all.

    The caller holds the lock on the prefix.
    """
    run_in_subprocess(
        partial(_compile_here, prefix, program, executable),
        lambda _: progress("Compiling the model (first time only)"),
    )


def _compile_here(prefix: Path, program: bytes, executable: Path) -> None:
    from cmdstanpy import compile_stan_file

    compiler = next(prefix.glob(LAYOUT.compiler), None)
    if not compiler:
        raise FileNotFoundError(f"The compiler is missing. Delete {prefix} to install it anew.")
    _set_build_environment(prefix)
    Path("model.stan").write_bytes(program)
    # No targets: that skips the scan for changed headers, which is slow and writes to the prefix.
    settings = {"CXX": compiler.name, "PRECOMPILED_HEADERS": "false", "STAN_TARGETS": ""}
    # People wait for the compile, which this cuts by a fifth. Sampling gets a fifth slower.
    settings["O"] = "1"
    built = compile_stan_file("model.stan", cpp_options=settings | LAYOUT.make_settings)
    # Only a program that starts on this machine may be taken for a compiled model.
    trial = Path(shutil.copy(built, executable.with_stem("trial")))
    subprocess.run([trial, "info"], check=True)
    trial.replace(executable)


def _set_build_environment(prefix: Path) -> None:
    """Keep only what the tools need, since make takes any variable of the user's as a setting."""
    tools = os.pathsep.join(str(prefix / folder) for folder in LAYOUT.tools)
    path = os.pathsep.join([tools, os.environ.get("PATH", os.defpath)])
    for name in os.environ.keys() - _KEPT_VARIABLES:
        del os.environ[name]
    os.environ.update(PATH=path, MAKE="make", CMDSTAN=str(prefix / LAYOUT.cmdstan))
    if LAYOUT is _MACOS:
        sdk = subprocess.run(["xcrun", "--show-sdk-path"], capture_output=True, text=True)
        if sdk.returncode:
            raise FileNotFoundError(f"{sdk.stderr}Run: xcode-select --install")
        os.environ["SDKROOT"] = sdk.stdout.strip()
