from bot.commands.catalog.picks import MEASURE
from bot.commands.catalog.types import Command, Option

COMMANDS = (
    Command(
        "trade check",
        "How often you would win a trade of draft picks.",
        "bot.commands.trade:check",
        (
            Option("give", "Picks you give, such as 45, 4.09, 4th, 2027 2nd.", required=True),
            Option("get", "Picks you get, with commas between them.", required=True),
            MEASURE,
        ),
        slow=True,
        example="give:1 get:100",
    ),
)
