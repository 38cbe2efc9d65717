from bot.commands.catalog.types import Command, Option, Question, When

MEASURE = Option(
    "measure",
    "value: points a pick adds over a free agent (default). points: raw season points.",
    default="value",
    choices=("value", "points"),
)

COMMANDS = (
    Command(
        "picks curve",
        "What each draft pick is worth, going by this league's past drafts.",
        "bot.commands.picks.curve:curve",
        (MEASURE,),
        slow=True,
        listed_when=(When.DRAFT_HAS_PICKS,),
    ),
    Command(
        "picks history",
        "Who has drafted above the curve, how pick trades turned out, and whether trading up paid.",
        "bot.commands.picks.history:history",
        slow=True,
        question=Question.PAST,
        listed_when=(When.DRAFT_HAS_PICKS, When.HAS_FINISHED_A_SEASON),
    ),
)
