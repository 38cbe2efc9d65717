from bot.commands.catalog.types import (
    ON_OR_OFF,
    Audience,
    Button,
    Command,
    Needs,
    Option,
    Question,
    When,
)

COMMANDS = (
    Command(
        "team link",
        "Say which team is yours, so that advice is about your roster.",
        "bot.commands.team.link:link",
        (
            Option(
                "team",
                "The team's name, its manager's name or its roster number.",
                required=True,
                complete="bot.commands.team.link:complete_team",
            ),
        ),
        audience=Audience.CHANNEL,
        example="team:3",
        listed_when=(When.UNLINKED,),
    ),
    Command(
        "team unlink",
        "Give up your link to a team.",
        "bot.commands.team.link:unlink",
        audience=Audience.CHANNEL,
        listed_when=(When.LINKED,),
    ),
    Command(
        "team roster",
        "Any team's players and picks with their values, its strengths, and its bye holes.",
        "bot.commands.team.roster:roster",
        (
            Option(
                "team",
                "The team's name, its manager's name or its roster number. By default, yours.",
                complete="bot.commands.team.link:complete_team",
            ),
        ),
        needs=Needs.ROSTERS,
        example="team:3",
        question=Question.WORTH,
    ),
    Command(
        "team alerts",
        "Get a direct message when a starter is out, or when you are on the clock.",
        "bot.commands.team.alerts:alerts",
        (
            Option("lineup", "A warning before kickoff when a starter is out.", choices=ON_OR_OFF),
            Option("draft", "A message when it is your turn in the draft.", choices=ON_OR_OFF),
        ),
        audience=Audience.ASKER_ONLY,
        needs=Needs.PLATFORM,
        example="lineup:on",
    ),
)

BUTTONS = (
    Button("link-menu", "bot.commands.team.link:link_from_menu", audience=Audience.CHANNEL),
    Button("link-approve", "bot.commands.team.link:approve", audience=Audience.CHANNEL, once=True),
    Button("link-decline", "bot.commands.team.link:decline", audience=Audience.CHANNEL, once=True),
)
