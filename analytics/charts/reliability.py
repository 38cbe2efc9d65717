"""How often forecasts came true, against how likely they were said to be."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from analytics.charts import look
from analytics.charts.canvas import Canvas, Shape
from analytics.charts.plot import PERCENT, Plot, round_numbers

# Groups of fewer forecasts say too little to draw.
_FEWEST = 10


def reliability_chart(series: Mapping[str, NDArray[np.float64]]) -> Canvas:
    """Draw how often forecasts came true against the chance that they were given.

    Each of two series has rows of (mean chance, share that came true, count).

    A bar spans two standard errors each way, were the forecasts right and independent.
    """
    colours = dict(zip(series, (look.BLUE, look.ORANGE), strict=False))
    plot = Plot(
        "How often it came true",
        (0, 1.05),
        (0, 1.03),
        key=list(colours.items()),
        x_label="The chance that was given",
        height=4.2,
        left=0.55,
    )
    plot.y_axis(PERCENT)
    plot.x_axis(round_numbers(*plot.x), PERCENT, grid=True)
    plot.lines([((0, 1), (0, 1))], look.MUTED, 0.8)
    shapes: tuple[Shape, ...] = ("circle", "square")
    for (name, rows), shape in zip(series.items(), shapes, strict=False):
        for said, seen, count in rows[rows[:, 2] >= _FEWEST]:
            error = 2 * np.sqrt(said * (1 - said) / count)
            plot.rule(said, max(seen - error, 0), said, min(seen + error, 1), colours[name], 1)
            plot.dots(said, seen, colours[name], shape, 5)
    return plot
