from analytics.charts.draft import surplus_chart
from analytics.charts.ranking import Bar


def test_a_keeper_who_costs_more_than_he_brings_has_a_bar_to_the_left():
    (axes,) = surplus_chart("Surplus", [Bar("A", 10, "+10"), Bar("B", -30, "-30")], []).axes
    assert [bar.get_width() for bar in axes.patches] == [10, -30]
    assert axes.get_xlim()[0] < -30
