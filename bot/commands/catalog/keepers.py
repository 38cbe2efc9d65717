from bot.commands.catalog.types import Audience, Button, Command, Needs, Option, When

# None of the three may be shared: a team's choice is secret until the deadline.
COMMANDS = (
    Command(
        "keepers suggest",
        "What each of your players costs to keep, what he is worth beyond that, and the best set.",
        "bot.commands.keepers.suggest:suggest",
        audience=Audience.ASKER_ONLY,
        needs=Needs.ROSTERS,
        listed_when=(When.HAS_KEEPERS,),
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
        needs=Needs.ROSTERS,
        listed_when=(When.HAS_KEEPERS, When.DRAFT_SEASON),
    ),
    Command(
        "keepers list",
        "Every team's keepers and what they cost. Declared ones show after the deadline.",
        "bot.commands.keepers.listing:show",
        audience=Audience.ASKER_ONLY,
        needs=Needs.ROSTERS,
        listed_when=(When.HAS_KEEPERS,),
    ),
)

BUTTONS = (Button("keeper-declare", "bot.commands.keepers.declare:declare_shown", once=True),)
