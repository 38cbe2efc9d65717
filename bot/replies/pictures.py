"""Charts as PNG images, each drawn once and then remembered by what it shows."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import Any, ParamSpec

from cachetools import LRUCache, cached

from analytics.charts.canvas import Canvas
from bot.replies.reply import Image

P = ParamSpec("P")

_MOST_BYTES = 24 * 2**20


def picture(
    name: str, alt: str, chart: Callable[P, Canvas], /, *args: P.args, **kwargs: P.kwargs
) -> Image:
    """Return `chart(*args, **kwargs)` as a PNG image with its alt text.

    The chart must follow from its arguments alone, which are plain data: equal ones get the
    picture that was drawn before.
    """
    return Image(f"{name}.png", _png(chart, args, kwargs), alt)


def _what_is_drawn(chart: object, *arguments: object) -> tuple[object, bytes]:
    # Unlike a repr, a pickle leaves out no part of an array or a dataclass.
    return chart, hashlib.sha256(pickle.dumps(arguments, pickle.HIGHEST_PROTOCOL)).digest()


@cached(LRUCache(_MOST_BYTES, len), _what_is_drawn, condition=threading.Condition())
def _png(chart: Callable[..., Canvas], args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    return chart(*args, **kwargs).png()
