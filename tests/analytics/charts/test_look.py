from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFont
from PIL.ImageColor import getrgb

from analytics.charts import lettering, look
from analytics.charts.lettering import drawable, fitted
from analytics.charts.outcomes import outcome_histogram
from analytics.charts.plot import Plot, round_numbers
from analytics.charts.race import seeds_chart, stakes_chart
from tests.support.charts import bar_heights, is_inside, painted

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["$5 or $10^", "🔥Los Niños🔥", "W" * 40, "```", "球队", "two\nlines", "\\frac{"]


def histogram(margins, name="A"):
    return outcome_histogram(np.array(margins), title=name, ahead=name, behind=name, x_label=name)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_inside_the_chart(name):
    assert is_inside(histogram([-1.0, 2.0], name))
    assert is_inside(stakes_chart(name, [(name, 0, 1)]))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(max_size=60))
def test_any_text_can_be_drawn(text):
    assert is_inside(Plot(text, (0, 1), (0, 1), key=[(text, look.BLUE)], height=1))


def test_names_read_as_typed_as_far_as_the_font_allows():
    assert [fitted(name, 2) for name in NAMES[:2]] == ["$5 or $10^", "Los Niños"]
    assert fitted("W" * 40, 1).endswith("W…")


def test_letters_that_the_font_lacks_are_left_out():
    assert drawable("Ærø Волки Ωμέγα 球队 ☃ 🦄") == "Ærø Волки Ωμέγα ☃"


def test_a_host_that_cannot_write_right_to_left_leaves_such_letters_out(monkeypatch):
    monkeypatch.setattr(
        lettering.font(look.TEXT_SIZE, False), "layout_engine", ImageFont.Layout.BASIC
    )
    monkeypatch.setattr(lettering, "_can_draw", lettering._can_draw.__wrapped__)
    assert drawable("Team אריות") == "Team"


def test_each_side_has_its_colour_and_ties_are_in_neither():
    chart = histogram([-0.01] * 300 + [0.0] * 500 + [5.0] * 200)
    (behind,), (ahead,) = (bar_heights(chart, colour) for colour in (look.ORANGE, look.BLUE))
    assert behind / ahead == pytest.approx(300 / 200, abs=0.02)


def test_marks_land_where_the_axes_say():
    plot = Plot("", (10, 20), (0, 4), height=2.7, left=0.88)
    plot.dots(15, 1, look.RED, "square", 6)
    plot.lines([((11, 13), (2, 4))], look.GREEN)
    # The frame runs from 0.88 to 3.88 inches across, and from 2.42 up to 0.42.
    for colour, inches in ((look.RED, (1.92, 2.38)), (look.GREEN, (0.92, 1.48))):
        middle = np.argwhere(painted(plot, colour)).mean(axis=0)
        assert middle / look.DPI == pytest.approx(inches, abs=0.01)


@settings(max_examples=40, derandomize=True)
@given(st.floats(-1e4, 1e4), st.floats(0.01, 1e4))
def test_any_range_gets_a_few_ticks_within_it(low, span):
    ticks = round_numbers(low, low + span)
    assert 2 <= len(ticks) <= 7
    assert low - 1e-9 <= ticks[0] < ticks[-1] <= low + span + 1e-9


def test_the_file_keeps_a_likelier_seed_brighter():
    chart = seeds_chart(list("ABCD"), [[0.22, 0.24, 0.26, 0.28]] * 4, 0)
    image = Image.open(BytesIO(chart.png())).convert("L")
    shades = [image.getpixel((x, 106)) for x in (350, 470, 590, 710)]
    assert shades == sorted(set(shades))


def test_charts_drawn_at_once_equal_those_drawn_in_turn():
    def png(name):
        return stakes_chart(name, [(name, 0.2, 0.7)] * 4).png()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(png, NAMES)) == list(map(png, NAMES))


@pytest.mark.parametrize("margins", [[0.0], [3.0], [-3.0, -3.0], [1e6, -1e-3]])
def test_odd_outcomes_still_draw(margins):
    assert histogram(margins).png().startswith(b"\x89PNG")


def test_a_label_that_is_cut_keeps_its_injury():
    assert fitted("Jaxon Smith-Njigba the Younger (IR), WR", 1.6).endswith("… (IR)")
    assert fitted("Sam Reed (out until week 13)", 1.6) == "Sam Reed (out)"


def contrast(one, other):
    """The ratio of WCAG 2."""

    def luminance(colour):
        shares = np.array(getrgb(colour)) / 255
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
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
