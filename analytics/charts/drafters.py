"""Each manager's drafts against the curve, before and after luck is allowed for."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from analytics.charts import look
from analytics.charts.names import chart_name
from analytics.picks.managers import DrafterRecord

_ROW = 0.24


def drafters_chart(records: Sequence[DrafterRecord]) -> Figure:
    """Draw each manager's draft results so far, beside the likely range of their skill."""
    figure, axes = look.new_chart(
        "Who drafts best",
        key=[("Likely skill", look.BLUE), ("Result so far", look.ORANGE)],
        x_label="Points a draft over par",
        height=1.14 + _ROW * len(records),
        left=1.5,
    )
    rows = range(len(records))
    reach = 1.1 * max(1, *(abs(x) for r in records for x in (r.raw, r.low, r.high)))
    axes.set(xlim=(-reach, reach), ylim=(len(records) - 0.5, -0.5))
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=4)
    axes.axvline(0, color=look.MUTED, linewidth=1)
    lows, highs = [r.low for r in records], [r.high for r in records]
    axes.hlines(rows, lows, highs, color=look.BLUE, linewidth=5, alpha=0.45)
    axes.plot([r.estimate for r in records], rows, "o", color=look.BLUE, markersize=5)
    axes.plot([r.raw for r in records], rows, "D", color=look.ORANGE, markersize=4)
    look.label_rows(axes, [chart_name(record.team) for record in records])
    return figure
