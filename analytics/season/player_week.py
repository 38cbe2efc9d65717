"""What one player should score this week."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from analytics.players.quantiles import CHANCES
from analytics.season.state import SeasonState

# A range holds eight weeks in ten.
_LOW, _HIGH = 0.1, 0.9

# "unreported" is a game that has begun, from which no score of his has come.
GameStage = Literal["ahead", "playing", "over", "unreported"]


@dataclass(frozen=True)
class PlayerWeek:
    """What one player should score this week, counting the points that he already has."""

    stage: GameStage
    points: float
    low: float
    high: float
    # His points so far, and the share of his game that they leave to chance.
    scored: float = 0.0
    left: float = 1.0


def player_week(state: SeasonState, player: str, scored: float | None) -> PlayerWeek:
    """Work out a player's expected points and range this week, given any points `scored`."""
    left = state.so_far.left.get(player, 1.0)
    stage: GameStage = "ahead" if left == 1 else "playing"
    if not left:
        stage = "over"
    if scored is None:
        stage = "ahead" if left == 1 else "unreported"
        scored, left = 0.0, 1.0
    if player not in state.outlooks:
        return PlayerWeek(stage, scored, scored, scored, scored, left)
    forecast = state.forecast([player], 1)
    mean, plays = float(forecast.means[0, 0]), float(forecast.availability[0, 0])
    # Missing the game is one more outcome, of 0 points.
    outcomes = np.append(forecast.first_week_points()[0], 0)
    order = np.argsort(outcomes, kind="stable")
    below = np.append(plays * CHANCES, 1 - plays)[order].cumsum()
    ends = outcomes[order][np.searchsorted(below, (_LOW, _HIGH))]
    low, high = scored + left * mean + np.sqrt(left) * (ends - mean)
    return PlayerWeek(stage, scored + left * mean, float(low), float(high), scored, left)
