"""The command reference: `python -m bot.commands.reference > docs/commands.md`."""

from textwrap import fill

from analytics.words import listing
from bot.commands.catalog import COMMANDS
from bot.commands.catalog.types import Access, Audience, Command, Option

_INTRODUCTION = """\
# Commands

Generated from the declarations by `python -m bot.commands.reference > docs/commands.md`.

`/trade check give:1 get:100` in Discord is `frontoffice trade check --give 1 --get 100` in the
[terminal](terminal.md). There an attachment is a path. Lists are separated by commas.
"""
_AUDIENCES = {
    Audience.CHANNEL: "The channel sees the answer.",
    Audience.ASKER_MAY_SHARE: "The answer is private, with a Share button.",
    Audience.ASKER_ONLY: "The answer is private.",
}


def reference() -> str:
    """Write the manual's page of commands from their declarations."""
    return "\n".join([_INTRODUCTION, *map(_section, COMMANDS.values())])


def _section(command: Command) -> str:
    access = " For admins." if command.access is Access.ADMIN else ""
    lines = [
        f"## /{command.name}",
        "",
        fill(f"{command.help}{access} {_AUDIENCES[command.audience]}", 100, break_on_hyphens=False),
        "",
    ]
    if command.example:
        lines += [f"    /{command.name} {command.example}", ""]
    if command.options:
        lines += ["| Option | Takes | Meaning |", "|---|---|---|", *map(_row, command.options), ""]
    return "\n".join(lines)


def _row(option: Option) -> str:
    takes = [listing([f"`{choice}`" for choice in option.choices], "or") or option.kind]
    if option.minimum is not None and option.maximum is not None:
        takes.append(f"{option.minimum} to {option.maximum}")
    if option.required:
        takes.append("required")
    elif option.default not in (None, False):
        takes.append(f"default `{option.default}`")
    return f"| `{option.name}` | {', '.join(takes)} | {option.help} |"


if __name__ == "__main__":
    print(reference(), end="")
