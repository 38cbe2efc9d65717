"""The charts' font: what it can draw, how wide that is, and cutting text to fit."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from PIL import ImageFont

from analytics.charts.look import DPI, TEXT_SIZE

_NO_CHARACTER = "\uffff"


@cache
def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    """Load the font at a size in points."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.FreeTypeFont(Path(__file__).parent / "fonts" / name, round(size * DPI / 72))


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
    return " ".join("".join(c for c in line if _can_draw(c, bold)).split())


def text_width(text: str, size: float = TEXT_SIZE, *, bold: bool = False) -> float:
    """Measure a line of text in inches."""
    return sum(_advance(character, size, bold) for character in text)


@cache
def _advance(character: str, size: float, bold: bool) -> float:
    if not _can_draw(character, bold):
        return 0
    return font(size, bold).getlength(character) / DPI


@cache
def _can_draw(character: str, bold: bool) -> bool:
    face = font(TEXT_SIZE, bold)
    # On a host without the FriBiDi library, Pillow would spell Arabic and Hebrew backwards.
    right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    if not character.isprintable() or (
        right_to_left and face.layout_engine != ImageFont.Layout.RAQM
    ):
        return False
    # A font draws the same empty box for every character that it lacks.
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_CHARACTER))
