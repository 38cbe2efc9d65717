"""What each week of this season is worth, from a forecast of players' points."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from analytics.league.slots import STREAMED
from analytics.players.calibration import Floats
from analytics.players.forecast import Forecast
from analytics.value.coefficients import ValueModel
from analytics.value.replacement import Replacement

# A streamer picks his matchups too, so few of a kicker's or a defence's good weeks are a gain.
_STREAMED_SPREAD = 0.4


def weekly_values(
    forecast: Forecast,
    positions: NDArray[np.str_],
    replacement: Mapping[str, Replacement],
    fit: ValueModel,
    first_week: int,
) -> Floats:
    """Find the points over a free agent that players bring to a lineup, [week, player].

    `positions` is the one at which each of the forecast's players is valued.
    """
    weeks, spreads = np.zeros_like(forecast.means), forecast.projection_spreads()
    for position, bars in replacement.items():
        own = positions == position
        signed = min(bars.free_agent * fit.free_agents.get(position, 1), bars.last_starter)
        spread = spreads[:, own] * (_STREAMED_SPREAD if position in STREAMED else 1)
        weeks[:, own] = replace(bars, free_agent=signed).lineup_points(
            forecast.expected[:, own], spread
        )
    return weeks * forecast.availability * fit.scales[first_week > 1]
