"""The one look of every chart.

A chart is 4 inches wide and is shown about 400 pixels wide on a phone, so 9-point text reads as
12 pixels. It brings its own dark background, which suits Discord's dark theme and is the same in
the light one.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import get_data_path
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

PAPER = "#232428"
INK = "#f2f3f5"
MUTED = "#b0b6bf"
GRID = "#3f4248"
# From Okabe and Ito's palette, which holds up under every common kind of colour blindness.
BLUE = "#56b4e9"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
GREY = "#7d848f"
# Grounds that INK can be read on.
DARK_BLUE = "#1f5578"
DARK_ORANGE = "#6b4e12"
DARK_GREEN = "#14604b"
TRACK = "#313338"

TITLE_SIZE = 12.0
TEXT_SIZE = 9.0

# Lengths are in inches.
WIDTH = 4.0
EDGE = 0.12
_DPI = 200
_SWATCH = 0.11
_FONT = "DejaVu Sans"


def new_chart(
    title: str,
    *,
    key: Sequence[tuple[str, str]] = (),
    x_label: str = "",
    height: float = 2.8,
    left: float = 0.45,
) -> tuple[Figure, Axes]:
    """Make a titled figure and its axes. `key` is a row of (label, colour) under the title.

    Margins are fixed, since fitting them draws the chart twice: `left` is the room for y labels.
    """
    figure = Figure((WIDTH, height), _DPI, facecolor=PAPER)
    top = 0.66 if key else 0.42
    bottom = 0.48 if x_label else 0.28
    axes = figure.add_axes(
        (left / WIDTH, bottom / height, 1 - (left + EDGE) / WIDTH, 1 - (top + bottom) / height),
        facecolor="none",
    )
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(length=0, labelsize=TEXT_SIZE, labelcolor=MUTED, grid_color=GRID)
    axes.set_axisbelow(True)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    # Positions given here are ones that matplotlib need not measure the ticks to find.
    axes.set_title("", y=1)
    axes.xaxis.set_label_coords(0.5, 0)
    axes.yaxis.set_label_coords(0, 0.5)

    room = WIDTH - 2 * EDGE
    title_size = max(TEXT_SIZE, min(TITLE_SIZE, room / max(text_width(title, 1, bold=True), 1e-9)))
    write(figure, EDGE, height - 0.27, title, width=room + 0.01, size=title_size, bold=True)
    _draw_key(figure, key, height - 0.52)
    if x_label:
        middle = (left + WIDTH - EDGE) / 2
        write(figure, middle, 0.1, x_label, width=WIDTH - left - EDGE, color=MUTED, ha="center")
    return figure, axes


def write(
    figure: Figure,
    x: float,
    y: float,
    text: str,
    *,
    width: float = WIDTH,
    size: float = TEXT_SIZE,
    bold: bool = False,
    **style: Any,
) -> Text:
    """Draw anybody's text as it is, at (x, y) inches from the lower left, within `width`.

    Pass `transform=axes.transData` to place it by the data instead.
    """
    defaults: dict[str, Any] = {"color": INK, "transform": figure.dpi_scale_trans}
    return figure.text(
        x,
        y,
        fitted(text, width, size, bold=bold),
        fontfamily=_FONT,
        fontsize=size,
        fontweight="bold" if bold else "normal",
        parse_math=False,
        **defaults | style,
    )


def label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Name the rows at y = 0, 1, 2 and so on, cutting each name to the left margin."""
    room = axes.get_position().x0 * WIDTH - EDGE - 0.05
    names = [fitted(label, room) for label in labels]
    axes.set_yticks(range(len(names)), names, color=INK, parse_math=False)


def fitted(text: str, width: float, size: float = TEXT_SIZE, *, bold: bool = False) -> str:
    """Cut text to one line of `width` inches, without what the font cannot draw."""
    shown = drawable(text, bold=bold)
    if text.strip() and not shown:
        return "?"
    if text_width(shown, size, bold=bold) <= width:
        return shown
    # A note in brackets, such as an injury, outlasts the end of the name, if only by a word.
    if noted := re.fullmatch(r"(.+?) \(([^ ()]+)[^()]*\)[^()]*", shown):
        note = f" ({noted[2].rstrip(',')})"
        room = width - text_width(note, size, bold=bold)
        if room > width / 2:
            return fitted(noted[1], room, size, bold=bold) + note
    used = text_width("…", size, bold=bold)
    for index, character in enumerate(shown):
        used += text_width(character, size, bold=bold)
        if used > width:
            return shown[:index].rstrip() + "…"
    return shown


def drawable(text: str, *, bold: bool = False) -> str:
    """Return the text on one line, without the characters that the font lacks."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(c for c in line if _advance(c, bold) is not None).split())


def text_width(text: str, size: float = TEXT_SIZE, *, bold: bool = False) -> float:
    """Measure a line of text in inches."""
    return sum(_advance(character, bold) or 0.0 for character in text) * size / 72


@cache
def _advance(character: str, bold: bool) -> float | None:
    """A character's width as a share of the font size; None if it cannot be drawn."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = get_font(Path(get_data_path(), "fonts", "ttf", name))
    if not character.isprintable() or not font.get_char_index(ord(character)):
        return None
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


def _draw_key(figure: Figure, key: Sequence[tuple[str, str]], y: float) -> None:
    """Draw a chart's key. Short labels keep their length, and long ones share the rest."""
    lead, gap = _SWATCH + 0.05, 0.14
    room = WIDTH - 2 * EDGE + gap - len(key) * (lead + gap)
    labels = {}
    for done, index in enumerate(sorted(range(len(key)), key=lambda i: text_width(key[i][0]))):
        labels[index] = fitted(key[index][0], room / (len(key) - done))
        room -= text_width(labels[index])
    x = EDGE
    for index, (_, colour) in enumerate(key):
        swatch = Rectangle((x, y - 0.01), _SWATCH, _SWATCH, color=colour, linewidth=0)
        swatch.set_transform(figure.dpi_scale_trans)
        figure.add_artist(swatch)
        write(figure, x + lead, y, labels[index])
        x += lead + text_width(labels[index]) + gap
