"""Text and smooth shapes on an image, and the titled page that every chart starts from."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from analytics.charts import look
from analytics.charts.lettering import fitted, font, text_width

Shape = Literal["circle", "square", "triangle", "diamond", "cross"]
# Labels and their colours.
Key = Sequence[tuple[str, str]]

_POINT = look.DPI / 72
# Pillow's shapes have jagged edges, so slanting ones are drawn this many times larger and shrunk.
_FINER = 3
_SWATCH = 0.11


class Canvas:
    """An image to draw on, in coordinates of its own. Thicknesses and sizes are in points."""

    # Whether near colours carry meaning, which a palette would merge.
    has_fine_shades = False

    def __init__(self, image: Image.Image, origin: ArrayLike, scale: ArrayLike) -> None:
        """Put (0, 0) at the pixel `origin`, with `scale` pixels to a unit of x and of y."""
        self.image = image
        self._origin, self._scale = np.asarray(origin, float), np.asarray(scale, float)
        self._draw = ImageDraw.Draw(image)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = look.INK,
        *,
        anchor: str = "ls",
        width: float = look.WIDTH,
        size: float = look.TEXT_SIZE,
        bold: bool = False,
    ) -> None:
        """Draw anybody's text as it is, within `width` inches.

        `anchor` is Pillow's: left, middle or right, then s for the baseline or m for the middle.
        """
        shown = fitted(text, width, size, bold=bold)
        self._draw.text(self._pixel(x, y), shown, colour, font(size, bold), anchor)

    def box(self, x0: float, y0: float, x1: float, y1: float, colour: str) -> None:
        """Fill the rectangle between two opposite corners."""
        xs, ys = zip(self._pixel(x0, y0), self._pixel(x1, y1), strict=True)
        self.image.paste(colour, (min(xs), min(ys), max(xs), max(ys)))

    def rule(
        self, x0: float, y0: float, x1: float, y1: float, colour: str, thickness: float = 0.8
    ) -> None:
        """Draw a level or upright line, with sharp edges."""
        ends = [self._pixel(x0, y0), self._pixel(x1, y1)]
        self._draw.line(ends, colour, round(thickness * _POINT))

    def lines(
        self, paths: Iterable[tuple[ArrayLike, ArrayLike]], colour: str, thickness: float = 1.5
    ) -> None:
        """Draw a line through the points of each (xs, ys)."""
        mask, width = self._fine_mask(), round(thickness * _POINT * _FINER)
        for xs, ys in paths:
            points = (self._pixels(xs, ys) * _FINER).ravel().tolist()
            ImageDraw.Draw(mask).line(points, 255, width, "curve")
        self._fill(mask, colour)

    def band(self, xs: ArrayLike, lows: ArrayLike, highs: ArrayLike, colour: str) -> None:
        """Shade between two lines, leaving what is behind faintly visible."""
        mask = self._fine_mask()
        outline = np.vstack([self._pixels(xs, lows), self._pixels(xs, highs)[::-1]])
        ImageDraw.Draw(mask).polygon((outline * _FINER).ravel().tolist(), 180)
        self._fill(mask, colour)

    def dots(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        colour: str,
        shape: Shape,
        size: float,
        opacity: float = 1,
    ) -> None:
        """Mark each point with a shape."""
        mask = _marker(shape, round(size * _POINT), opacity)
        for corner in np.rint(self._pixels(xs, ys) - mask.width / 2).tolist():
            self._draw.bitmap(corner, mask, colour)

    def png(self) -> bytes:
        """Encode the image. With a palette that takes half the time, and a third of the bytes."""
        file, image = io.BytesIO(), self.image
        if not self.has_fine_shades:
            image = image.quantize(method=Image.Quantize.FASTOCTREE)
        image.save(file, "png", compress_level=2)
        return file.getvalue()

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        across, down = (self._origin + self._scale * (x, y)).tolist()
        return round(across), round(down)

    def _pixels(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        pixels: NDArray[np.float64] = self._origin + self._scale * np.column_stack([xs, ys])
        return pixels

    def _fine_mask(self) -> Image.Image:
        return Image.new("L", (self.image.width * _FINER, self.image.height * _FINER))

    def _fill(self, fine_mask: Image.Image, colour: str) -> None:
        self._draw.bitmap((0, 0), fine_mask.reduce(_FINER), colour)


def new_page(title: str, height: float, key: Key = ()) -> Canvas:
    """Make a canvas in inches from its top left, with a title and a row of `key` under that."""
    size = (round(look.WIDTH * look.DPI), round(height * look.DPI))
    page = Canvas(Image.new("RGB", size, look.PAPER), 0, look.DPI)
    room, points = look.WIDTH - 2 * look.EDGE, look.TITLE_SIZE
    while points > look.TEXT_SIZE and text_width(title, points, bold=True) > room:
        points -= 0.5
    page.write(look.EDGE, 0.27, title, width=room, size=points, bold=True)
    _draw_key(page, key, 0.52)
    return page


def _draw_key(page: Canvas, key: Key, y: float) -> None:
    """Draw a chart's key. Short labels keep their length, and long ones share the rest."""
    lead, gap = _SWATCH + 0.05, 0.14
    room = look.WIDTH - 2 * look.EDGE + gap - len(key) * (lead + gap)
    labels = {}
    for done, index in enumerate(sorted(range(len(key)), key=lambda i: text_width(key[i][0]))):
        labels[index] = fitted(key[index][0], room / (len(key) - done))
        room -= text_width(labels[index])
    x = look.EDGE
    for index, (_, colour) in enumerate(key):
        page.box(x, y + 0.01, x + _SWATCH, y + 0.01 - _SWATCH, colour)
        page.write(x + lead, y, labels[index])
        x += lead + text_width(labels[index]) + gap


@cache
def _marker(shape: Shape, pixels: int, opacity: float) -> Image.Image:
    """Make the mask of a marker, by the share of each pixel that lies within it."""
    side = np.linspace(-1, 1, 8 * pixels)
    x, y = np.meshgrid(side, side)
    within = {
        "circle": np.hypot(x, y) <= 1,
        "square": np.maximum(abs(x), abs(y)) <= 0.9,
        "triangle": 2 * abs(x) <= y + 1,
        "diamond": abs(x) + abs(y) <= 1,
        "cross": (abs(abs(x) - abs(y)) <= 0.5) & (abs(x) + abs(y) <= 1.5),
    }[shape]
    return Image.fromarray((255 * opacity * within).astype(np.uint8)).reduce(8)
