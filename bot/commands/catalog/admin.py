from bot.commands.catalog.types import Access, Audience, Button, Command, Option

COMMANDS = (
    Command(
        "admin connect",
        "Connect a Sleeper or ESPN league, or try an invented one.",
        "bot.commands.admin.connect:connect",
        (
            Option("league", 'The league\'s web address or id, or "demo".'),
            Option(
                "platform",
                "Where the league is, if you give only its id. Sleeper by default.",
                choices=("sleeper", "espn"),
            ),
            Option(
                "here",
                "Use this league in this channel only, beside the server's main league.",
                "flag",
                default=False,
            ),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_MAY_SHARE,
        needs_league=False,
        slow=True,
        example="league:demo",
    ),
    Command(
        "admin sync",
        "Fetch the league's latest data now.",
        "bot.commands.admin.connect:sync",
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
        slow=True,
    ),
)

BUTTONS = (
    Button(
        "connect-demo", "bot.commands.admin.connect:connect_demo", access=Access.ADMIN, slow=True
    ),
)
