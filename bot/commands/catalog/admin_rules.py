from bot.commands.catalog.types import (
    ON_OR_OFF,
    Access,
    Audience,
    Button,
    Command,
    Option,
    When,
)

_SHIFTS = ("earlier", "later", "refuse")


def _number(name: str, help_: str, maximum: int) -> Option:
    return Option(name, help_, "integer", minimum=0, maximum=maximum)


COMMANDS = (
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
            _number("extra-dollars", "In an auction: dollars added to last year's price.", 1000),
            _number("extra-percent", "In an auction: per cent added to last year's price.", 1000),
            _number(
                "undrafted-price",
                "In an auction: what an undrafted player costs. 0: not keepable.",
                1000,
            ),
            Option("deadline", 'When keepers are due, such as "Aug 25 8pm", or "none".'),
            Option(
                "zone",
                "The deadline's time zone, such as Chicago. That of the weekly post by default.",
                complete="bot.commands.admin.schedule:complete_zone",
            ),
            Option("confirm", "Confirm the keeper rules.", "flag", default=False),
            Option(
                "reveal",
                "Set the deadline even though it shows secret keepers early.",
                "flag",
                default=False,
            ),
            Option("dfs", "Daily fantasy, for the whole server.", choices=ON_OR_OFF),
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
            _number("cost", "His round in the next draft, or his price. 0: not keepable.", 10_000),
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
        listed_when=(When.HAS_KEEPERS,),
    ),
    Command(
        "admin draft",
        "Start a draft that is held away from the platform, or call it off.",
        "bot.commands.draft.setup:hold",
        (
            Option("order", "The teams in first-round order: names or numbers, with commas."),
            Option(
                "style", "As the league's draft by default.", choices=("snake", "linear", "auction")
            ),
            Option("rounds", "How many rounds.", "integer", minimum=1, maximum=60),
            Option("reversal", "Whether round three repeats the order of round two.", "flag"),
            Option(
                "budget", "Each team's money in an auction.", "integer", minimum=1, maximum=10**5
            ),
            Option(
                "cancel",
                "Call it off, and delete the picks recorded by hand.",
                "flag",
                default=False,
            ),
            Option(
                "confirm",
                "Cancel, or show secret keepers by starting, unasked.",
                "flag",
                default=False,
            ),
        ),
        access=Access.ADMIN,
        audience=Audience.CHANNEL,
        listed_when=(When.DRAFT_SEASON,),
    ),
)

BUTTONS = (
    Button("keeper-reveal", "bot.commands.admin.rules:confirm_reveal", Access.ADMIN, once=True),
    Button("keeper-rules", "bot.commands.admin.rules:confirm_shown", Access.ADMIN, once=True),
    Button(
        "draft-cancel",
        "bot.commands.draft.setup:confirm_cancel",
        Access.ADMIN,
        Audience.CHANNEL,
        once=True,
    ),
)
