"""The fitted coefficients. Points are under the reference scoring of `scaling`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter

SHIPPED = Path(__file__).with_name("coefficients.json")


@dataclass(frozen=True)
class Shape:
    """One week's points given their mean; `stan/player_week.stan` explains the terms."""

    # The range of means that was fitted.
    lowest: float
    highest: float
    centre: tuple[float, float, float]
    log_width: tuple[float, float]
    skew: tuple[float, float]
    log_tail: float
    negative: tuple[float, float]
    loss: float


@dataclass(frozen=True)
class Drift:
    """How a level moves; see `stan/player_drift.stan`. Variances are per point of level."""

    persistence: float
    anchor: float
    # The part of a game's surprise that lasts.
    gain: float
    news: float
    matchup: float
    noise: float


@dataclass(frozen=True)
class Absence:
    """The logits of the weekly chances in `stan/player_absence.stan`, for a regular."""

    onset: float
    long_share: float
    brief_return: float
    long_return: float
    onset_slope: float
    long_return_slope: float


@dataclass(frozen=True)
class Start:
    """What is known before the first game. Variances are per point of level."""

    # On the terms of `calibration.plain_terms`, for a season projection by the game.
    shrinkage: tuple[float, float]
    variance: float
    # The share of such variance that projections reveal without a game being played.
    foreseen: float
    # For a player who has neither a projection nor a past.
    unknown_level: float
    unknown_variance: float


@dataclass(frozen=True)
class PositionModel:
    # A regular's mean points in a game.
    typical: float
    # On the terms of `calibration.weekly_terms`, without and with betting lines.
    calibration: tuple[float, ...]
    calibration_with_lines: tuple[float, ...]
    shape: Shape
    drift: Drift
    absence: Absence
    start: Start
    # Of each stat in a regular's games: its mean, its covariance with his standardised points,
    # and its remaining variance.
    stats: dict[str, tuple[float, float, float]]


@dataclass(frozen=True)
class PlayerModel:
    """Pass it to `Forecast` and to the functions of `levels`; its fields are theirs to read."""

    positions: dict[str, PositionModel]
    # By present status, the chances of being in a brief absence and in a long one.
    statuses: dict[str, tuple[float, float]]
    # Correlations between regulars, by pair of positions such as "QB-WR".
    teammates: dict[str, float]
    opponents: dict[str, float]
    # Roles are won and lost at a stroke, which drift misses. This is the variance, per point of
    # level, of one more jolt after the first week. `python -m benchmarks value` shows the best.
    role_changes: float = 1.5

    def of(self, position: str) -> PositionModel:
        """A position that no lineup slot takes, such as a punter's, is treated as a kicker's."""
        return self.positions.get(position, self.positions["K"])

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a model from the text of a file of coefficients."""
        return TypeAdapter(cls).validate_json(text)


@cache
def shipped_model() -> PlayerModel:
    """Read the model of players that comes with the program."""
    return PlayerModel.from_json(SHIPPED.read_text())
