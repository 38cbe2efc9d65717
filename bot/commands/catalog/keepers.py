from bot.commands.catalog.types import Access, Audience, Button, Command, Option

_SHIFTS = ("earlier", "later", "refuse")


def _number(name: str, help_: str, maximum: int) -> Option:
    return Option(name, help_, "integer", minimum=0, maximum=maximum)


# None of the three may be shared: a team's choice is secret until the deadline.
COMMANDS = (
    Command(
        "keepers suggest",
        "What each of your players costs to keep, what he is worth beyond that, and the best set.",
        "bot.commands.keepers.suggest:suggest",
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "keepers declare",
        "Choose your keepers, in secret until the deadline, if the platform has no keepers.",
        "bot.commands.keepers.declare:declare",
        (
            Option(
                "players",
                'All your keepers, with commas between them, or "none".',
                required=True,
                complete="bot.commands.keepers.declare:complete_keepers",
            ),
        ),
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "keepers list",
        "Every team's keepers and the picks that they cost. Declared ones show after the deadline.",
        "bot.commands.keepers.declare:show",
        audience=Audience.ASKER_ONLY,
    ),
    Command(
        "admin rules",
        "Show the league's rules, set and confirm keeper rules, or switch daily fantasy off.",
        "bot.commands.admin.rules:rules",
        (
            _number("keepers", "How many players a team may keep.", 60),
            _number("earlier", "Rounds earlier than in the last draft. 0 is the same round.", 20),
            _number("earlier-again", "The same for a player who is kept again, if it differs.", 20),
            _number("flat-round", "One round for all, whatever the last draft. 0 for none.", 60),
            _number("undrafted", "The round that an undrafted player costs. 0: not keepable.", 60),
            Option(
                "dropped",
                "A drafted player who was dropped costs the same, as undrafted, or the earlier.",
                choices=("same", "undrafted", "earlier"),
            ),
            Option("first-rounders", "Whether first-round picks may be kept.", "flag"),
            _number("years", "The most years in a row that a player is kept. 0: no limit.", 30),
            Option("same-round", "Where a second keeper in one round goes.", choices=_SHIFTS),
            Option("traded-round", "Where a keeper goes if his round is traded.", choices=_SHIFTS),
            Option("deadline", 'When keepers are due, such as "Aug 25 8pm", or "none".'),
            Option(
                "zone",
                "The deadline's time zone, such as Chicago. That of the weekly post by default.",
                complete="bot.commands.admin.schedule:complete_zone",
            ),
            Option("confirm", "Confirm the keeper rules.", "flag", default=False),
            Option("dfs", "Daily fantasy, for the whole server.", choices=("on", "off")),
        ),
        access=Access.ADMIN,
        example="keepers:3 earlier:1",
    ),
    Command(
        "admin keeper",
        "Set what a player costs to keep, or mark a pick of a past draft as a keeper.",
        "bot.commands.keepers.fixes:keeper",
        (
            Option(
                "player",
                "Whose cost to set; with a pick, the keeper that it stood in for.",
                complete="bot.commands.keepers.fixes:complete_player",
            ),
            _number("cost", "The round that he costs in the next draft. 0: not keepable.", 60),
            Option("pick", "The past picks to mark, such as 46 or 5.06, with commas between them."),
            Option(
                "season",
                "The year of that draft. The latest by default.",
                "integer",
                minimum=1990,
                maximum=2100,
            ),
            Option(
                "undo", "Remove the cost, or make the pick an ordinary one.", "flag", default=False
            ),
        ),
        access=Access.ADMIN,
        example="pick:46",
    ),
)

BUTTONS = (
    Button("keeper-rules", "bot.commands.admin.rules:confirm_shown", Access.ADMIN, once=True),
    Button("keeper-declare", "bot.commands.keepers.declare:declare_shown", once=True),
)
