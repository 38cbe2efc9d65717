"""The pick curve over the picks that it was fitted to."""

import numpy as np
from matplotlib.figure import Figure

from analytics.charts import look
from analytics.picks.history import History
from analytics.picks.worth import Floats

_BAND = "#565b64"


def curve_chart(history: History, means: Floats, low: Floats, high: Floats, title: str) -> Figure:
    """Draw the pick curve and its band over past picks. The arrays start at pick 1."""
    board = history.board
    places = np.array([outcome.place for outcome in history.outcomes])
    worth = np.array([outcome.worth for outcome in history.outcomes])
    kept = np.array([outcome.keeper for outcome in history.outcomes], bool)
    whole = np.array([o.seasons_played == history.seasons_counted for o in history.outcomes], bool)
    # Shape and colour both tell the kinds of dot apart.
    dots = [
        ("Drafted", look.BLUE, "o", whole & ~kept),
        ("Keeper", look.ORANGE, "^", kept),
        ("So far", look.GREEN, "s", ~whole & ~kept),
    ]
    dots = [kind for kind in dots if kind[3].any()]
    key = [(label, colour) for label, colour, _, _ in dots]
    figure, axes = look.new_chart(
        title,
        key=[*key, ("Average", look.INK), ("9 in 10", _BAND)],
        x_label="Pick",
        height=3.0,
    )
    picks = np.arange(1, len(means) + 1)
    axes.set(
        xlim=(1 - 0.015 * board.size, 1.015 * board.size),
        ylim=np.array([-0.02, 1.04]) * max(high.max(), worth.max(initial=1)),
    )
    axes.grid(axis="y", linewidth=0.6)
    axes.fill_between(picks, low, high, color=_BAND, alpha=0.7, linewidth=0)
    crowded = len(worth) > 400
    for _, colour, marker, chosen in dots:
        axes.plot(
            places[chosen],
            worth[chosen],
            marker,
            color=colour,
            alpha=0.9 if marker == "^" or not crowded else 0.5,
            markersize=(2.2 if crowded else 3.0) + (marker == "^"),
            markeredgewidth=0,
        )
    axes.plot(picks, means, color=look.PAPER, linewidth=3.2)
    axes.plot(picks, means, color=look.INK, linewidth=1.8)
    axes.set_xticks([1, *(t for t in axes.get_xticks() if 1 < t <= board.size and t % 1 == 0)])
    return figure
