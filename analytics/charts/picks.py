"""The pick curve over the picks that it was fitted to."""

import numpy as np
from numpy.typing import NDArray

from analytics.charts import look
from analytics.charts.canvas import Canvas, Shape
from analytics.charts.plot import Plot, round_numbers
from analytics.picks.history import History
from analytics.picks.worth import Floats

_BAND = "#565b64"


def curve_chart(history: History, means: Floats, low: Floats, high: Floats, title: str) -> Canvas:
    """Draw the pick curve and its band over past picks. The arrays start at pick 1."""
    board = history.board
    places = np.array([outcome.place for outcome in history.outcomes])
    worth = np.array([outcome.worth for outcome in history.outcomes])
    kept = np.array([outcome.keeper for outcome in history.outcomes], bool)
    whole = np.array([o.seasons_played == history.seasons_counted for o in history.outcomes], bool)
    # Shape and colour both tell the kinds of dot apart.
    dots: list[tuple[str, str, Shape, NDArray[np.bool_]]] = [
        ("Drafted", look.BLUE, "circle", whole & ~kept),
        ("Keeper", look.ORANGE, "triangle", kept),
        ("So far", look.GREEN, "square", ~whole & ~kept),
    ]
    dots = [kind for kind in dots if kind[3].any()]
    key = [(label, colour) for label, colour, _, _ in dots]
    top = max(high.max(), worth.max(initial=1))
    plot = Plot(
        title,
        (1 - 0.015 * board.size, 1.015 * board.size),
        (-0.02 * top, 1.04 * top),
        key=[*key, ("Average", look.INK), ("9 in 10", _BAND)],
        x_label="Pick",
        height=3.0,
        left=0.45,
    )
    plot.y_axis()
    plot.x_axis([1, *round_numbers(2, max(board.size, 2), finest=1)])
    picks = np.arange(1, len(means) + 1)
    plot.band(picks, np.maximum(low, plot.y[0]), high, _BAND)
    crowded = len(worth) > 400
    in_frame = (places <= plot.x[1]) & (worth >= plot.y[0])
    for _, colour, shape, chosen in dots:
        size = (2.2 if crowded else 3.0) + (shape == "triangle")
        opacity = 0.9 if shape == "triangle" or not crowded else 0.5
        plot.dots(places[chosen & in_frame], worth[chosen & in_frame], colour, shape, size, opacity)
    plot.lines([(picks, means)], look.PAPER, 3.2)
    plot.lines([(picks, means)], look.INK, 1.8)
    return plot
