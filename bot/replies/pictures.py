"""The one thread that draws charts: matplotlib is not safe to share."""

import gc
import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from matplotlib.figure import Figure

from bot.replies.reply import Image

_painter = ThreadPoolExecutor(1, "charts")


def picture(name: str, alt: str, draw: Callable[[], Figure]) -> Image:
    def paint() -> bytes:
        buffer = io.BytesIO()
        with _collected_young():
            draw().savefig(buffer, format="png", pil_kwargs={"compress_level": 2})
        return buffer.getvalue()

    return Image(f"{name}.png", _painter.submit(paint).result(), alt)


@contextmanager
def _collected_young() -> Iterator[None]:
    """A figure is megabytes in reference cycles. If it lived through a collection, only a full
    one would free it, and those stop every thread for up to a tenth of a second."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.collect(0)
            gc.enable()
