"""A page with axes, drawn on in the units of its data."""

import math
from collections.abc import Callable, Iterable, Sequence

from analytics.charts import look
from analytics.charts.canvas import Canvas, Key, new_page

PERCENT = "{:.0%}".format


def number(value: float, sign: str = "") -> str:
    """Label a tick with its number. A `sign` of "+" shows that of positive ones too."""
    return f"{value:{sign},g}".replace("-", "\N{MINUS SIGN}") if value else "0"


def round_numbers(low: float, high: float, most: int = 6, finest: float = 0) -> list[float]:
    """List the multiples of a round step that cuts a range into at most `most` parts."""
    least = max((high - low) / most, finest)
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


class Plot(Canvas):
    """A titled chart whose frame spans `x` from left to right and `y` from bottom to top."""

    def __init__(
        self,
        title: str,
        x: tuple[float, float],
        y: tuple[float, float],
        *,
        key: Key = (),
        x_label: str = "",
        height: float = 2.8,
        left: float = look.EDGE,
    ) -> None:
        """Lay out the page. `left` is the room for labels beside the frame, in inches."""
        self.x, self.y = x, y
        self._page = new_page(title, height, key)
        self._left, self._bottom = left, height - (0.48 if x_label else 0.28)
        width, depth = look.WIDTH - look.EDGE - left, self._bottom - (0.66 if key else 0.42)
        self._across, self._down = width / (x[1] - x[0]), -depth / (y[1] - y[0])
        origin = (look.DPI * self._inches_across(0), look.DPI * self._inches_down(0))
        super().__init__(self._page.image, origin, (look.DPI * self._across, look.DPI * self._down))
        self._page.write(
            left + width / 2, height - 0.1, x_label, look.MUTED, anchor="ms", width=width
        )

    def upright(self, x: float, colour: str, thickness: float = 0.8) -> None:
        """Draw a line from the bottom of the frame to its top."""
        self.rule(x, self.y[0], x, self.y[1], colour, thickness)

    def level(self, y: float, colour: str, thickness: float = 0.8) -> None:
        """Draw a line from one side of the frame to the other."""
        self.rule(self.x[0], y, self.x[1], y, colour, thickness)

    def x_axis(
        self,
        ticks: Iterable[float],
        label: Callable[[float], str] = number,
        *,
        grid: bool = False,
        size: float = look.TEXT_SIZE,
    ) -> None:
        """Draw the foot of the frame, and label the ticks under it."""
        for tick in ticks:
            if grid:
                self.upright(tick, look.GRID)
            at = (self._inches_across(tick), self._bottom + 0.15)
            self._page.write(*at, label(tick), look.MUTED, anchor="ms", size=size)
        self.level(self.y[0], look.MUTED)

    def y_axis(self, label: Callable[[float], str] = number, *, grid: bool = True) -> None:
        """Label round numbers up the left of the frame."""
        for tick in round_numbers(*self.y):
            if grid:
                self.level(tick, look.GRID)
            self._label_left(tick, label(tick), look.MUTED, self._left)

    def label_rows(self, names: Sequence[str]) -> None:
        """Name the rows at y = 0, 1, 2 and so on, cutting each name to the left margin."""
        for row, name in enumerate(names):
            self._label_left(row, name, look.INK, self._left - look.EDGE - 0.05)

    def _label_left(self, y: float, text: str, colour: str, width: float) -> None:
        at = (self._left - 0.05, self._inches_down(y))
        self._page.write(*at, text, colour, anchor="rm", width=width)

    def _inches_across(self, x: float) -> float:
        return self._left + (x - self.x[0]) * self._across

    def _inches_down(self, y: float) -> float:
        return self._bottom + (y - self.y[0]) * self._down
