"""Named bars, each with its figure, some of them picked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from analytics.charts import look

_ROW = 0.24


@dataclass(frozen=True)
class Bar:
    name: str
    length: float
    text: str
    colour: str = look.BLUE


def ranking_chart(title: str, bars: Sequence[Bar], key: Sequence[tuple[str, str]] = ()) -> Figure:
    height = (0.94 if key else 0.7) + _ROW * len(bars)
    figure, axes = look.new_chart(title, key=key, height=height, left=1.85)
    lengths = [max(bar.length, 0) for bar in bars]
    longest = max([*lengths, 1])
    axes.set(xlim=(0, 1.3 * longest), ylim=(len(bars) - 0.5, -0.5), xticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.barh(range(len(bars)), lengths, 0.7, color=[bar.colour for bar in bars])
    look.label_rows(axes, [bar.name for bar in bars])
    for row, (bar, length) in enumerate(zip(bars, lengths, strict=True)):
        x = length + 0.03 * longest
        look.write(figure, x, row, bar.text, transform=axes.transData, va="center")
    return figure
