"""How often forecasts came true, against how likely they were said to be."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from analytics.charts import look

# Groups of fewer forecasts say too little to draw.
_FEWEST = 10


def reliability_chart(series: Mapping[str, NDArray[np.float64]]) -> Figure:
    """Draw how often forecasts came true against the chance that they were given.

    Each of two series has rows of (mean chance, share that came true, count).

    A bar spans two standard errors each way, were the forecasts right and independent.
    """
    colours = dict(zip(series, (look.BLUE, look.ORANGE), strict=False))
    figure, axes = look.new_chart(
        "How often it came true",
        key=list(colours.items()),
        x_label="The chance that was given",
        height=4.2,
        left=0.55,
    )
    axes.set(xlim=(0, 1.05), ylim=(0, 1.03))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    axes.plot((0, 1), (0, 1), color=look.MUTED, linewidth=0.8)
    for (name, rows), marker in zip(series.items(), "os", strict=False):
        said, seen, counts = rows[rows[:, 2] >= _FEWEST].T
        errors = 2 * np.sqrt(said * (1 - said) / counts)
        axes.errorbar(
            said, seen, errors, fmt=marker, color=colours[name], markersize=4, linewidth=1
        )
    return figure
