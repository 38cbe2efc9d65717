from bot.commands.catalog.types import Audience, Command, Needs, Option, Question, When

COMMANDS = (
    Command(
        "league standings",
        "The table, power ranks and luck, what clinches a place, and the playoff bracket.",
        "bot.commands.league.standings:standings",
        audience=Audience.CHANNEL,
        needs=Needs.ROSTERS,
    ),
    Command(
        "league scores",
        "Every game now: the score, the win chance, and who is left to play.",
        "bot.commands.league.scores:scores",
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
        question=Question.WINNING,
        listed_when=(When.IN_SEASON,),
    ),
    Command(
        "league odds",
        "Every team's record, and its chances of the playoffs, a bye and the title.",
        "bot.commands.league.odds:odds",
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
    ),
    Command(
        "league history",
        "Champions, the all-time table and the record book, or one rivalry.",
        "bot.commands.league.history:history",
        (
            Option(
                "versus",
                "A manager or team to set against you, or two: Ann vs Bob.",
                complete="bot.commands.league.rivalry:complete_manager",
            ),
        ),
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
        question=Question.PAST,
        listed_when=(When.HAS_RESULTS,),
    ),
    Command(
        "league wrapped",
        "A finished season's story: its best pick, pickup and trade, its luck and its comebacks.",
        "bot.commands.league.wrapped:wrapped",
        (Option("season", "An earlier year.", "integer", minimum=1990, maximum=2100),),
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
        question=Question.PAST,
        listed_when=(When.HAS_FINISHED_A_SEASON,),
    ),
    Command(
        "league scorecard",
        "How my forecasts, lineups and trade verdicts have turned out.",
        "bot.commands.league.scorecard:scorecard",
        audience=Audience.ASKER_ONLY,
        needs=Needs.PLATFORM,
        question=Question.PAST,
        listed_when=(When.HAS_RESULTS,),
    ),
)
