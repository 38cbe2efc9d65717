"""The `frontoffice` command, derived from the declarations. It imports little, to start fast."""

import gc
import os
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bot.commands.catalog import COMMANDS, GROUPS
from bot.commands.catalog.types import Command, Option

_TYPES: dict[str, click.ParamType[Any]] = {
    "text": click.STRING,
    "integer": click.INT,
    "number": click.FLOAT,
    "file": click.Path(exists=True, dir_okay=False, path_type=Path),
    **dict.fromkeys(("channel", "member", "role"), click.STRING),
}


def _option(option: Option) -> click.Option:
    flag = f"--{option.name}"
    if option.kind == "flag":
        both = f"{flag}/--no-{option.name}"
        return click.Option([both, option.parameter], default=None, help=option.help)
    default = "" if option.default is None else f"  [default: {option.default}]"
    return click.Option(
        [flag, option.parameter],
        type=_TYPES[option.kind],
        metavar="|".join(option.choices) or None,
        required=option.required,
        help=option.help + default,
    )


def _json_option() -> click.Option:
    return click.Option(
        ["--json", "_json"], is_flag=True, help="Print one JSON object, nothing else."
    )


def _output_options() -> list[click.Parameter]:
    return [
        click.Option(
            ["--out", "_out"],
            type=click.Path(file_okay=False, path_type=Path),
            default="frontoffice-output",
            show_default=True,
            help="Where pictures and files go.",
        ),
        _json_option(),
    ]


def _scope_options(command: Command) -> list[click.Parameter]:
    helps = {
        "league": "A connected league's id or name. By default, the one last connected.",
        "team": "Your team's name or roster number.",
        "server": "A Discord server's id, to reach its leagues.",
    }
    own = {option.name for option in command.options}
    return [
        click.Option([f"--{name}", f"_{name}"], help=text)
        for name, text in helps.items()
        if name not in own
    ]


def _runner(function: str, *first: object) -> Callable[..., None]:
    def callback(**values: Any) -> None:
        from bot.terminal.run import guarded

        guarded(lambda: pkgutil.resolve_name(f"bot.terminal.{function}")(*first, **values))

    return callback


def _terminal_only() -> list[click.Command]:
    to = click.Option(
        ["--to"],
        type=click.Path(path_type=Path),
        help="A file or folder. By default, the backups folder beside the store.",
    )
    file = click.Argument(["file"], required=False, type=_TYPES["file"])
    declared: list[tuple[str, str, list[click.Parameter]]] = [
        ("run:demo", "Load an invented league, and show each main job on it.", _output_options()),
        ("run:serve", "Run the Discord bot.", []),
        ("doctor:doctor", "Check the token, store, CmdStan and feeds.", [_json_option()]),
        ("backups:backup", "Copy the store, even while the bot runs.", [to, _json_option()]),
        ("backups:restore", "Put a backup in the store's place.", [file, _json_option()]),
    ]
    return [
        click.Command(function.split(":")[1], callback=_runner(function), params=params, help=text)
        for function, text, params in declared
    ]


def build() -> click.Group:
    """Build the `frontoffice` group of click commands from the catalog."""
    root = click.Group(
        "frontoffice",
        help="Advice for your fantasy football league. New here? Try: frontoffice demo",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    click.version_option(package_name="frontoffice")(root)
    groups = {name: click.Group(name, help=text) for name, text in GROUPS.items()}
    for command in COMMANDS.values():
        group, _, name = command.name.rpartition(" ")
        (groups[group] if group else root).add_command(
            click.Command(
                name,
                callback=_runner("run:command", command),
                params=[
                    *map(_option, command.options),
                    *_scope_options(command),
                    *_output_options(),
                ],
                help=command.help,
                short_help=command.help,
                epilog=f"In Discord: /{command.name} {command.example}",
            )
        )
    for extra in (*groups.values(), *_terminal_only()):
        root.add_command(extra)
    return root


def main() -> None:
    """Run the `frontoffice` command line."""
    # Looking for cycles among the libraries, as they load and at exit, takes a fifth of a command.
    # A first demo compiles most kernels, and that leaves over 100 MB in cycles.
    if sys.argv[1:2] not in (["serve"], ["demo"]):
        gc.disable()
    # Our products of matrices are small, and idle BLAS threads spin on the other core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build().main(prog_name="frontoffice")
    finally:
        gc.freeze()
