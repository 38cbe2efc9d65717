"""The one thread that draws charts: matplotlib is not safe to share."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from matplotlib.figure import Figure

from bot.reply import Image

_painter = ThreadPoolExecutor(1, "charts")


def picture(name: str, alt: str, draw: Callable[[], Figure]) -> Image:
    def paint() -> bytes:
        buffer = io.BytesIO()
        draw().savefig(buffer, format="png", pil_kwargs={"compress_level": 2})
        return buffer.getvalue()

    return Image(f"{name}.png", _painter.submit(paint).result(), alt)
