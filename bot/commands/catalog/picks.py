from bot.commands.catalog.types import Command

COMMANDS: tuple[Command, ...] = ()
