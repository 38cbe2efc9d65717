"""A league's odds: a row for each team, and a column of bars for each prize."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from analytics.charts import look
from analytics.season.certainty import Chance

_ROW = 0.24
_NAMES, _RECORDS = 1.3, 0.5
_GAP = 0.06
_TINTS = {"Playoffs": "#a6d0ea", "Bye": "#a3dcc9", "Title": "#f5cf7d"}


def odds_chart(
    title: str, names: Sequence[str], records: Sequence[str], prizes: Mapping[str, Sequence[Chance]]
) -> Figure:
    """`prizes` has any of "Playoffs", "Bye" and "Title", each with a chance for every team."""
    rows = len(names)
    height = 0.8 + _ROW * rows
    figure, axes = look.new_chart(title, height=height)
    # The axes cover the figure, so that data is in inches.
    axes.set_position((0, 0, 1, 1))
    axes.set(xlim=(0, look.WIDTH), ylim=(0, height))
    axes.set_axis_off()
    top = height - 0.56
    heights = [top - _ROW * (row + 1) for row in range(rows)]
    left = look.EDGE + _NAMES + _RECORDS
    for y, name, record in zip(heights, names, records, strict=True):
        look.write(figure, look.EDGE, y, name, width=_NAMES - _GAP)
        look.write(figure, left - _GAP, y, record, color=look.MUTED, ha="right")
    shares = [1.6 if prize == "Playoffs" else 1 for prize in prizes]
    for (prize, chances), share in zip(prizes.items(), shares, strict=True):
        width = (look.WIDTH - 2 * look.EDGE - _NAMES - _RECORDS + _GAP) * share / sum(shares) - _GAP
        look.write(figure, left + 0.03, top, prize, color=look.MUTED)
        middles = [y + 0.045 for y in heights]
        for lengths, colour in (
            ([1.0] * rows, "#f1f3f5"),
            ([c.value for c in chances], _TINTS[prize]),
        ):
            ends = [left + width * length for length in lengths]
            axes.hlines(middles, left, ends, colour, linewidth=72 * (_ROW - 0.04))
        for y, chance in zip(heights, chances, strict=True):
            look.write(figure, left + 0.03, y, str(chance))
        left += width + _GAP
    return figure
