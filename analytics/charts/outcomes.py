"""The histogram of a simulated margin, coloured by who comes out ahead."""

import numpy as np
from numpy.typing import NDArray

from analytics.charts import look
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, number, round_numbers

_BINS = 40
# The share of outcomes that may fall off each end of the chart.
_TAIL = 0.002
# Enough outcomes to find the ends by.
_SAMPLE = 20_000


def outcome_histogram(
    margins: NDArray[np.floating],
    *,
    title: str,
    ahead: str,
    behind: str,
    x_label: str,
    tied: str = "",
) -> Canvas:
    """Draw a histogram of margins: blue and `ahead` above zero, orange and `behind` below.

    Zero is always the edge of a bar. Exact ties are in no bar: `tied` names them in the key.
    """
    decided = margins[margins != 0]
    sample = decided[:: len(decided) // _SAMPLE + 1] if len(decided) else np.array([-1.0, 1.0])
    low, high = np.quantile(sample, [_TAIL, 1 - _TAIL]).tolist()
    step = (max(high, 0) - min(low, 0)) / _BINS
    below, above = (max(int(np.ceil(reach / step)), 2) for reach in (-low, high))
    edges = np.arange(-below, above + 1) * step
    bars = np.clip(np.floor(decided / step) + below + 1, 0, len(edges)).astype(np.intp)
    counts = np.bincount(bars, minlength=len(edges) + 1)[1:-1]

    key = [(behind, look.ORANGE), (ahead, look.BLUE), *([(tied, look.GREY)] if tied else [])]
    top = 1.04 * max(counts.max(), 1)
    plot = Plot(title, (edges[0], edges[-1]), (0, top), key=key, x_label=x_label)
    for left, count in zip(edges[:-1], counts, strict=True):
        colour = look.ORANGE if left < 0 else look.BLUE
        plot.box(left + 0.05 * step, 0, left + 0.95 * step, count, colour)
    plot.upright(0, look.INK, 1)
    plot.x_axis(round_numbers(edges[1], edges[-2]), lambda tick: number(tick, "+"))
    return plot
