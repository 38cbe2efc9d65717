from bot.commands.catalog.types import Command, Needs, Option

COMMANDS = (
    Command(
        "player show",
        "One player: this week's range, his value and rank here, owner, injury and bye.",
        "bot.commands.player.show:show",
        (
            Option(
                "name",
                "His name or nickname.",
                required=True,
                complete="bot.commands.players:complete_player",
            ),
        ),
        needs=Needs.NFL,
        example="name:Bijan Robinson",
    ),
    Command(
        "player rankings",
        "Players by their value in this league, in tiers, with the whole list as a file.",
        "bot.commands.player.rankings:rankings",
        (
            Option(
                "horizon",
                "This week, the rest of the season or dynasty. By default, what this league plays.",
                choices=("week", "season", "dynasty"),
            ),
            Option(
                "position",
                "Only this position.",
                choices=("qb", "rb", "wr", "te", "flex", "k", "def", "dl", "lb", "db"),
            ),
            Option("free", "Only free agents.", "flag", default=False),
            Option("count", "How many to show.", "integer", default=20, minimum=1, maximum=300),
        ),
        needs=Needs.NFL,
        example="horizon:season position:rb",
    ),
)
