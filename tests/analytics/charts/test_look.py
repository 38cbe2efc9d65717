import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

from analytics.charts import look
from analytics.charts.outcomes import outcome_histogram

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["$5 or $10^", "🔥Los Niños🔥", "W" * 40, "```", "球队", "two\nlines", "\\frac{"]


def histogram(margins, name="A"):
    return outcome_histogram(np.array(margins), title=name, ahead=name, behind=name, x_label=name)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_inside_the_chart(name):
    figure = histogram([-1.0, 2.0], name)
    look.label_rows(figure.axes[0], [name])
    FigureCanvasAgg(figure).draw()
    for text in figure.texts:
        assert 0 <= text.get_window_extent().x0 < text.get_window_extent().x1 <= figure.bbox.x1


def test_names_read_as_typed_as_far_as_the_font_allows():
    assert [look.fitted(name, 2) for name in NAMES[:2]] == ["$5 or $10^", "Los Niños"]
    assert look.fitted("W" * 40, 1).endswith("W…")


def test_each_side_has_its_colour_and_ties_are_in_neither():
    behind, ahead = histogram([-0.01] * 300 + [0.0] * 500 + [5.0] * 200).axes[0].patches
    assert (behind.get_data().values.sum(), behind.get_data().edges[-1]) == (300, 0)
    assert (ahead.get_data().values.sum(), ahead.get_data().edges[0]) == (200, 0)


@pytest.mark.parametrize("margins", [[0.0], [3.0], [-3.0, -3.0], [1e6, -1e-3]])
def test_odd_outcomes_still_draw(margins):
    png = io.BytesIO()
    histogram(margins).savefig(png, format="png")
    assert png.getvalue().startswith(b"\x89PNG")


def test_a_label_that_is_cut_keeps_its_injury():
    assert look.fitted("Jaxon Smith-Njigba the Younger (IR), WR", 1.6).endswith("… (IR)")
    assert look.fitted("Sam Reed (out until week 13)", 1.6) == "Sam Reed (out)"


def contrast(one, other):
    """The ratio of WCAG 2."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_text_and_marks_stand_out_from_their_dark_grounds():
    grounds = (look.PAPER, look.TRACK, look.DARK_BLUE, look.DARK_ORANGE, look.DARK_GREEN)
    assert all(contrast(look.INK, ground) >= 4.5 for ground in grounds)
    assert contrast(look.MUTED, look.PAPER) >= 4.5
    marks = (look.BLUE, look.ORANGE, look.GREEN, look.RED, look.GREY)
    assert all(contrast(mark, look.PAPER) >= 3 for mark in marks)
    assert contrast(look.PAPER, "#313338") < 1.5
