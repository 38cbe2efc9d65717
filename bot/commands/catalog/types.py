"""The shape of a declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Literal

# What the handler receives: str, int, float, bool, a reply.File, or the context's Channel,
# Member or Role.
Kind = Literal["text", "integer", "number", "flag", "file", "channel", "member", "role"]
Value = str | int | float | bool

ON_OR_OFF = ("on", "off")
MAX_TEXT_LENGTH = 1000
MAX_FILE_BYTES = 10 * 2**20


class Access(Enum):
    MEMBER = auto()
    # Manage Server or a deputy's role, checked each time.
    ADMIN = auto()


class Needs(IntEnum):
    """Each includes those before it. A league from files may lack the last three."""

    NOTHING = auto()
    LEAGUE = auto()
    # Current players and projections.
    NFL = auto()
    ROSTERS = auto()
    # A schedule, scores, lineups and trades.
    PLATFORM = auto()


class Audience(Enum):
    CHANNEL = auto()
    # Only the asker, who gets a Share button.
    ASKER_MAY_SHARE = auto()
    ASKER_ONLY = auto()


class Question(Enum):
    """What a manager wants to know. /help lists the commands under these, in this order."""

    START = "Who do I start or pick up?"
    WINNING = "Am I winning this week?"
    DRAFT = "Who do I draft?"
    KEEP = "Who do I keep?"
    TRADE = "Should I make a trade?"
    WORTH = "What is a player or pick worth?"
    RACE = "Where do I stand?"
    PAST = "What happened?"
    DFS = "What do I play in daily fantasy?"
    TEAM = "How do I set up my team?"
    ADMIN = "How do I run the league?"


class When(Enum):
    """Something that must hold of a league today for /help to list a command."""

    IN_SEASON = auto()
    LINEUPS_ARE_SET = auto()
    TRADES_ARE_OPEN = auto()
    # Between seasons, or with a draft still to finish.
    DRAFT_SEASON = auto()
    DRAFT_HAS_PICKS = auto()
    HAS_DRAFTED = auto()
    HAS_KEEPERS = auto()
    HAS_RESULTS = auto()
    HAS_FINISHED_A_SEASON = auto()
    LINKED = auto()
    UNLINKED = auto()


@dataclass(frozen=True)
class Option:
    # As typed. The handler's parameter has underscores for its hyphens.
    name: str
    help: str
    kind: Kind = "text"
    required: bool = False
    default: Value | None = None
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    # "module:function" taking (context, text so far) and returning the suggestions, best first.
    complete: str | None = None

    @property
    def parameter(self) -> str:
        """The name of the handler's parameter for this option."""
        return self.name.replace("-", "_")


# Dispatch takes it, so no handler has this parameter.
LEAGUE_OPTION = Option(
    "league",
    "Which league, by name or id, if not this channel's.",
    complete="bot.commands.admin.league_list:complete_league",
)


@dataclass(frozen=True)
class Command:
    # "help", or a group and a name: "trade check".
    name: str
    help: str
    # "module:function" taking (context, **options) and returning a Reply; loaded on first use.
    handler: str
    options: tuple[Option, ...] = ()
    access: Access = Access.MEMBER
    audience: Audience = Audience.ASKER_MAY_SHARE
    needs: Needs = Needs.LEAGUE
    # Runs first in a league from files, with the handler's arguments. It may refuse, answer in the
    # handler's place, or return None to leave the answer to the handler.
    files_handler: str | None = None
    # Whether it may hold a worker for many seconds. Such commands always leave one free.
    slow: bool = False
    # Whether these options make it simulate a contest's field. Only one such runs at a time.
    plays_contest: Callable[[Mapping[str, object]], bool] = lambda _: False
    # Options as typed in Discord: "give:1 get:100".
    example: str = ""
    # An admin command that is about no one connected league. The others get LEAGUE_OPTION.
    server_wide: bool = False
    # Where /help lists it, if not under its group's question.
    question: Question | None = None
    # /help lists it only while all of these hold. It can still be run at any time.
    listed_when: tuple[When, ...] = ()

    @property
    def takes_league(self) -> bool:
        """Whether an admin may say which of the server's leagues it is about."""
        return self.access is Access.ADMIN and not self.server_wide


@dataclass(frozen=True)
class Button:
    # Part of every such button ever sent, so it never changes.
    name: str
    # "module:function" taking (context, the action's argument) and returning a Reply. A menu's
    # takes a third parameter: the chosen value, or Channel.
    handler: str
    access: Access = Access.MEMBER
    audience: Audience = Audience.ASKER_ONLY
    slow: bool = False
    # Whether a successful press removes the buttons from the message.
    once: bool = False
    # Whether its answer takes the place of the message that holds it, which must be private.
    in_place: bool = False
