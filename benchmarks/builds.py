"""This checkout and an earlier commit, each installed as a host would have it."""

import hashlib
import io
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import click

from bot.settings import load_settings

_CHECKOUT = Path(__file__).resolve().parents[1]
_PINS = "requirements/runtime.txt"
INSTALLED_STAN, COMPILED_MODELS = "cmdstan-[0-9]*", "models-*"


@dataclass(frozen=True)
class Build:
    name: str
    python: Path
    cache: Path

    @property
    def environment(self) -> dict[str, str]:
        # Whatever the developer has set, it runs its own code, with its kernels where a host has.
        unset = dict.fromkeys(("PYTHONPATH", "NUMBA_CACHE_LOCATOR_CLASSES"), "")
        return {"FRONTOFFICE_CACHE": str(self.cache), **unset}

    def running(self, *arguments: object) -> list[str]:
        """Write a command line of its Python, which imports nothing from the present folder."""
        return [str(self.python), "-P", *map(str, arguments)]


def builds_for(against: str | None) -> tuple[Build, Build | None]:
    """Return this checkout, and the commit to measure beside it if there is one."""
    if against is None:
        _compile_bytecode(_CHECKOUT)
        return Build("this checkout", Path(sys.executable), load_settings().cache), None
    found = _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{against}^{{commit}}")
    if found.returncode:
        raise click.UsageError(f"git knows no commit {against}. A shallow clone may lack it.")
    commit = found.stdout.decode().strip()
    kept = load_settings().cache.expanduser() / "builds"
    source = kept / commit / "source"
    if not source.exists():
        with zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", commit).stdout)) as archive:
            archive.extractall(source.with_name("unpacking"))
        source.with_name("unpacking").rename(source)
    # The developer's own environment has SciPy and more, which libraries load if they find them.
    ours = hashlib.sha1(bytes(_CHECKOUT) + (_CHECKOUT / _PINS).read_bytes()).hexdigest()
    return (
        _installed("this checkout", _CHECKOUT, kept / ours),
        _installed(commit[:7], source, kept / commit),
    )


def link_folders(source: Path, target: Path, *patterns: str) -> None:
    """Make the matching folders of one cache appear in another."""
    target.mkdir(parents=True, exist_ok=True)
    for folder in (each for pattern in patterns for each in source.expanduser().glob(pattern)):
        if not (target / folder.name).exists():
            (target / folder.name).symlink_to(folder.resolve())


def _installed(name: str, source: Path, folder: Path) -> Build:
    """Give a source tree an environment with exactly its pins, unless it has one."""
    environment, complete = folder / "environment", folder / "complete"
    if not complete.exists():
        print(f"Installing {name} in {folder}", flush=True)
        install = ("pip", "install", "--python", environment, "--compile-bytecode")
        for step in (
            ("venv", "--clear", "--python", sys.executable, environment),
            (*install, "--require-hashes", "--requirement", source / _PINS),
            (*install, "--no-deps", "--editable", source),
        ):
            subprocess.run([sys.executable, "-m", "uv", "--quiet", *step], check=True)
        complete.touch()
    _compile_bytecode(source)
    link_folders(load_settings().cache, folder / "cache", INSTALLED_STAN, COMPILED_MODELS)
    return Build(name, environment / "bin" / "python", folder / "cache")


def _compile_bytecode(source: Path) -> None:
    """Do as an install does, whatever PYTHONDONTWRITEBYTECODE says."""
    packages = (source / package for package in ("analytics", "bot", "storage"))
    subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)


def _git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *arguments], cwd=_CHECKOUT, capture_output=True, check=False)
