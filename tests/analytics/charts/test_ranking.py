import numpy as np
import pytest

from analytics.charts import look
from analytics.charts.ranking import Bar, ranking_chart
from tests.support.charts import is_inside, painted


@pytest.mark.parametrize("lengths", [(10, -30), (-2, -30), (0, 0), (5, 80)])
def test_every_bar_and_figure_is_drawn_whole(lengths):
    colours = (look.BLUE, look.ORANGE)
    bars = [Bar("A", n, f"{n:+}%", colour) for n, colour in zip(lengths, colours, strict=True)]
    chart = ranking_chart("Gains", bars)
    drawn = np.array([painted(chart, colour).any(axis=0).sum() for colour in colours])
    assert drawn / max(*drawn, 1) == pytest.approx(
        np.abs(lengths) / max(*np.abs(lengths), 1), abs=0.01
    )
    assert is_inside(chart)
