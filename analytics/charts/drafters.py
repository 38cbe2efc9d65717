"""Each manager's drafts against the curve, before and after luck is allowed for."""

from collections.abc import Sequence

from analytics.charts import look
from analytics.charts.canvas import Canvas
from analytics.charts.names import chart_name
from analytics.charts.plot import Plot, round_numbers
from analytics.picks.managers import DrafterRecord

_RANGE = "#3a657f"
_ROW = 0.24


def drafters_chart(records: Sequence[DrafterRecord]) -> Canvas:
    """Draw each manager's draft results so far, beside the likely range of their skill."""
    reach = 1.1 * max(1, *(abs(x) for r in records for x in (r.raw, r.low, r.high)))
    plot = Plot(
        "Who drafts best",
        (-reach, reach),
        (len(records) - 0.5, -0.5),
        key=[("Likely skill", look.BLUE), ("Result so far", look.ORANGE)],
        x_label="Points a draft over par",
        height=1.14 + _ROW * len(records),
        left=1.5,
    )
    plot.x_axis(round_numbers(-0.95 * reach, 0.95 * reach, 5), grid=True)
    plot.upright(0, look.MUTED, 1)
    for row, record in enumerate(records):
        plot.rule(record.low, row, record.high, row, _RANGE, 5)
        plot.dots(record.estimate, row, look.BLUE, "circle", 6)
        plot.dots(record.raw, row, look.ORANGE, "diamond", 7)
    plot.label_rows([chart_name(record.team) for record in records])
    return plot
