"""Named bars, each with its figure, some of them picked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from analytics.charts import look

_ROW = 0.24


@dataclass(frozen=True)
class Bar:
    """One named bar, and the text at its end."""

    name: str
    length: float
    text: str
    colour: str = look.BLUE


def ranking_chart(title: str, bars: Sequence[Bar], key: Sequence[tuple[str, str]] = ()) -> Figure:
    """Draw named bars in the order given, going either way from zero."""
    height = (0.94 if key else 0.7) + _ROW * len(bars)
    figure, axes = look.new_chart(title, key=key, height=height, left=1.85)
    lengths = [bar.length for bar in bars]
    low, high = min([*lengths, 0]), max([*lengths, 0])
    span = max(high - low, 1)
    axes.set(xlim=(1.03 * low, low + 1.3 * span), ylim=(len(bars) - 0.5, -0.5), xticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.barh(range(len(bars)), lengths, 0.7, color=[bar.colour for bar in bars])
    if low < 0:
        axes.axvline(0, color=look.MUTED, linewidth=0.8)
    look.label_rows(axes, [bar.name for bar in bars])
    for row, bar in enumerate(bars):
        x = max(bar.length, 0) + 0.03 * span
        look.write(figure, x, row, bar.text, transform=axes.transData, va="center")
    return figure
