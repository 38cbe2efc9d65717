"""What has been learnt of how people pick: the fitted coefficients, and what they are fitted to."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

from analytics.dfs.contest import ContestKind

SHIPPED = Path(__file__).with_name("crowd.json")
POSITIONS = ("QB", "RB", "WR", "TE", "DEF")
# The regression for tournaments that also has somebody's projected ownership to go by.
WITH_VENDOR = "tournament with projected ownership"


@dataclass(frozen=True)
class Regression:
    """A normal summary of the posterior of `stan/ownership.stan` at one position."""

    # The coefficients of `Market.features`, then the log of the precision.
    mean: list[float]
    # The Cholesky factor of their covariance.
    root: list[list[float]]


@dataclass(frozen=True)
class Habits:
    """How the entrants of one kind of contest put players together."""

    # The shares of FLEX slots that go to running backs, receivers and tight ends.
    flex: tuple[float, float, float]
    # The shares of entrants who set out to make each of `field.LINKS`.
    links: tuple[float, ...]
    # The share who enter one of the week's few favourite lineups.
    copying: float
    # The mean share of the cap left unspent on a full slate.
    unspent: float
    # The spread, in logs, of late news and of other people's projections. A Dirichlet alone
    # never takes a player from 2% to 60%, which real weeks do.
    surprise: float = 0.0


@dataclass(frozen=True)
class Trust:
    """How far projections, and the edges worked out from them, have held up."""

    # The part of the way from a projection to what the player's salary implies.
    salary: float
    # Points for each unit by which the root of his ownership exceeds what both of those imply.
    ownership: float
    # Points that a player gains if all the field picks him when we expected none of it to.
    crowd: float = 0.0
    # The share of a chosen lineup's lead over the field, in points, that backtests bear out.
    edge: float = 1.0

    def handicap(self, lead: float) -> float:
        """The points to take off lineups that simulations put so far ahead of the field."""
        return max(lead, 0) * (1 - self.edge)


@dataclass(frozen=True)
class SingleGame:
    """How the entrants of a single-game tournament pick."""

    # How far their opinions of the players differ: see `Market.best_lineup_shares`.
    doubt: float
    # The share who go by projected points alone, with no eye for value.
    casual: float
    # As in `Habits`.
    link: float
    copying: float


@dataclass(frozen=True)
class Crowd:
    """The fitted model of what contests' entrants pick."""

    # By a kind of contest or WITH_VENDOR, then by position.
    regressions: dict[str, dict[str, Regression]]
    habits: dict[ContestKind, Habits]
    trust: dict[ContestKind, Trust]
    single_game: SingleGame

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read a model that was saved as JSON."""
        return TypeAdapter(cls).validate_json(text)


@dataclass(frozen=True)
class PastContest:
    """A finished classic contest, as the regression needs it. It says nothing of any entrant."""

    kind: ContestKind
    # Contests with the same label are of the same slate, or the same week.
    week: str
    has_vendor: bool
    # For each player who had a projection.
    positions: list[str]
    features: list[list[float]]
    owned: list[float]


@cache
def shipped_crowd() -> Crowd:
    """Load the model of entrants that comes with the package."""
    return Crowd.from_json(SHIPPED.read_text())
