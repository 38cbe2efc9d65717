"""The draft board in tiers, and drafters compared by slot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from analytics.charts import look
from analytics.charts.canvas import Canvas, Shape, new_page
from analytics.charts.lettering import text_width
from analytics.charts.plot import Plot

_ROW, _GAP, _HEADING = 0.2, 0.12, 0.32
_COLUMN = (look.WIDTH - 2 * look.EDGE - _GAP) / 2
_TINTS = (look.DARK_BLUE, look.DARK_ORANGE)


@dataclass(frozen=True)
class Listed:
    """One player's row on the draft board."""

    name: str
    tier: int
    figure: str


def short_name(name: str, width: float) -> str:
    """Cut a first name to its initial, where the whole name would not fit in `width`."""
    first, _, rest = name.partition(" ")
    return name if text_width(name) <= width or not rest else f"{first[:1]}. {rest}"


def board_chart(title: str, unit: str, lists: Sequence[tuple[str, Sequence[Listed]]]) -> Canvas:
    """Draw headed lists of players, two abreast, with each tier as a numbered block."""
    pairs = [lists[start : start + 2] for start in range(0, len(lists), 2)]
    depths = [_HEADING + _ROW * max(len(rows) for _, rows in pair) for pair in pairs]
    page = new_page(title, 0.65 + sum(depths))
    top = 0.48
    page.write(look.EDGE, top, f"Tier, player and {unit}", look.MUTED)
    for pair, depth in zip(pairs, depths, strict=True):
        for column, (heading, rows) in enumerate(pair):
            left = look.EDGE + column * (_COLUMN + _GAP)
            page.write(left, top + _HEADING - 0.06, heading, bold=True)
            _draw_list(page, left, top + _HEADING, rows)
        top += depth
    return page


def _draw_list(page: Canvas, left: float, top: float, rows: Sequence[Listed]) -> None:
    room = _COLUMN - 0.58
    for tier, group in groupby(rows, lambda row: row.tier):
        members = list(group)
        bottom = top + _ROW * len(members)
        page.box(left, top + 0.01, left + _COLUMN, bottom - 0.01, _TINTS[tier % 2])
        page.write(left + 0.11, top + _ROW - 0.055, str(tier), bold=True, anchor="ms")
        for row in members:
            top += _ROW
            page.write(left + 0.24, top - 0.055, short_name(row.name, room), width=room)
            page.write(left + _COLUMN - 0.04, top - 0.055, row.figure, anchor="rs")


def slot_chart(title: str, series: Mapping[str, Sequence[float]]) -> Canvas:
    """Draw up to six drafters' points from each draft slot, named at the ends of their lines."""
    colours = (look.BLUE, look.INK, look.ORANGE, look.GREEN, look.RED, look.MUTED)
    shapes: tuple[Shape, ...] = ("circle", "square", "triangle", "diamond", "cross", "circle")
    slots = range(1, max(map(len, series.values())) + 1)
    low, high = min(map(min, series.values())), max(map(max, series.values()))
    gap = 0.06 * (high - low) or 1
    x_range, y_range = (0.6, 1.42 * len(slots)), (low - gap, high + gap)
    plot = Plot(title, x_range, y_range, x_label="Draft slot", height=3.6, left=0.55)
    plot.y_axis()
    plot.x_axis(slots)
    y = low - gap
    styled = zip(series.items(), colours, shapes, strict=False)
    for (name, points), colour, shape in sorted(styled, key=lambda each: each[0][1][-1]):
        plot.lines([(slots, points)], colour, 1.2)
        plot.dots(slots, points, colour, shape, 4.5)
        y = max(points[-1], y + gap)
        plot.write(len(slots) + 0.3, y, name, colour, anchor="lm")
    return plot
