import numpy as np
import pytest

from analytics.charts import look
from analytics.charts.contests import cashes_chart
from tests.support.charts import bar_heights, written  # noqa: F401


def test_each_count_of_cashes_falls_in_the_bar_that_names_it(written):  # noqa: F811
    chart = cashes_chart(np.array([0, 1, 3, 11]), 11)
    ticks = [text.replace("\N{EN DASH}", "-") for text in written[-5:]]
    assert ticks == ["0", "1-3", "4-6", "7-9", "10-11"]
    (none,) = bar_heights(chart, look.ORANGE)
    assert bar_heights(chart, look.BLUE) == pytest.approx([2 * none, none], abs=3)
    assert [text for text in written if text.endswith("%")] == ["25%", "50%", "25%"]
