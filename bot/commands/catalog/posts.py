from bot.commands.catalog.types import Access, Audience, Button, Command, Option

_SWITCH = ("on", "off")
POSTS = (
    *("weekly", "recap", "trades", "offseason-trades", "waivers"),
    *("trade-deadline", "keeper-deadline", "grades", "new-season"),
)

COMMANDS = (
    Command(
        "team alerts",
        "Get a direct message when a starter is out, or when you are on the clock.",
        "bot.commands.team.alerts:alerts",
        (
            Option("lineup", "A warning before kickoff when a starter is out.", choices=_SWITCH),
            Option("draft", "A message when it is your turn in the draft.", choices=_SWITCH),
        ),
        audience=Audience.ASKER_ONLY,
        example="lineup:on",
    ),
    Command(
        "week recap",
        "Last week's results, a few awards, and how the odds moved.",
        "bot.commands.week.recap:recap",
        (Option("week", "An earlier week of the season.", "integer", minimum=1, maximum=18),),
        audience=Audience.CHANNEL,
    ),
    Command(
        "league scorecard",
        "How my forecasts, lineups and trade verdicts have turned out.",
        "bot.commands.league.scorecard:scorecard",
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "admin schedule",
        "Show or set which posts go out, when and where.",
        "bot.commands.admin.schedule:schedule",
        (
            Option(
                "post",
                "Which post. If none, a day or time is the weekly post's, and the rest is for all.",
                choices=POSTS,
            ),
            Option(
                "day",
                "The day of the week, such as Thursday.",
                complete="bot.commands.admin.schedule:complete_day",
            ),
            Option("time", "The time of day, such as 7:30pm or 19:30."),
            Option(
                "zone",
                "The time zone, such as Central, or a large city in it.",
                complete="bot.commands.admin.schedule:complete_zone",
            ),
            Option("channel", "The channel to post in.", "channel"),
            Option("switch", "Turn it on or off.", choices=_SWITCH),
        ),
        access=Access.ADMIN,
        example="post:recap day:Tuesday time:6pm zone:Chicago",
    ),
    Command(
        "admin post",
        "Preview a post in private, or send it now.",
        "bot.commands.admin.schedule:preview_or_send",
        (
            Option("post", "Which post.", default="weekly", choices=POSTS),
            Option("send", "Send it now, in place of the scheduled one.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
        example="post:recap",
    ),
)

BUTTONS = (
    Button("post-send", "bot.commands.admin.schedule:send_now", access=Access.ADMIN, once=True),
    Button("my-advice", "bot.commands.week.advice:my_advice", slow=True),
    Button("more-advice", "bot.commands.week.advice:more_advice", slow=True),
)
