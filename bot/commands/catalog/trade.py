from bot.commands.catalog.picks import MEASURE
from bot.commands.catalog.types import Audience, Button, Command, Needs, Option, When

_TEAMS = "bot.commands.team.link:complete_team"

COMMANDS = (
    Command(
        "trade check",
        "Whether a trade of players, picks and FAAB is fair, and whether it helps you.",
        "bot.commands.trade.check:check",
        (
            Option(
                "give",
                "Players, picks (45, 4.09, 4th, 2027 2nd) and FAAB ($10) that you give.",
                required=True,
                complete="bot.commands.trade.check:complete_give",
            ),
            Option(
                "get",
                "What you get, with commas between them.",
                required=True,
                complete="bot.commands.trade.check:complete_get",
            ),
            Option("partner", "The other team, if its players do not tell.", complete=_TEAMS),
            MEASURE,
        ),
        files_handler="bot.commands.imports.checks:check_trade",
        slow=True,
        example="give:1 get:100",
        listed_when=(When.TRADES_ARE_OPEN,),
    ),
    Command(
        "trade find",
        "A few fair trades that would help both you and the other team.",
        "bot.commands.trade.find:find",
        (
            Option("partner", "Trade only with this team.", complete=_TEAMS),
            Option(
                "position",
                "The position that you want to get.",
                choices=("qb", "rb", "wr", "te", "k", "def", "dl", "lb", "db"),
            ),
            Option(
                "shop",
                "A player of yours to sell.",
                complete="bot.commands.trade.check:complete_give",
            ),
            Option("target", "A player to get.", complete="bot.commands.trade.check:complete_get"),
        ),
        needs=Needs.ROSTERS,
        slow=True,
        example="position:rb",
        listed_when=(When.TRADES_ARE_OPEN,),
    ),
    Command(
        "trade review",
        "A neutral, public reading of a completed trade, or of two typed sides.",
        "bot.commands.trade.review:review",
        (
            Option(
                "trade",
                "A completed trade. By default, the latest.",
                complete="bot.commands.trade.completed:complete_trade",
            ),
            Option(
                "give",
                "For a proposed trade: what one team gives.",
                complete="bot.commands.trade.check:complete_give",
            ),
            Option("get", "What that team gets.", complete="bot.commands.trade.check:complete_get"),
            Option("proposer", "That team, if its players do not tell.", complete=_TEAMS),
            Option("partner", "The other team, likewise.", complete=_TEAMS),
            Option("vote", "Open a vote on it. For the commissioner.", "flag", default=False),
        ),
        audience=Audience.CHANNEL,
        needs=Needs.ROSTERS,
        slow=True,
    ),
)

BUTTONS = (Button("trade-vote", "bot.commands.trade.votes:press"),)
