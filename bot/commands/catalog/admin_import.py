from bot.commands.catalog.types import Access, Audience, Command, Needs, Option

COMMANDS = (
    Command(
        "admin import",
        "Read a file: your own projections, or the drafts or rosters of a league on any platform.",
        "bot.commands.imports.upload:import_file",
        (
            Option("file", "CSV or xlsx. Without one, I say what each kind needs.", "file"),
            Option(
                "kind",
                "What the file is, if I cannot tell.",
                choices=("drafts", "rosters", "projections", "standings"),
            ),
            Option(
                "season",
                "The year that the file is for, if it does not say.",
                "integer",
                minimum=1960,
                maximum=2100,
            ),
            Option(
                "week",
                "Projections: the week that they are for, or 0 for the whole season.",
                "integer",
                minimum=0,
                maximum=18,
            ),
            Option(
                "span",
                "Projections: whether they cover the whole season, or only the rest of it.",
                choices=("season", "rest"),
            ),
            Option("name", "Drafts, rosters: the league's name. A new name makes a new league."),
            Option(
                "teams",
                "Drafts: how many teams, if the file does not show it. Usually 12 is assumed.",
                "integer",
                minimum=2,
                maximum=32,
            ),
            Option(
                "slots", "Drafts, rosters: the starters. Default: QB, 2 RB, 2 WR, TE, FLEX, K, DEF."
            ),
            Option(
                "scoring",
                'Drafts, rosters: standard, half (default) or ppr, and changes: "ppr, pass_td=6".',
            ),
            Option(
                "last-week",
                "Drafts, rosters: the week of the final. Default: 17, or 16 before 2021.",
                "integer",
                minimum=8,
                maximum=18,
            ),
            Option("dynasty", "Drafts, rosters: a dynasty league, with rookie drafts.", "flag"),
            Option("here", "Drafts, rosters: use that league in this channel only.", "flag"),
            Option("default", "Drafts, rosters: make that league the server's default.", "flag"),
            Option("forget-projections", "Stop using the league's own projections.", "flag"),
        ),
        access=Access.ADMIN,
        audience=Audience.ASKER_MAY_SHARE,
        needs=Needs.NOTHING,
        slow=True,
        example="file:drafts.csv teams:10 scoring:ppr",
    ),
)
