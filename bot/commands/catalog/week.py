from bot.commands.catalog.types import Audience, Button, Command, Needs, Option, Question, When

COMMANDS = (
    Command(
        "week matchup",
        "Your chance of winning this week, and what the result does to your playoff odds.",
        "bot.commands.week.matchup:matchup",
        needs=Needs.PLATFORM,
        question=Question.WINNING,
        listed_when=(When.IN_SEASON,),
    ),
    Command(
        "week lineup",
        "The lineup with the best chance of winning, as changes from yours.",
        "bot.commands.week.lineup:lineup",
        needs=Needs.ROSTERS,
        files_handler="bot.commands.week.files_lineup:lineup",
        listed_when=(When.IN_SEASON, When.LINEUPS_ARE_SET),
    ),
    Command(
        "week waivers",
        "Whom to add and drop, and what to bid.",
        "bot.commands.week.waivers:waivers",
        (
            Option(
                "position",
                "Only free agents at this position.",
                choices=("qb", "rb", "wr", "te", "k", "def", "dl", "lb", "db"),
            ),
            Option(
                "player",
                "One free agent: whether to add him, and what to bid.",
                complete="bot.commands.week.waivers:complete_free_agent",
            ),
        ),
        example="position:rb",
        needs=Needs.ROSTERS,
        listed_when=(When.IN_SEASON,),
    ),
    Command(
        "week recap",
        "Last week's results, a few awards, and how the odds moved.",
        "bot.commands.week.recap:recap",
        (Option("week", "An earlier week of the season.", "integer", minimum=1, maximum=18),),
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
        question=Question.PAST,
        listed_when=(When.HAS_RESULTS,),
    ),
)

BUTTONS = (
    Button("my-advice", "bot.commands.week.advice:my_advice", slow=True),
    Button("more-advice", "bot.commands.week.advice:more_advice", slow=True),
)
