"""A Reply in the terminal."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, tzinfo
from pathlib import Path

import click

from analytics.errors import InputError
from bot.replies.reply import Field, Reply, Table
from bot.runtime.runner import Progress

# Other people's team names must not be able to move the cursor.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_TERMINAL_CELLS = 98
_COLOURS = {"good": "green", "bad": "red", "caution": "yellow", "gold": "yellow"}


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
    text = {
        "headline": reply.headline,
        "facts": [*reply.facts, *(_field_line(field, UTC) for field in reply.fields)],
        "notes": [*reply.notes, *reply.details],
    }
    return {**text, **reply.data, "files": files}


def print_json(answer: Mapping[str, object]) -> None:
    """Print an object as one line of JSON."""
    click.echo(json.dumps(answer))


def print_reply(reply: Reply, files: list[str]) -> None:
    """Print a reply as text, with its tables aligned."""
    say(reply.headline, bold=True, colour=_COLOURS.get(reply.tone or ""))
    if reply.title:
        say(reply.title, dim=True)
    for line in (*reply.facts, *(_field_line(field, None) for field in reply.fields)):
        say(line)
    for table in reply.tables:
        say(f"\n{table.title}".rstrip(), bold=True)
        for line in _table_lines(table):
            say(f"  {line}".rstrip())
    small_print = [*reply.notes, *reply.details, *(f"Saved {path}" for path in files)]
    if reply.tables and small_print:
        say("")
    for line in small_print:
        say(line, dim=True)


def _field_line(field: Field, zone: tzinfo | None) -> str:
    """Write a field on one line, with its moment in a zone, or else in the host's."""
    parts = field.text.splitlines()
    if field.at:
        parts.append(f"{field.at.astimezone(zone):%a %b %d, %H:%M %Z}")
    label = field.name if field.name.endswith("?") else f"{field.name}:"
    return f"{label} {', '.join(parts)}"


def _table_lines(table: Table) -> list[str]:
    # Imported here, since rich is slow to load and `--help` does without it.
    from rich.cells import cell_len

    from bot.replies.grid import grid

    if table.header:
        return [line for lines in grid(table, _TERMINAL_CELLS) for line in lines]
    widths: dict[int, int] = {}
    for row in table.rows:
        for column, cell in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), cell_len(cell))
    return [
        "  ".join(cell + " " * (widths.get(i, 0) - cell_len(cell)) for i, cell in enumerate(row))
        for row in table.rows
    ]


def say(
    text: str,
    *,
    bold: bool = False,
    dim: bool = False,
    err: bool = False,
    colour: str | None = None,
) -> None:
    """Print a line with its control characters blanked."""
    click.secho(_CONTROL.sub(" ", text), fg=colour, bold=bold or None, dim=dim or None, err=err)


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
