"""The playoff race: where teams may finish, and what rides on this week's games."""

from collections.abc import Sequence

import numpy as np
from PIL.ImageColor import getrgb

from analytics.charts import look
from analytics.charts.canvas import Canvas
from analytics.charts.plot import PERCENT, Plot

_ROW = 0.22
_MOST_TICKS = 12


def seeds_chart(names: Sequence[str], seeds: Sequence[Sequence[float]], places: int) -> Canvas:
    """Draw each team's chance of each seed, brighter where likelier, and the playoff line."""
    key = [("Playoffs", look.BLUE), ("Out", look.ORANGE)] if 0 < places < len(names) else []
    count = len(names)
    plot = Plot(
        "Where each team finishes",
        (0.5, count + 0.5),
        (count - 0.5, -0.5),
        key=key,
        x_label="Seed (brighter is likelier)",
        height=(1.14 if key else 0.9) + _ROW * len(names),
        left=1.45,
    )
    plot.has_fine_shades = True
    chances = np.array(seeds)
    # The root keeps an outside chance visible beside a near certainty.
    brightness = np.sqrt(chances / chances.max())
    paper = np.array(getrgb(look.PAPER))
    for seed, column in enumerate(brightness.T, 1):
        full = getrgb(look.ORANGE if key and seed > places else look.BLUE)
        for row, shade in enumerate(
            np.rint(paper + np.outer(column, full - paper)).astype(np.uint8)
        ):
            plot.box(seed - 0.5, row - 0.44, seed + 0.5, row + 0.44, f"#{shade.tobytes().hex()}")
    if key:
        plot.upright(places + 0.5, look.INK, 1)
    plot.x_axis(range(1, count + 1, -(-count // _MOST_TICKS)))
    plot.label_rows(names)
    return plot


def stakes_chart(title: str, teams: Sequence[tuple[str, float, float]]) -> Canvas:
    """Draw how far a game moves each team's odds, from (name, after a loss, after a win)."""
    plot = Plot(
        title,
        (-0.04, 1.08),
        (len(teams) - 0.5, -0.5),
        key=[("With a loss", look.ORANGE), ("With a win", look.BLUE)],
        height=0.94 + _ROW * len(teams),
        left=1.45,
    )
    plot.x_axis((0, 0.25, 0.5, 0.75, 1), PERCENT, grid=True)
    for row, (_, losing, winning) in enumerate(teams):
        plot.rule(losing, row, winning, row, look.GREY, 2)
        # Shape and colour both tell the ends apart.
        plot.dots(losing, row, look.ORANGE, "cross", 7)
        plot.dots(winning, row, look.BLUE, "circle", 7)
    plot.label_rows([name for name, _, _ in teams])
    return plot
