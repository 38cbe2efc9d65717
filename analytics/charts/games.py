"""A table of teams, in groups such as the two sides of a game, with a column for each figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from analytics.charts import look
from analytics.charts.canvas import Canvas, new_page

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
) -> Canvas:
    """Draw a table of teams, with a rule between groups and a bar behind each figure."""
    page = new_page(title, 0.66 + sum(_ROW * len(game) + _BETWEEN_GAMES for game in games))
    widths = [column.width + _GAP for column in columns]
    start = look.WIDTH - look.EDGE - sum(widths) + _GAP
    lefts = list(accumulate(widths[:-1], initial=start))
    y = 0.54
    for column, left in zip(columns, lefts, strict=True):
        page.write(left + 0.03, y, column.heading, look.MUTED)
    for game in games:
        rule = y + 0.06 + _BETWEEN_GAMES / 4
        page.rule(look.EDGE, rule, look.WIDTH - look.EDGE, rule, look.GRID)
        y += _BETWEEN_GAMES / 2
        for row in game:
            y += _ROW
            room = start - look.EDGE - (_RECORDS if row.record else _GAP)
            page.write(look.EDGE, y, row.name, width=room, bold=row.bold)
            page.write(start - _GAP, y, row.record, look.MUTED, anchor="rs")
            for column, left, cell in zip(columns, lefts, row.cells, strict=True):
                if cell and column.colour:
                    for share, colour in ((1, look.TRACK), (cell[1], column.colour)):
                        page.box(left, y - 0.135, left + column.width * share, y + 0.045, colour)
                if cell:
                    page.write(left + 0.03, y, cell[0])
        y += _BETWEEN_GAMES / 2
    return page
