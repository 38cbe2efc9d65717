"""A table as lines of fixed-width text, measured in display cells so that emoji and CJK line up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from analytics.league.names import team_named
from bot.replies.reply import Table

# What a code block in an embed holds on a phone 400 pixels wide.
PHONE_CELLS = 32
# A name is cut no shorter than this. Columns that still do not fit go under their row.
_SHORTEST_NAME = 11
_INDENT = "  "
_FIGURE = re.compile(r"bye|[-+\u2212<>$#±▲▼]*[\d.,%\u2013-]*(st|nd|rd|th|[kx\u00d7])?")
# An injury tag, say, which outlasts the end of the name before it.
_TAG = re.compile(r" \([^()]{1,4}\)$")
_LONG_TAG = re.compile(r" \(([^()]{5,})\)$")
# Control characters, and those that would turn the rest of a row right to left.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LEFT_TO_RIGHT = "\u200e"


def grid(table: Table, width: int = PHONE_CELLS) -> list[list[str]]:
    """Lay out a table's header and then each row, as lines of at most `width` cells."""
    count = len(table.header)
    rows = [[_clean(cell) for cell in row] for row in (table.header, *table.rows)]
    rows = [row + [""] * (count - len(row)) for row in rows]
    is_figure = [all(_FIGURE.fullmatch(row[i]) for row in rows[1:]) for i in range(count)]
    widths = [max(cell_len(row[i]) for row in rows) for i in range(count)]
    widths = _narrowed(widths, is_figure, width)
    gap = " "
    if sum(widths) + 2 * (len(widths) - 1) <= width:
        gap = "  "

    columns = [
        _fitted([row[i] for row in rows], room, is_player=i == table.player_column)
        for i, room in enumerate(widths)
    ]
    laid_out = []
    for number, row in enumerate(rows):
        cells = []
        for i, room in enumerate(widths):
            text = columns[i][number][0]
            padding = " " * (room - cell_len(text))
            cells.append(padding + text if is_figure[i] else _isolated(text) + padding)
        lines = [gap.join(cells).rstrip()]
        if number:
            spilt = [f"{rows[0][i]} {row[i]}".strip() for i in range(len(widths), count) if row[i]]
            lost = [column[number][1] for column in columns]
            remark = ", ".join(filter(None, [*lost, *spilt, *row[count:]]))
            lines += [_INDENT + line for line in _wrapped(remark, width - len(_INDENT))]
        laid_out.append(lines)
    return laid_out


def _narrowed(widths: Sequence[int], is_figure: Sequence[bool], width: int) -> list[int]:
    """Fit columns to a width by cutting the widest text, then by leaving off the last columns."""
    for count in range(len(widths), 1, -1):
        kept = list(widths[:count])
        while sum(kept) + count - 1 > width:
            cuttable = [i for i in range(count) if not is_figure[i] and kept[i] > _SHORTEST_NAME]
            if not cuttable:
                break
            kept[max(cuttable, key=kept.__getitem__)] -= 1
        else:
            return kept
    return [min(widths[0], width)]


def _fitted(column: Sequence[str], room: int, *, is_player: bool) -> list[tuple[str, str]]:
    """Cut a column's cells to its room. Each comes with what must be said under its row."""
    fitted = {}
    for cell in column:
        tag = _LONG_TAG.search(cell) if is_player and cell_len(cell) > room else None
        # "Doubtful" would leave no room for the name.
        name, lost = (cell[: tag.start()], tag[1]) if tag else (cell, "")
        fitted[cell] = _cut(name, room, is_player=is_player), lost
    # Two names that are cut to the same text are also given in full.
    times_shown = Counter(text for text, _ in fitted.values())
    for cell, (text, _) in fitted.items():
        if times_shown[text] > 1 and text != cell:
            fitted[cell] = text, cell
    return [fitted[cell] for cell in column]


def _cut(text: str, room: int, *, is_player: bool) -> str:
    """Shorten a cell to its room, keeping a tag at its end."""
    if cell_len(text) <= room:
        return text
    name = _TAG.sub("", text)
    tag = text[len(name) :]
    first, _, rest = name.partition(" ")
    if is_player and rest and team_named(name):
        name = name.split()[-1]
    elif is_player and rest and len(first) > 2:
        name = f"{first[0]}. {rest}"
    if cell_len(name + tag) <= room:
        return name + tag
    return f"{set_cell_size(name, room - cell_len(tag) - 1).rstrip()}…{tag}"


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines


def _clean(cell: str) -> str:
    return " ".join(_UNSAFE.sub(" ", cell).split())


def _isolated(text: str) -> str:
    """Keep a name in Hebrew or Arabic from drawing the figures after it to its left."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}"
    return text
