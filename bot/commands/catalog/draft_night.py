from bot.commands.catalog.types import Access, Audience, Button, Command, Option

COMMANDS = (
    Command(
        "draft pick",
        "Record the pick on the clock, in a draft held elsewhere or when the platform lags.",
        "bot.commands.draft.pick:pick",
        (
            Option(
                "player",
                'Who was taken, or "nobody" to pass.',
                required=True,
                complete="bot.commands.draft.pick:complete_available",
            ),
            Option("price", "In an auction, the winning bid.", "integer", minimum=0, maximum=10**5),
            Option(
                "buyer",
                "In an auction, the team that won him, if not yours.",
                complete="bot.commands.team.link:complete_team",
            ),
        ),
        audience=Audience.CHANNEL,
    ),
    Command(
        "draft undo",
        "Take back the last pick that was recorded by hand.",
        "bot.commands.draft.pick:undo",
        audience=Audience.CHANNEL,
    ),
    Command(
        "admin draft",
        "Start a draft that is held away from the platform, or call it off.",
        "bot.commands.draft.setup:hold",
        (
            Option("order", "The teams in first-round order: names or numbers, with commas."),
            Option(
                "style", "As the league's draft by default.", choices=("snake", "linear", "auction")
            ),
            Option("rounds", "How many rounds.", "integer", minimum=1, maximum=60),
            Option("reversal", "Whether round three repeats the order of round two.", "flag"),
            Option(
                "budget", "Each team's money in an auction.", "integer", minimum=1, maximum=10**5
            ),
            Option(
                "cancel",
                "Call it off, and delete the picks recorded by hand.",
                "flag",
                default=False,
            ),
            Option("confirm", "Cancel without being asked again.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.CHANNEL,
    ),
)

BUTTONS = (
    Button(
        "draft-cancel",
        "bot.commands.draft.setup:confirm_cancel",
        Access.ADMIN,
        Audience.CHANNEL,
        once=True,
    ),
)
