from collections.abc import Mapping

from bot.commands.catalog.types import Audience, Command, Needs, Option

_PLAYERS = "bot.commands.dfs.slates:complete_players"

_PRESETS = (
    *("double-up", "fifty-fifty", "head-to-head", "triple-up", "quintuple-up"),
    *("small-tournament", "tournament", "large-tournament"),
)

_SALARIES = Option(
    "salaries",
    "The site's player list or your entries file. Not needed once someone has sent it.",
    "file",
)
_PROJECTIONS = Option("projections", "Your own: a table with a name and a points column.", "file")
_OWNERSHIP = Option(
    "ownership", "Projected ownership, if you have it: a name and an ownership column.", "file"
)
_SLATE = Option(
    "slate",
    "Which remembered salary file to use. By default your last, or the newest.",
    complete="bot.commands.dfs.slates:complete_slates",
)
_PRIZES = (
    Option("fee", "The entry fee in dollars.", "number", minimum=0, maximum=1_000_000),
    Option("prizes", "The prize table, pasted: 1st $500, 2nd-5th $100, 6th-20th $25."),
    Option("prize-file", "The prize table as a file, with a place and a prize column.", "file"),
)
_CONTEST = (
    Option("contest", "A usual kind of contest. Or give field, fee and prizes.", choices=_PRESETS),
    Option("field", "How many entries the contest has.", "integer", minimum=2, maximum=500_000),
    *_PRIZES,
)


def is_for_a_contest(given: Mapping[str, object]) -> bool:
    """Tell whether the options of /dfs lineups ask for lineups against a field."""
    if goal := given.get("goal"):
        return goal != "points"
    if given.get("mode") == "late-swap":
        return True
    return any(given.get(option.parameter) is not None for option in _CONTEST)


def _may_play_contest(given: Mapping[str, object]) -> bool:
    # The file is read only in its turn, and without a goal its entries' contests may decide.
    return is_for_a_contest(given) or bool(given.get("salaries") and not given.get("goal"))


COMMANDS = (
    Command(
        "dfs lineups",
        "The best DraftKings or FanDuel lineups, with a file to upload there.",
        "bot.commands.dfs.lineups:lineups",
        (
            _SALARIES,
            _PROJECTIONS,
            Option(
                "count",
                "How many lineups. By default one, or one for each entry in your file.",
                "integer",
                minimum=1,
                maximum=500,
            ),
            Option(
                "goal",
                "The most projected points (the default), or the best chance against a field.",
                choices=("points", "double-up", "tournament"),
            ),
            *_CONTEST,
            Option("lock", "Players for every lineup, separated by commas.", complete=_PLAYERS),
            Option("ban", "Players to leave out, separated by commas.", complete=_PLAYERS),
            Option(
                "stack",
                "How many of the quarterback's receivers and tight ends to play with him.",
                "integer",
                minimum=0,
                maximum=4,
            ),
            Option(
                "bring-back",
                "How many backs, receivers or tight ends to play from the quarterback's opponent.",
                "integer",
                minimum=0,
                maximum=3,
            ),
            Option(
                "overlap",
                "The most players that any two lineups may share.",
                "integer",
                minimum=0,
                maximum=9,
            ),
            Option(
                "exposure",
                "The most lineups that any unlocked player may be in, as a percentage.",
                "number",
                minimum=0,
                maximum=100,
            ),
            Option(
                "rules",
                "As in: captain Allen; Cook 20-50%; at most 1 of A, B; if A then B; no TE in flex",
            ),
            Option(
                "mode",
                "For lineups already in your entries file. By default repair, then late swap.",
                choices=("repair", "late-swap", "rebuild"),
            ),
            _OWNERSHIP,
            Option(
                "method",
                "By simulated prize, or as Haugh and Singal do. By default, what tested best.",
                choices=("simulated", "paper"),
            ),
            _SLATE,
            Option(
                "forget-projections",
                "Stop using the projections that you uploaded for this slate.",
                "flag",
                default=False,
            ),
        ),
        audience=Audience.ASKER_ONLY,
        needs=Needs.NOTHING,
        slow=True,
        plays_contest=_may_play_contest,
        example="goal:tournament count:20 exposure:50",
    ),
    Command(
        "dfs simulate",
        "How your own lineups would fare against a contest's field.",
        "bot.commands.dfs.simulate:simulate",
        (
            Option("lineups", "The file that you would upload, or your entries file.", "file"),
            Option(
                "players",
                "Or one lineup's players, separated by commas, any captain first.",
                complete=_PLAYERS,
            ),
            *_CONTEST,
            _SALARIES,
            _PROJECTIONS,
            _OWNERSHIP,
            _SLATE,
        ),
        audience=Audience.ASKER_ONLY,
        needs=Needs.NOTHING,
        slow=True,
        plays_contest=lambda _: True,
        example="lineups:DKEntries.csv contest:double-up",
    ),
    Command(
        "dfs results",
        "How your entries did in a finished contest, and how my ownership forecast did.",
        "bot.commands.dfs.results:results",
        (
            Option("standings", "The contest's standings, exported from DraftKings.", "file", True),
            Option("name", "Your user name on the site, to find your entries. It is not kept."),
            *_PRIZES,
            Option("salaries", "That slate's player list, unless I still remember it.", "file"),
            _PROJECTIONS,
            _OWNERSHIP,
        ),
        audience=Audience.ASKER_ONLY,
        needs=Needs.NOTHING,
        slow=True,
        example="standings:contest-standings.zip name:annplays",
    ),
)
