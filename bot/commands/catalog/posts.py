from bot.commands.catalog.types import Access, Audience, Button, Command, Option

_SWITCH = ("on", "off")

COMMANDS = (
    Command(
        "team alerts",
        "Get a direct message when a starter is out, or when you are on the clock.",
        "bot.commands.alerts:alerts",
        (
            Option("lineup", "A warning before kickoff when a starter is out.", choices=_SWITCH),
            Option("draft", "A message when it is your turn in the draft.", choices=_SWITCH),
        ),
        audience=Audience.ASKER_ONLY,
        example="lineup:on",
    ),
    Command(
        "admin schedule",
        "Show or set when and where the weekly post goes out.",
        "bot.commands.schedule:schedule",
        (
            Option(
                "day",
                "The day of the week, such as Thursday.",
                complete="bot.commands.schedule:complete_day",
            ),
            Option("time", "The time of day, such as 7:30pm or 19:30."),
            Option(
                "zone",
                "The time zone, or a large city in it, such as Chicago.",
                complete="bot.commands.schedule:complete_zone",
            ),
            Option("channel", "The channel to post in.", "channel"),
            Option("switch", "Turn the post on or off.", choices=_SWITCH),
        ),
        access=Access.ADMIN,
        example="day:Thursday time:6pm zone:Chicago",
    ),
    Command(
        "admin post",
        "Preview the weekly post in private, or send it now.",
        "bot.commands.schedule:post",
        (
            Option(
                "send",
                "Send it now, in place of this week's scheduled post.",
                "flag",
                default=False,
            ),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
    ),
)

BUTTONS = (Button("post-send", "bot.commands.schedule:send_now", access=Access.ADMIN, once=True),)
