"""The chart of how playoff odds moved through a season."""

from collections.abc import Mapping, Sequence

from analytics.charts import look
from analytics.charts.canvas import Canvas, Shape
from analytics.charts.plot import PERCENT, Plot, round_numbers

_STYLES: tuple[tuple[str, Shape], ...] = (
    (look.ORANGE, "circle"),
    (look.BLUE, "square"),
    (look.GREEN, "triangle"),
)


def odds_by_week_chart(
    title: str,
    named: Sequence[tuple[str, Mapping[int, float]]],
    others: Sequence[Mapping[int, float]],
) -> Canvas:
    """Draw the odds by week of up to three named teams, over those of the others."""
    key = [(name, colour) for (name, _), (colour, _) in zip(named, _STYLES, strict=False)]
    weeks = [week for odds in (*others, *(odds for _, odds in named)) for week in odds]
    x_range = (min(weeks) - 0.5, max(weeks) + 0.5)
    plot = Plot(title, x_range, (-0.03, 1.03), key=key, x_label="Before week", left=0.52)
    plot.y_axis(PERCENT, grid=False)
    plot.x_axis(round_numbers(*x_range, 9, finest=1))
    plot.lines([(list(odds), list(odds.values())) for odds in others], look.GRID, 1)
    for (_, odds), (colour, shape) in zip(named, _STYLES, strict=False):
        plot.lines([(list(odds), list(odds.values()))], colour)
        plot.dots(list(odds), list(odds.values()), colour, shape, 5)
    return plot
