from bot.commands.catalog.types import Audience, Command, Needs, Question, When

COMMANDS = (
    Command(
        "league odds",
        "Every team's record, and its chances of the playoffs, a bye and the title.",
        "bot.commands.league.odds:odds",
        audience=Audience.CHANNEL,
        needs=Needs.PLATFORM,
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
