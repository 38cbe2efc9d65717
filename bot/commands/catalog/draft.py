from bot.commands.catalog.types import Audience, Command, Option

COMMANDS = (
    Command(
        "draft suggest",
        "The best picks for your team now, or what to bid in an auction.",
        "bot.commands.draft.suggest:suggest",
        (
            Option(
                "count", "How many players to list.", "integer", default=5, minimum=1, maximum=25
            ),
        ),
    ),
    Command(
        "draft board",
        "The best players left, in tiers.",
        "bot.commands.draft.board:board",
        (
            Option(
                "position",
                "One position, in depth.",
                choices=("qb", "rb", "wr", "te", "k", "def", "dl", "lb", "db"),
            ),
        ),
        example="position:rb",
    ),
    Command(
        "draft mock",
        "The roster that you are likely to end with, from here.",
        "bot.commands.draft.mock:mock",
    ),
    Command(
        "draft grades",
        "Every team's draft: strength, odds, best values and reaches.",
        "bot.commands.draft.grades:grades",
        audience=Audience.CHANNEL,
    ),
)
