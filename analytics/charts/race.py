"""The playoff race: where teams may finish, and what rides on this week's games."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from analytics.charts import look

_ROW = 0.22
_MOST_TICKS = 12


def seeds_chart(names: Sequence[str], seeds: Sequence[Sequence[float]], places: int) -> Figure:
    """Draw each team's chance of each seed, brighter where likelier, and the playoff line."""
    key = [("Playoffs", look.BLUE), ("Out", look.ORANGE)] if 0 < places < len(names) else []
    figure, axes = look.new_chart(
        "Where each team finishes",
        key=key,
        x_label="Seed (brighter is likelier)",
        height=(1.14 if key else 0.9) + _ROW * len(names),
        left=1.45,
    )
    chances = np.array(seeds)
    # The root keeps an outside chance visible beside a near certainty.
    brightness = np.sqrt(chances / chances.max())
    inside, outside = (
        LinearSegmentedColormap.from_list("", [look.PAPER, colour])(brightness)
        for colour in (look.BLUE, look.ORANGE)
    )
    if key:
        inside[:, places:] = outside[:, places:]
        axes.axvline(places + 0.5, color=look.INK, linewidth=1, zorder=3)
    count = len(names)
    axes.imshow(
        inside, aspect="auto", interpolation="nearest", extent=(0.5, count + 0.5, count - 0.5, -0.5)
    )
    axes.hlines(np.arange(count - 1) + 0.5, 0.5, count + 0.5, look.PAPER, linewidth=2)
    axes.set_xticks(range(1, count + 1, -(-count // _MOST_TICKS)))
    look.label_rows(axes, names)
    return figure


def stakes_chart(title: str, teams: Sequence[tuple[str, float, float]]) -> Figure:
    """Draw how far a game moves each team's odds, from (name, after a loss, after a win)."""
    figure, axes = look.new_chart(
        title,
        key=[("With a loss", look.ORANGE), ("With a win", look.BLUE)],
        height=0.94 + _ROW * len(teams),
        left=1.45,
    )
    names, losing, winning = zip(*teams, strict=True)
    rows = range(len(teams))
    axes.set(xlim=(-0.04, 1.08), ylim=(len(teams) - 0.5, -0.5), xticks=(0, 0.25, 0.5, 0.75, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x")
    axes.hlines(rows, losing, winning, look.GREY, linewidth=2)
    # Shape and colour both tell the ends apart.
    axes.plot(losing, rows, "X", color=look.ORANGE, markersize=7, markeredgewidth=0)
    axes.plot(winning, rows, "o", color=look.BLUE, markersize=6)
    look.label_rows(axes, names)
    return figure
