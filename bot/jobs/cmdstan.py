"""Compiled Stan models, built on first need and kept in the cache folder."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import resources
from pathlib import Path

from filelock import FileLock, Timeout

from bot.jobs import cmdstan_compile
from bot.jobs.cmdstan_compile import EXECUTABLE_SUFFIX, SUMMARY_TOOL
from bot.runtime.runner import Progress, no_progress
from storage.errors import UnavailableError

CMDSTAN_VERSION = "2.39.0"
RETRY_MINUTES = 30

_PROGRAMS = Path(str(resources.files("analytics.stan")))


def model_names() -> list[str]:
    """List the names of the Stan programs that ship with Front Office."""
    return sorted(source.stem for source in _PROGRAMS.glob("*.stan"))


def compiled_model(cache: Path, name: str, progress: Progress = no_progress) -> Path:
    """Return the executable of `stan/<name>.stan`, compiling it on first need."""
    return compiled_program(cache, _PROGRAMS / f"{name}.stan", progress)


def compiled_program(cache: Path, source: Path, progress: Progress = no_progress) -> Path:
    """Return the executable of a Stan file, or raise UnavailableError if it cannot be built."""
    cache = cache.expanduser().absolute()
    program = source.read_bytes()
    name = f"{source.stem}-{hashlib.sha256(program).hexdigest()[:16]}"
    executable = cache / f"models-{CMDSTAN_VERSION}" / f"{name}{EXECUTABLE_SUFFIX}"
    try:
        if not _is_ready(executable):
            _build(cache, program, executable, progress)
    except OSError as error:
        raise UnavailableError(
            "The model could not be compiled, because the cache folder cannot be written to."
            " The host can set FRONTOFFICE_CACHE to another folder."
        ) from error
    return executable


def _is_ready(executable: Path) -> bool:
    return executable.exists() and (executable.parent / SUMMARY_TOOL).exists()


def _build(cache: Path, program: bytes, executable: Path, progress: Progress) -> None:
    from bot.jobs import cmdstan_install

    prefix = cache / f"cmdstan-{CMDSTAN_VERSION}"
    with _sole_builder(cache, progress):
        if _is_ready(executable):
            return
        if not cmdstan_install.is_installed(prefix):
            with _failure_remembered(
                cache / "failed-install.log",
                "Stan could not be installed: it needs the internet and 2 GB of free disk.",
            ):
                cmdstan_install.install(prefix, CMDSTAN_VERSION, progress)
        cmdstan_compile.copy_runtime(prefix, executable.parent)
        if executable.exists():
            return
        with _failure_remembered(
            cache / f"failed-{executable.stem}.log",
            f"The model could not be compiled: it needs {cmdstan_compile.NEEDS}.",
        ):
            cmdstan_compile.compile_program(prefix, program, executable, progress)


@contextmanager
def _sole_builder(cache: Path, progress: Progress) -> Iterator[None]:
    """One build at a time. The system frees the lock of a process that dies."""
    cache.mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache / "cmdstan.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress("Waiting for another model to be compiled")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _failure_remembered(record: Path, sentence: str) -> Iterator[None]:
    """After a failure, refuse at once for a while, so that commands do not each wait to fail."""
    from storage.sources.calls import certificate_advice

    def refusal(output: str) -> UnavailableError:
        cause = sentence
        # The installer is another process, so its output is all that we have.
        if "invalid peer certificate" in output:
            cause = f"Stan could not be installed. {certificate_advice('conda-forge')}"
        return UnavailableError(
            f"{cause} The host can read why in {record.name} in the cache folder,"
            f" and delete that file to try again without waiting {RETRY_MINUTES} minutes."
        )

    with suppress(FileNotFoundError):
        if abs(time.time() - record.stat().st_mtime) < RETRY_MINUTES * 60:
            raise refusal(record.read_text(encoding="utf-8"))
        record.unlink()
    try:
        yield
    except OSError as error:
        with suppress(OSError):  # The disk may be full.
            record.write_text(f"{error}\n", encoding="utf-8")
        raise refusal(str(error)) from error


def _compile_all() -> None:
    """Ahead of first need, as the Docker image does."""
    from bot.settings import load_settings

    cache = load_settings().cache
    for name in model_names():
        print(compiled_model(cache, name), flush=True)


if __name__ == "__main__":
    _compile_all()
