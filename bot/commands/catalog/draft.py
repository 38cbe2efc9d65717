from bot.commands.catalog.types import Command, Option

COMMANDS = (
    Command(
        "draft suggest",
        "The best available players for your team.",
        "bot.commands.draft:suggest",
        (
            Option(
                "count", "How many players to list.", "integer", default=5, minimum=1, maximum=25
            ),
        ),
    ),
)
