from bot.commands.catalog.types import Audience, Command, Option

_PLAYERS = "bot.commands.dfs_slates:complete_players"

COMMANDS = (
    Command(
        "dfs lineups",
        "The best DraftKings or FanDuel lineups, with a file to upload there.",
        "bot.commands.dfs:lineups",
        (
            Option(
                "salaries",
                "The site's player list or your entries file. Not needed once someone has sent it.",
                "file",
            ),
            Option("projections", "Your own: a table with a name and a points column.", "file"),
            Option(
                "count",
                "How many lineups. By default one, or one for each entry in your file.",
                "integer",
                minimum=1,
                maximum=500,
            ),
            Option("goal", "What to aim for.", default="points", choices=("points",)),
            Option("lock", "Players for every lineup, separated by commas.", complete=_PLAYERS),
            Option("ban", "Players to leave out, separated by commas.", complete=_PLAYERS),
            Option(
                "stack",
                "How many of the quarterback's receivers and tight ends to play with him.",
                "integer",
                minimum=0,
                maximum=4,
            ),
            Option(
                "bring-back",
                "How many backs, receivers or tight ends to play from the quarterback's opponent.",
                "integer",
                minimum=0,
                maximum=3,
            ),
            Option(
                "overlap",
                "The most players that any two lineups may share.",
                "integer",
                minimum=0,
                maximum=9,
            ),
            Option(
                "exposure",
                "The most lineups that any unlocked player may be in, as a percentage.",
                "number",
                minimum=0,
                maximum=100,
            ),
            Option(
                "slate",
                "Which remembered salary file to use. By default your last, or the newest.",
                complete="bot.commands.dfs_slates:complete_slates",
            ),
            Option(
                "forget-projections",
                "Stop using the projections that you uploaded for this slate.",
                "flag",
                default=False,
            ),
        ),
        audience=Audience.ASKER_ONLY,
        needs_league=False,
        slow=True,
        example="count:20 stack:1 overlap:6 exposure:50",
    ),
)
