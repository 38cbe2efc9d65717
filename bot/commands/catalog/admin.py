from bot.commands.catalog.types import Access, Audience, Button, Command, Needs, Option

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
        needs=Needs.NOTHING,
        slow=True,
        example="league:demo",
        server_wide=True,
    ),
    Command(
        "admin sync",
        "Fetch the league's latest data now.",
        "bot.commands.admin.connect:sync",
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
        slow=True,
    ),
    Command(
        "admin status",
        "How fresh the data is, what is fitted, the next posts, and anything that needs you.",
        "bot.commands.admin.status:status",
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "admin link",
        "Link a member to a team, as a co-manager or in place of its manager; or unlink them.",
        "bot.commands.team.link:link_member",
        (
            Option("member", "The member.", "member", required=True),
            Option(
                "team",
                "Their team. Leave it out to unlink them.",
                complete="bot.commands.team.link:complete_team",
            ),
            Option("replace", "Unlink the team's present managers.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.CHANNEL,
        example="member:@Sam team:3",
    ),
    Command(
        "admin player",
        "Say that a player is out until a week, take that back, or list who is ruled out.",
        "bot.commands.admin.player:player",
        (
            Option("name", "The player.", complete="bot.commands.players:complete_player"),
            Option(
                "until",
                'The week in which he is back, or "season".',
                complete="bot.commands.admin.player:complete_until",
            ),
            Option("clear", "Go by the injury reports again instead.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.CHANNEL,
        needs=Needs.NFL,
        example="name:Nick Chubb until:season",
    ),
    Command(
        "admin role",
        "Show the deputies' roles, or let a role use the admin commands.",
        "bot.commands.admin.oversight:role",
        (
            Option("role", "The role whose members become deputies.", "role"),
            Option("remove", "Take the role's powers away instead.", "flag", default=False),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
        needs=Needs.NOTHING,
        example="role:@Co-commissioner",
        server_wide=True,
    ),
    Command(
        "admin log",
        "Who changed what in this league.",
        "bot.commands.admin.oversight:show_log",
        (
            Option(
                "count", "How many changes to list.", "integer", default=15, minimum=1, maximum=200
            ),
        ),
        access=Access.ADMIN,
    ),
    Command(
        "admin export",
        "The league's history as spreadsheets, in one zip file.",
        "bot.commands.admin.export:export",
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "admin pause",
        "Stop a league's syncs, posts and alerts, and keep its data; or resume them.",
        "bot.commands.admin.pause:pause",
        (Option("resume", "Start them again instead.", "flag", default=False),),
        access=Access.ADMIN,
    ),
    Command(
        "admin disconnect",
        "Delete this league's data from the bot, once you confirm.",
        "bot.commands.admin.oversight:disconnect",
        (Option("confirm", "The league's name, to skip the confirmation button."),),
        access=Access.ADMIN,
        audience=Audience.ASKER_ONLY,
    ),
)

BUTTONS = (
    Button(
        "connect-demo", "bot.commands.admin.connect:connect_demo", access=Access.ADMIN, slow=True
    ),
    Button(
        "disconnect", "bot.commands.admin.oversight:confirm_disconnect", Access.ADMIN, once=True
    ),
    Button("setup-channel", "bot.commands.admin.setup:choose_channel", Access.ADMIN),
    Button("setup-zone", "bot.commands.admin.setup:choose_zone", Access.ADMIN),
    Button("setup-live", "bot.commands.admin.setup:switch_on_live", Access.ADMIN),
    Button("setup-links", "bot.commands.admin.setup:offer_links", Access.ADMIN, Audience.CHANNEL),
)
