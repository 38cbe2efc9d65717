"""Reading a chart back: its words, and its pixels."""

from itertools import groupby

import numpy as np
import pytest
from PIL.ImageColor import getrgb
from PIL.ImageDraw import ImageDraw

from analytics.charts import look
from bot.replies import pictures


@pytest.fixture
def written(monkeypatch):
    """Every text that is drawn during the test, in order."""
    texts, draw = [], ImageDraw.text

    def record(self, at, text, *style):
        texts.append(text)
        draw(self, at, text, *style)

    monkeypatch.setattr(ImageDraw, "text", record)
    pictures._png.cache_clear()
    return texts


def painted(chart, colour):
    return (np.asarray(chart.image) == getrgb(colour)).all(axis=2)


def bar_heights(chart, colour):
    """The pixels of each upright bar of a colour, from the left, below the title and key."""
    columns = painted(chart, colour)[round(0.6 * look.DPI) :].sum(axis=0)
    return [max(run) for filled, run in groupby(columns, bool) if filled]


def is_inside(chart):
    """Whether a clear margin is left at both sides."""
    paper = painted(chart, look.PAPER)
    return paper[:, :10].all() and paper[:, -10:].all()
