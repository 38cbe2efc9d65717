"""The one thread that draws charts: matplotlib is not safe to share."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext

from matplotlib.figure import Figure

from bot.replies.reply import Image

_painter = ThreadPoolExecutor(1, "charts")
# `serve` replaces this to free figures sooner. In any other process the collector is not ours.
around_drawing: Callable[[], AbstractContextManager[None]] = nullcontext


def picture(name: str, alt: str, draw: Callable[[], Figure]) -> Image:
    """Draw a figure on the chart thread, and return it as a PNG image with its alt text."""

    def paint() -> bytes:
        buffer = io.BytesIO()
        with around_drawing():
            draw().savefig(buffer, format="png", pil_kwargs={"compress_level": 2})
        return buffer.getvalue()

    return Image(f"{name}.png", _painter.submit(paint).result(), alt)
