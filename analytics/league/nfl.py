"""The NFL as every league sees it: players, games, stats and projections."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from analytics.league.scoring import StatLines

# Invented players are kept apart from real ones, so that neither shows up in the other's answers.
World = Literal["nfl", "demo"]

# The week number under which projections for a whole season are filed.
WHOLE_SEASON = 0
# The week in which a player who is out for the season is back: later than any real one.
NEXT_SEASON = 99

OUT_TAGS = frozenset({"Out", "IR", "PUP", "Sus", "NA", "DNR", "COV"})

_TEAM_ALIASES = {
    **dict.fromkeys(("LA", "STL", "RAM"), "LAR"),
    **dict.fromkeys(("SD", "SDG", "SDC"), "LAC"),
    **dict.fromkeys(("OAK", "LVR", "RAI"), "LV"),
    **dict.fromkeys(("GBP", "GNB"), "GB"),
    **dict.fromkeys(("KCC", "KAN"), "KC"),
    **dict.fromkeys(("NEP", "NWE"), "NE"),
    **dict.fromkeys(("NOS", "NOR"), "NO"),
    **dict.fromkeys(("TBB", "TAM"), "TB"),
    **dict.fromkeys(("WSH", "WFT"), "WAS"),
    "SFO": "SF",
    "JAC": "JAX",
    "ARZ": "ARI",
    "BLT": "BAL",
    "CLV": "CLE",
    "HST": "HOU",
}


def team_code(text: str) -> str:
    """Turn any source's code for a team into Sleeper's present one."""
    code = text.strip().upper()
    return _TEAM_ALIASES.get(code, code)


def weeks_in(season: int) -> int:
    """Count the weeks of an NFL regular season."""
    return 18 if season >= 2021 else 17


def games_in(season: int, week: int) -> int:
    """Count the games that a team plays in a week, or in the WHOLE_SEASON."""
    return weeks_in(season) - 1 if week == WHOLE_SEASON else 1


@dataclass(frozen=True, slots=True)
class Player:
    """A player, or a team defence, whose id is its team's code."""

    id: str
    name: str
    # Where he may start, his main position first.
    positions: tuple[str, ...]
    team: str | None = None
    # Sleeper's word: Questionable, Doubtful, Out, IR, PUP, Sus, NA, DNR or COV.
    injury: str | None = None
    rookie_season: int | None = None
    birth_year: int | None = None
    espn_id: int | None = None
    # These two are set for one week's question, by `player_news`. The first is a tag left over
    # from his last game. The second says that he is known to have no team, whatever he did before.
    stale_injury: str | None = None
    released: bool = False
    # The week in which a league's admin says that he is back, or NEXT_SEASON. He is then ruled
    # out by `injury`, and `stale_injury` holds the platform's own tag.
    out_until: int | None = None

    @property
    def position(self) -> str:
        """His main position."""
        return self.positions[0]

    @property
    def platform_tag(self) -> str | None:
        """The injury tag that the league's app shows, stale or not."""
        if self.out_until:
            return self.stale_injury
        return self.injury or self.stale_injury

    @property
    def is_out(self) -> bool:
        """Whether his injury tag rules him out."""
        return self.injury in OUT_TAGS


@dataclass(frozen=True, slots=True)
class Game:
    """One NFL game, with its betting lines where they are known."""

    season: int
    week: int
    home: str
    away: str
    kickoff: datetime
    # Points by which the home team is favoured, and the expected total.
    spread: float | None = None
    total: float | None = None


@dataclass(frozen=True)
class Calendar:
    """Where the NFL's year stands. January belongs to the season that began in September."""

    season: int
    phase: Literal["off", "pre", "regular", "post"]
    # The regular-season week: 0 before the first, and the last one once the playoffs are on.
    week: int


@dataclass(frozen=True)
class NflData:
    """What one sync brought. Whatever it leaves empty stays as it was."""

    world: World = "nfl"
    calendar: Calendar | None = None
    players: Mapping[str, Player] = field(default_factory=dict)
    games: tuple[Game, ...] = ()
    # Both by (season, week).
    stats: Mapping[tuple[int, int], StatLines] = field(default_factory=dict)
    projections: Mapping[tuple[int, int], StatLines] = field(default_factory=dict)
    # From ESPN's id for a player to ours.
    crosswalk: Mapping[int, str] = field(default_factory=dict)
