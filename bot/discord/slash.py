"""The catalog's declarations as discord.py's slash commands."""

import inspect
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands.catalog import COMMANDS, GROUPS
from bot.commands.catalog.types import MAX_TEXT_LENGTH, Access, Command, Kind, Option
from bot.discord.interactions import InteractionHandler

Slash = app_commands.Command[Any, ..., None]

_TYPES: dict[Kind, Any] = {
    "text": str,
    "integer": int,
    "number": float,
    "flag": bool,
    "file": discord.Attachment,
    "channel": discord.TextChannel,
    "member": discord.Member,
    "role": discord.Role,
}


def slash_commands(interactions: InteractionHandler) -> list[Slash | app_commands.Group]:
    """Build the top-level slash commands and groups from the catalog."""
    families: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        families.setdefault(command.name.split()[0], []).append(command)
    return [_top_level(interactions, name, family) for name, family in families.items()]


def _top_level(
    interactions: InteractionHandler, name: str, family: Sequence[Command]
) -> Slash | app_commands.Group:
    top: Slash | app_commands.Group
    if name in COMMANDS:
        top = _slash(interactions, COMMANDS[name])
    else:
        top = app_commands.Group(name=name, description=GROUPS[name])
        for command in family:
            top.add_command(_slash(interactions, command))
    top.guild_only = True
    top.allowed_contexts = app_commands.AppCommandContext(guild=True)
    top.allowed_installs = app_commands.AppInstallationType(guild=True)
    # Discord takes this only for a whole group, and servers can override it. We check too.
    if all(command.access is Access.ADMIN for command in family):
        top.default_permissions = discord.Permissions(manage_guild=True)
    return top


def _slash(interactions: InteractionHandler, command: Command) -> Slash:
    async def callback(interaction: discord.Interaction, /, **given: object) -> None:
        await interactions.command(interaction, command, given)

    # discord.py learns a command's options from its callback's signature.
    first = inspect.Parameter("_interaction", inspect.Parameter.POSITIONAL_ONLY)
    signature = inspect.Signature([first, *map(_parameter, command.options)])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    options = {option.parameter: option for option in command.options}
    app_commands.rename(**{k: o.name for k, o in options.items() if k != o.name})(callback)
    app_commands.describe(**{k: o.help for k, o in options.items()})(callback)
    for name, option in options.items():
        if option.choices:
            choices = [app_commands.Choice(name=text, value=text) for text in option.choices]
            app_commands.choices(**{name: choices})(callback)
        elif option.complete:
            app_commands.autocomplete(**{name: _completer(interactions, command, option)})(callback)
    return app_commands.Command(
        name=command.name.split()[-1], description=command.help, callback=callback
    )


def _parameter(option: Option) -> inspect.Parameter:
    annotation = _TYPES[option.kind]
    if option.minimum is not None or option.maximum is not None:
        annotation = app_commands.Range[annotation, option.minimum, option.maximum]
    elif option.kind == "text" and not option.choices:
        annotation = app_commands.Range[str, None, MAX_TEXT_LENGTH]
    return inspect.Parameter(
        option.parameter,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=annotation,
        # Dispatch fills in the declared default.
        default=inspect.Parameter.empty if option.required else None,
    )


def _completer(interactions: InteractionHandler, command: Command, option: Option) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await interactions.suggest(interaction, command, option, typed)

    return complete
