from bot.commands.catalog.types import Access, Audience, Button, Command, Option

COMMANDS = (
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
            Option("switch", "Turn the post on or off.", choices=("on", "off")),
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
