from bot.commands.catalog.types import Command, Needs, Option, Question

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
        "player compare",
        "Whom to start this week, and who is the better to hold.",
        "bot.commands.player.compare:compare",
        (
            Option(
                "names",
                "Two to four players, with commas between them.",
                required=True,
                complete="bot.commands.players:complete_players",
            ),
        ),
        needs=Needs.NFL,
        example="names:Waddle, DK Metcalf",
        question=Question.START,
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
            Option("count", "How many to show.", "integer", default=20, minimum=1, maximum=2000),
        ),
        needs=Needs.NFL,
        example="horizon:season position:rb",
    ),
)
