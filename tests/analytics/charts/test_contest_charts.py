import numpy as np

from analytics.charts.contests import returns_chart


def test_returns_that_never_came_up_are_given_no_chance():
    figure = returns_chart(np.array([0.0, 10.0, 10.0, 20.0]), 10)
    labels = [text.get_text() for text in figure.texts]
    assert [label for label in labels if label.endswith("%")] == ["25%", "50%", "25%"]
