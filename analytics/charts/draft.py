"""The draft board in tiers, and drafters compared by slot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from analytics.charts import look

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
    return name if look.text_width(name) <= width or not rest else f"{first[:1]}. {rest}"


def board_chart(title: str, unit: str, lists: Sequence[tuple[str, Sequence[Listed]]]) -> Figure:
    """Draw headed lists of players, two abreast, with each tier as a numbered block."""
    pairs = [lists[start : start + 2] for start in range(0, len(lists), 2)]
    depths = [_HEADING + _ROW * max(len(rows) for _, rows in pair) for pair in pairs]
    height = 0.65 + sum(depths)
    figure, axes = look.new_chart(title, height=height)
    axes.set_visible(False)
    top = height - 0.48
    look.write(figure, look.EDGE, top, f"Tier, player and {unit}", color=look.MUTED)
    for pair, depth in zip(pairs, depths, strict=True):
        for column, (heading, rows) in enumerate(pair):
            left = look.EDGE + column * (_COLUMN + _GAP)
            look.write(figure, left, top - _HEADING + 0.06, heading, bold=True)
            _draw_list(figure, left, top - _HEADING, rows)
        top -= depth
    return figure


def _draw_list(figure: Figure, left: float, top: float, rows: Sequence[Listed]) -> None:
    room = _COLUMN - 0.58
    for tier, group in groupby(rows, lambda row: row.tier):
        members = list(group)
        depth = _ROW * len(members)
        block = Rectangle((left, top - depth + 0.01), _COLUMN, depth - 0.02, linewidth=0)
        block.set(color=_TINTS[tier % 2], transform=figure.dpi_scale_trans)
        figure.add_artist(block)
        look.write(figure, left + 0.11, top - _ROW + 0.055, str(tier), bold=True, ha="center")
        for row in members:
            top -= _ROW
            look.write(figure, left + 0.24, top + 0.055, short_name(row.name, room), width=room)
            look.write(figure, left + _COLUMN - 0.04, top + 0.055, row.figure, ha="right")


def slot_chart(title: str, series: Mapping[str, Sequence[float]]) -> Figure:
    """Draw up to six drafters' points from each draft slot, named at the ends of their lines."""
    figure, axes = look.new_chart(title, x_label="Draft slot", height=3.6, left=0.5)
    colours = (look.BLUE, look.INK, look.ORANGE, look.GREEN, look.RED, look.MUTED)
    slots = range(1, max(map(len, series.values())) + 1)
    for points, colour, marker in zip(series.values(), colours, "os^vDx", strict=False):
        axes.plot(slots, points, color=colour, marker=marker, markersize=3, linewidth=1.2)
    axes.set(xticks=slots, xlim=(0.6, 1.42 * len(slots)))
    axes.grid(axis="y")
    low, high = axes.get_ylim()
    y = low
    for (name, points), colour in sorted(
        zip(series.items(), colours, strict=False), key=lambda each: each[0][1][-1]
    ):
        y = max(points[-1], y + 0.055 * (high - low))
        at: dict[str, Any] = {"transform": axes.transData, "color": colour, "va": "center"}
        look.write(figure, len(slots) + 0.3, y, name, **at)
    return figure
