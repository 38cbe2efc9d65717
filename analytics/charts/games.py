"""A table of teams, in groups such as the two sides of a game, with a column for each figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from matplotlib.figure import Figure

from analytics.charts import look

WIN, PLAYOFFS, TITLE = look.DARK_GREEN, look.DARK_BLUE, look.DARK_ORANGE
_ROW, _BETWEEN_GAMES, _GAP = 0.21, 0.11, 0.05
_RECORDS = 0.47


@dataclass(frozen=True)
class Column:
    """The heading, width and colour of one column of figures."""

    heading: str
    width: float
    # Of its bars; None for figures alone.
    colour: str | None = None


@dataclass(frozen=True)
class TeamRow:
    """One team's name, record and figures."""

    name: str
    record: str
    # For each column, the text and the bar's share of the width; None leaves the place empty.
    cells: Sequence[tuple[str, float] | None]
    bold: bool = False


def games_chart(
    title: str, columns: Sequence[Column], games: Sequence[Sequence[TeamRow]]
) -> Figure:
    """Draw a table of teams, with a rule between groups and a bar behind each figure."""
    height = 0.66 + sum(_ROW * len(game) + _BETWEEN_GAMES for game in games)
    figure, axes = look.new_chart(title, height=height)
    # The axes cover the figure, so that data is in inches.
    axes.set_position((0, 0, 1, 1))
    axes.set(xlim=(0, look.WIDTH), ylim=(0, height))
    axes.set_axis_off()
    widths = [column.width + _GAP for column in columns]
    start = look.WIDTH - look.EDGE - sum(widths) + _GAP
    lefts = list(accumulate(widths[:-1], initial=start))
    y = height - 0.54
    for column, left in zip(columns, lefts, strict=True):
        look.write(figure, left + 0.03, y, column.heading, color=look.MUTED)
    rules, bars = [], []
    for game in games:
        rules.append(y - 0.06 - _BETWEEN_GAMES / 4)
        y -= _BETWEEN_GAMES / 2
        for row in game:
            y -= _ROW
            room = start - look.EDGE - (_RECORDS if row.record else _GAP)
            look.write(figure, look.EDGE, y, row.name, width=room, bold=row.bold)
            look.write(figure, start - _GAP, y, row.record, color=look.MUTED, ha="right")
            for column, left, cell in zip(columns, lefts, row.cells, strict=True):
                if cell:
                    look.write(figure, left + 0.03, y, cell[0])
                if cell and column.colour:
                    bars.append((y + 0.045, left, left + column.width, look.TRACK))
                    bars.append((y + 0.045, left, left + column.width * cell[1], column.colour))
        y -= _BETWEEN_GAMES / 2
    axes.hlines(rules, look.EDGE, look.WIDTH - look.EDGE, look.GRID, linewidth=0.8)
    heights, starts, ends, colours = zip(*bars, strict=True)
    axes.hlines(heights, starts, ends, colours, linewidth=72 * (_ROW - 0.03))
    return figure
