from bot.commands.catalog.types import ON_OR_OFF, Access, Audience, Button, Command, Needs, Option

POSTS = (
    *("weekly", "recap", "trades", "offseason-trades", "waivers"),
    *("trade-deadline", "keeper-deadline", "grades", "new-season", "live"),
)

COMMANDS = (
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
            Option("switch", "Turn it on or off.", choices=ON_OR_OFF),
        ),
        access=Access.ADMIN,
        needs=Needs.PLATFORM,
        example="post:recap day:Tuesday time:6pm zone:Chicago",
    ),
    Command(
        "admin post",
        "Preview a post in private, or send it now.",
        "bot.commands.admin.post:preview_or_send",
        (
            Option("post", "Which post.", default="weekly", choices=POSTS),
            Option("send", "Send it now, in place of the scheduled one.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
        needs=Needs.PLATFORM,
        example="post:recap",
    ),
)

BUTTONS = (Button("post-send", "bot.commands.admin.post:send_now", access=Access.ADMIN, once=True),)
