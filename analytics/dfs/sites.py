"""The sites' rules, as data."""

from dataclasses import dataclass, replace
from typing import Literal

Site = Literal["DraftKings", "FanDuel"]

POSITION_NAMES = {
    "QB": "quarterback",
    "RB": "running back",
    "WR": "wide receiver",
    "TE": "tight end",
    "K": "kicker",
    "DEF": "defence",
}
CAPTAIN_MULTIPLIER = 1.5


@dataclass(frozen=True)
class Slot:
    """A place in a lineup, and the positions that may fill it."""

    name: str
    positions: tuple[str, ...]
    is_captain: bool = False
    # Its column in an upload file, where that is not its name.
    header: str | None = None

    @property
    def multiplier(self) -> float:
        """What a player's points are multiplied by in this slot."""
        return CAPTAIN_MULTIPLIER if self.is_captain else 1.0


@dataclass(frozen=True)
class Format:
    """A site's rules for one kind of game: its slots, cap and limits."""

    site: Site
    name: str
    slots: tuple[Slot, ...]
    cap: int
    # These two say all that the sites ask of a lineup's spread: eight of nine from one game
    # means two games, four of nine from one team means three teams, and so on.
    most_per_team: int
    most_per_game: int
    lineups_per_file: int
    entry_headers: tuple[str, ...]

    @property
    def size(self) -> int:
        """How many players a lineup has."""
        return len(self.slots)

    @property
    def has_captain(self) -> bool:
        """Whether it is a single game, whose first slot is the captain's."""
        return self.slots[0].is_captain


_ANYONE = tuple(POSITION_NAMES)
_CORE = tuple(Slot(name, (name,)) for name in ("QB", "RB", "RB", "WR", "WR", "WR", "TE"))
_FLEX = Slot("FLEX", ("RB", "WR", "TE"))
_MVP = Slot("MVP", _ANYONE, is_captain=True, header="MVP - 1.5X Points")
_ANY_FLEX = Slot("FLEX", _ANYONE, header="AnyFLEX")

_DRAFTKINGS = Format(
    site="DraftKings",
    name="classic",
    slots=(*_CORE, _FLEX, Slot("DST", ("DEF",))),
    cap=50_000,
    most_per_team=9,
    most_per_game=8,
    lineups_per_file=500,
    entry_headers=("Entry ID", "Contest Name", "Contest ID", "Entry Fee"),
)
_FANDUEL = Format(
    site="FanDuel",
    name="classic",
    slots=(*_CORE, _FLEX, Slot("DEF", ("DEF",))),
    cap=60_000,
    most_per_team=4,
    most_per_game=9,
    lineups_per_file=250,
    entry_headers=("entry_id", "contest_id", "contest_name", "entry_fee"),
)

FORMATS = {
    "dk-classic": _DRAFTKINGS,
    "dk-showdown": replace(
        _DRAFTKINGS,
        name="showdown",
        slots=(Slot("CPT", _ANYONE, is_captain=True), *[Slot("FLEX", _ANYONE)] * 5),
        most_per_team=5,
    ),
    "fd-classic": _FANDUEL,
    # Until 2018.
    "fd-classic-kicker": replace(_FANDUEL, slots=(*_CORE, Slot("K", ("K",)), _FANDUEL.slots[-1])),
    "fd-single": replace(
        _FANDUEL, name="single game", slots=(_MVP, *[_ANY_FLEX] * 5), most_per_team=5
    ),
    # The older game of five players, whose MVP cost no more.
    "fd-single-five": replace(_FANDUEL, name="single game", slots=(_MVP, *[_ANY_FLEX] * 4)),
}

# Points for each of Sleeper's stats.
_BOTH_SITES = {
    "pass_yd": 0.04,
    "pass_td": 4.0,
    "pass_int": -1.0,
    **dict.fromkeys(("rush_yd", "rec_yd"), 0.1),
    **dict.fromkeys(("rush_td", "rec_td", "st_td", "fum_rec_td", "def_td", "def_st_td"), 6.0),
    **dict.fromkeys(("pass_2pt", "rush_2pt", "rec_2pt"), 2.0),
    **dict.fromkeys(("int", "fum_rec", "safe", "blk_kick", "def_2pt"), 2.0),
    **dict.fromkeys(("sack", "xpm"), 1.0),
    # Every field goal earns three, and the long ones more.
    "fgm": 3.0,
    "fgm_40_49": 1.0,
    "fgm_50p": 2.0,
}
SCORING: dict[Site, dict[str, float]] = {
    "DraftKings": {**_BOTH_SITES, "rec": 1.0, "fum_lost": -1.0},
    "FanDuel": {**_BOTH_SITES, "rec": 0.5, "fum_lost": -2.0},
}
BONUS_POINTS = 3.0
BONUS_YARDS = {"pass_yd": 300, "rush_yd": 100, "rec_yd": 100}
# A defence's points, by the fewest points allowed in each tier.
POINTS_ALLOWED = {0: 10.0, 1: 7.0, 7: 4.0, 14: 1.0, 21: 0.0, 28: -1.0, 35: -4.0}
