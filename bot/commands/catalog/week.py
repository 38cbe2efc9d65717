from bot.commands.catalog.types import Command

COMMANDS = (
    Command(
        "week matchup",
        "Your chance of winning this week, and what the result does to your playoff odds.",
        "bot.commands.week.matchup:matchup",
    ),
    Command(
        "week lineup",
        "The lineup with the best chance of winning, as changes from yours.",
        "bot.commands.week.lineup:lineup",
    ),
    Command(
        "week waivers",
        "Whom to add and drop, and what to bid.",
        "bot.commands.week.waivers:waivers",
    ),
)
