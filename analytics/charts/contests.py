"""Charts of daily-fantasy contests."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analytics.charts import look
from analytics.charts.canvas import Canvas
from analytics.charts.plot import PERCENT, Plot, round_numbers
from analytics.words import chance

_MOST_BARS = 5


def cashes_chart(cashed: NDArray[np.integer], entries: int) -> Canvas:
    """Draw how often each number of the entries wins a prize. None has a bar of its own."""
    width = math.ceil(entries / _MOST_BARS)
    shares = np.bincount(-(-cashed // width), minlength=math.ceil(entries / width) + 1) / len(
        cashed
    )
    labels = ["0"]
    for first in range(1, entries + 1, width):
        last = min(first + width - 1, entries)
        labels.append(str(first) if first == last else f"{first}\N{EN DASH}{last}")
    plot = Plot(
        f"How many of your {entries} entries cash",
        (-0.6, len(shares) - 0.4),
        (0, 1.14 * shares.max()),
        x_label="Entries that cash",
    )
    for bar in np.flatnonzero(shares).tolist():
        plot.box(bar - 0.47, 0, bar + 0.47, shares[bar], look.BLUE if bar else look.ORANGE)
        plot.write(bar, shares[bar] + 0.025 * shares.max(), chance(shares[bar]), anchor="ms")
    plot.x_axis(range(len(shares)), lambda bar: labels[int(bar)])
    return plot


def ownership_chart(
    names: Sequence[str], forecast: NDArray[np.floating], real: NDArray[np.floating]
) -> Canvas:
    """Draw real ownership against the forecast, naming the worst miss each way."""
    top = 1.12 * max(float(forecast.max()), float(real.max()), 0.05)
    title = "Real ownership against my forecast"
    plot = Plot(title, (0, top), (0, top), x_label="Forecast ownership", height=3.4, left=0.55)
    plot.y_axis(PERCENT)
    plot.x_axis(round_numbers(0, 0.97 * top), PERCENT)
    plot.lines([((0, top), (0, top))], look.MUTED, 0.8)
    plot.dots(forecast, real, look.BLUE, "circle", 3.7, opacity=0.65)
    misses = real - forecast
    for index, shift in ((int(misses.argmax()), 0.025), (int(misses.argmin()), -0.06)):
        x, y = forecast[index], max(real[index] + shift * top, 0.02 * top)
        plot.dots(x, real[index], look.RED, "circle", 4.7)
        anchor = "ls" if x < 0.25 * top else "rs" if x > 0.75 * top else "ms"
        plot.write(x, y, names[index], width=1.6, anchor=anchor)
    return plot
