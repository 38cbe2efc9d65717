"""The chart of how playoff odds moved through a season."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analytics.charts import look

_STYLES = ((look.ORANGE, "o"), (look.BLUE, "s"), (look.GREEN, "^"))


def odds_by_week_chart(
    title: str,
    named: Sequence[tuple[str, Mapping[int, float]]],
    others: Sequence[Mapping[int, float]],
) -> Figure:
    """Draw the odds by week of up to three named teams, over those of the others."""
    key = [(name, colour) for (name, _), (colour, _) in zip(named, _STYLES, strict=False)]
    figure, axes = look.new_chart(title, key=key, x_label="Before week", left=0.52)
    for odds in others:
        axes.plot(list(odds), list(odds.values()), color=look.GRID, linewidth=1)
    for (_, odds), (colour, marker) in zip(named, _STYLES, strict=False):
        axes.plot(list(odds), list(odds.values()), color=colour, marker=marker, markersize=3.5)
    axes.set_ylim(-0.03, 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure
