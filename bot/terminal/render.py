"""A Reply in the terminal."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import click

from analytics.errors import InputError
from bot.replies.reply import Reply
from bot.runtime.runner import Progress

# Other people's team names must not be able to move the cursor.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def write_files(reply: Reply, out: Path) -> list[str]:
    """Save a reply's pictures and files in a folder, and return their paths."""
    contents = {image.name: image.png for image in reply.images}
    contents |= {file.name: file.content for file in reply.files}
    paths = {out.resolve() / Path(name).name: content for name, content in contents.items()}
    try:
        for path, content in paths.items():
            out.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise InputError(
            f"I can't write to {out} ({error.strerror}). Give another --out."
        ) from error
    return list(map(str, paths))


def show(reply: Reply, files: list[str], in_json: bool) -> None:
    """Print a reply and the paths of its saved files, as text or as JSON."""
    if in_json:
        print_json(as_json(reply, files))
    else:
        print_reply(reply, files)


def as_json(reply: Reply, files: list[str]) -> dict[str, object]:
    """Return the object that `--json` prints for a reply and its saved files."""
    text = {"headline": reply.headline, "facts": list(reply.facts), "notes": list(reply.notes)}
    return {**text, **reply.data, "files": files}


def print_json(answer: Mapping[str, object]) -> None:
    """Print an object as one line of JSON."""
    click.echo(json.dumps(answer))


def print_reply(reply: Reply, files: list[str]) -> None:
    """Print a reply as text, with its tables aligned."""
    from rich.cells import cell_len

    say(reply.headline, bold=True)
    for fact in reply.facts:
        say(fact)
    for table in reply.tables:
        say(f"\n{table.title}".rstrip(), bold=True)
        widths: dict[int, int] = {}
        for row in table.rows:
            for column, cell in enumerate(row[:-1]):
                widths[column] = max(widths.get(column, 0), cell_len(cell))
        for row in table.rows:
            cells = (cell + " " * (widths.get(i, 0) - cell_len(cell)) for i, cell in enumerate(row))
            say(f"  {'  '.join(cells)}".rstrip())
    if reply.tables and (reply.notes or files):
        say("")
    for line in (*reply.notes, *(f"Saved {path}" for path in files)):
        say(line, dim=True)


def say(text: str, *, bold: bool = False, dim: bool = False, err: bool = False) -> None:
    """Print a line with its control characters blanked."""
    click.secho(_CONTROL.sub(" ", text), bold=bold or None, dim=dim or None, err=err)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on standard error: a bar in a terminal, or a line for each step in a pipe."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(step: str, done: float | None = None, /) -> None:
            if step not in seen:
                seen.add(step)
                say(f"{step}...", err=True)

        yield log
        return

    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    with progress.Progress(
        *columns, progress.TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def show(step: str, done: float | None = None, /) -> None:
            if step not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[step] = bar.add_task(step, total=None)
            if done is not None:
                bar.update(tasks[step], total=1, completed=done)

        yield show
