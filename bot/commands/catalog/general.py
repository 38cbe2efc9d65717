from bot.commands.catalog.types import Audience, Command, Needs

COMMANDS = (
    Command(
        "help",
        "What the bot can do for you now.",
        "bot.commands.help:show",
        audience=Audience.ASKER_ONLY,
        needs=Needs.NOTHING,
    ),
)
