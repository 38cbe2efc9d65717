import pytest

from analytics.charts.ranking import Bar, ranking_chart


@pytest.mark.parametrize("lengths", [(10, -30), (-2, -30), (0, 0), (5, 80)])
def test_every_bar_and_figure_is_drawn_whole(lengths):
    figure = ranking_chart("Gains", [Bar("A", length, f"{length:+}%") for length in lengths])
    (axes,) = figure.axes
    assert tuple(bar.get_width() for bar in axes.patches) == lengths
    low, high = axes.get_xlim()
    assert low <= min(*lengths, 0) and high > max(*lengths, 0)
    assert all(text.get_window_extent().x1 <= figure.bbox.x1 for text in figure.texts)
