import numpy as np

from analytics.charts.contests import cashes_chart


def test_each_count_of_cashes_falls_in_the_bar_that_names_it():
    figure = cashes_chart(np.array([0, 1, 3, 11]), 11)
    ticks = [
        label.get_text().replace("\N{EN DASH}", "-") for label in figure.axes[0].get_xticklabels()
    ]
    assert ticks == ["0", "1-3", "4-6", "7-9", "10-11"]
    assert [bar.get_height() for bar in figure.axes[0].patches] == [0.25, 0.5, 0, 0, 0.25]
    labels = [text.get_text() for text in figure.texts]
    assert [label for label in labels if label.endswith("%")] == ["25%", "50%", "25%"]
