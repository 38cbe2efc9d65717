"""Named bars, each with its figure, some of them picked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import look
from analytics.charts.canvas import Canvas, Key
from analytics.charts.plot import Plot

_ROW = 0.24


@dataclass(frozen=True)
class Bar:
    """One named bar, and the text at its end."""

    name: str
    length: float
    text: str
    colour: str = look.BLUE


def ranking_chart(title: str, bars: Sequence[Bar], key: Key = ()) -> Canvas:
    """Draw named bars in the order given, going either way from zero."""
    height = (0.94 if key else 0.7) + _ROW * len(bars)
    lengths = [bar.length for bar in bars]
    low, high = min([*lengths, 0]), max([*lengths, 0])
    span = max(high - low, 1)
    x_range, y_range = (1.03 * low, low + 1.3 * span), (len(bars) - 0.5, -0.5)
    plot = Plot(title, x_range, y_range, key=key, height=height, left=1.85)
    for row, bar in enumerate(bars):
        plot.box(0, row - 0.35, bar.length, row + 0.35, bar.colour)
        plot.write(max(bar.length, 0) + 0.03 * span, row, bar.text, anchor="lm")
    if low < 0:
        plot.upright(0, look.MUTED)
    plot.label_rows([bar.name for bar in bars])
    return plot
