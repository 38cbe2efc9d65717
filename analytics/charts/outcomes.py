"""The histogram of a simulated margin, coloured by who comes out ahead."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from analytics.charts import look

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
) -> Figure:
    """Draw a histogram of margins: blue and `ahead` above zero, orange and `behind` below.

    Zero is always the edge of a bar. Exact ties are in no bar: `tied` names them in the key.
    """
    key = [(behind, look.ORANGE), (ahead, look.BLUE), *([(tied, look.GREY)] if tied else [])]
    figure, axes = look.new_chart(title, key=key, x_label=x_label, left=look.EDGE)

    decided = margins[margins != 0]
    sample = decided[:: len(decided) // _SAMPLE + 1] if len(decided) else np.array([-1.0, 1.0])
    low, high = np.quantile(sample, [_TAIL, 1 - _TAIL]).tolist()
    step = (max(high, 0) - min(low, 0)) / _BINS
    below, above = (max(int(np.ceil(reach / step)), 2) for reach in (-low, high))
    edges = np.arange(-below, above + 1) * step
    bars = np.clip(np.floor(decided / step) + below + 1, 0, len(edges)).astype(np.intp)
    counts = np.bincount(bars, minlength=len(edges) + 1)[1:-1]

    tallest = max(counts.max(), 1)
    axes.set(xlim=(edges[0], edges[-1]), ylim=(0, tallest * 1.04), yticks=[])
    axes.stairs(counts[:below], edges[: below + 1], fill=True, color=look.ORANGE)
    axes.stairs(counts[below:], edges[below:], fill=True, color=look.BLUE)
    axes.vlines(edges[1:-1], 0, tallest, color=look.PAPER, linewidth=0.5)
    axes.axvline(0, color=look.INK, linewidth=1)
    ticks = [tick for tick in axes.get_xticks() if edges[1] <= tick <= edges[-2]]
    axes.set_xticks(
        ticks, [f"{tick:+,g}".replace("-", "\N{MINUS SIGN}") if tick else "0" for tick in ticks]
    )
    return figure
