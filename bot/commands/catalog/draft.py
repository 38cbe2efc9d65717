from bot.commands.catalog.types import Audience, Button, Command, Needs, Option, Question, When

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
        needs=Needs.NFL,
        listed_when=(When.DRAFT_SEASON,),
    ),
    Command(
        "draft board",
        "The best players left, in tiers, with a cheat sheet to keep.",
        "bot.commands.draft.board:board",
        (
            Option(
                "position",
                "One position, in depth.",
                choices=("qb", "rb", "wr", "te", "k", "def", "dl", "lb", "db"),
            ),
        ),
        needs=Needs.NFL,
        example="position:rb",
        listed_when=(When.DRAFT_SEASON,),
    ),
    Command(
        "draft mock",
        "The roster that you are likely to end with, and a mock draft to play in private.",
        "bot.commands.draft.mock:mock",
        needs=Needs.NFL,
        listed_when=(When.DRAFT_SEASON,),
    ),
    Command(
        "draft grades",
        "Every team's picks graded against their slots, with odds, steals and reaches.",
        "bot.commands.draft.grades:grades",
        audience=Audience.CHANNEL,
        needs=Needs.NFL,
        files_handler="bot.commands.imports.checks:grade_draft",
        question=Question.PAST,
        listed_when=(When.HAS_DRAFTED,),
    ),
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
        needs=Needs.NFL,
        listed_when=(When.DRAFT_SEASON,),
    ),
    Command(
        "draft undo",
        "Take back the last pick that was recorded by hand.",
        "bot.commands.draft.pick:undo",
        audience=Audience.CHANNEL,
        needs=Needs.NFL,
        listed_when=(When.DRAFT_SEASON,),
    ),
)

BUTTONS = (
    Button("mock-start", "bot.commands.draft.practice:start"),
    Button("mock-pick", "bot.commands.draft.practice:choose", in_place=True),
    Button("mock-position", "bot.commands.draft.practice:look_at", in_place=True),
    Button("mock-finish", "bot.commands.draft.practice:finish", in_place=True),
)
