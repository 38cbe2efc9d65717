"""Charts of daily-fantasy contests."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from analytics.charts import look
from analytics.words import chance

_MOST_BARS = 5


def cashes_chart(cashed: NDArray[np.integer], entries: int) -> Figure:
    """Draw how often each number of the entries wins a prize. None has a bar of its own."""
    figure, axes = look.new_chart(
        f"How many of your {entries} entries cash", x_label="Entries that cash", left=look.EDGE
    )
    width = math.ceil(entries / _MOST_BARS)
    shares = np.bincount(-(-cashed // width), minlength=math.ceil(entries / width) + 1) / len(
        cashed
    )
    labels = ["0"]
    for first in range(1, entries + 1, width):
        last = min(first + width - 1, entries)
        labels.append(str(first) if first == last else f"{first}\N{EN DASH}{last}")
    axes.bar(range(len(shares)), shares, 0.94, color=[look.ORANGE] + [look.BLUE] * len(labels[1:]))
    axes.set(ylim=(0, 1.14 * shares.max()), yticks=[])
    axes.set_xticks(range(len(shares)), labels)
    for bar in np.flatnonzero(shares).tolist():
        height = shares[bar] + 0.025 * shares.max()
        look.write(figure, bar, height, chance(shares[bar]), transform=axes.transData, ha="center")
    return figure


def ownership_chart(
    names: Sequence[str], forecast: NDArray[np.floating], real: NDArray[np.floating]
) -> Figure:
    """Draw real ownership against the forecast, naming the worst miss each way."""
    figure, axes = look.new_chart(
        "Real ownership against my forecast", x_label="Forecast ownership", height=3.4, left=0.5
    )
    top = 1.12 * max(float(forecast.max()), float(real.max()), 0.05)
    axes.set(xlim=(0, top), ylim=(0, top))
    axes.grid(axis="y")
    axes.plot([0, top], [0, top], color=look.MUTED, linewidth=0.8)
    axes.scatter(forecast, real, 14, look.BLUE, alpha=0.65, linewidths=0)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, 0))
    misses = real - forecast
    for index, shift in ((int(misses.argmax()), 0.025), (int(misses.argmin()), -0.06)):
        x, y = forecast[index], max(real[index] + shift * top, 0.02 * top)
        axes.scatter(x, real[index], 22, look.RED, linewidths=0)
        side = "left" if x < 0.25 * top else "right" if x > 0.75 * top else "center"
        look.write(figure, x, y, names[index], width=1.6, transform=axes.transData, ha=side)
    return figure
