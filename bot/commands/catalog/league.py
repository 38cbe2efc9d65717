from bot.commands.catalog.types import Audience, Command

COMMANDS = (
    Command(
        "league odds",
        "Every team's record, and its chances of the playoffs, a bye and the title.",
        "bot.commands.league.odds:odds",
        audience=Audience.CHANNEL,
    ),
)
