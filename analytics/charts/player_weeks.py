"""One player's season, week by week."""

from collections.abc import Mapping

from analytics.charts import look
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot


def player_weeks_chart(
    title: str,
    weeks: range,
    scored: Mapping[int, float],
    projected: Mapping[int, float],
    bye: int | None,
    free_agent: float | None,
) -> Canvas:
    """Draw a player's points in the weeks so far and to come, over a line for a free agent's."""
    key = [("Scored", look.BLUE)] if scored else []
    if projected:
        key.append(("Projected", look.DARK_BLUE))
    if free_agent:
        key.append(("A free agent", look.ORANGE))
    heights = {**projected, **scored}
    top = 1.14 * max(1, free_agent or 0, *heights.values())
    x_range, y_range = (weeks.start - 0.6, weeks.stop - 0.4), (min([0, *heights.values()]), top)
    plot = Plot(title, x_range, y_range, key=key, x_label="Week", height=2.6)
    if free_agent:
        plot.level(free_agent, look.ORANGE, 1)
    for week in weeks:
        above = max(heights.get(week, 0), 0) + top / 50
        if week in heights:
            colour = look.BLUE if week in scored else look.DARK_BLUE
            plot.box(week - 0.4, 0, week + 0.4, heights[week], colour)
            plot.write(week, above, str(round(heights[week])), size=8, anchor="ms")
        elif week == bye:
            plot.write(week, above + top / 50, "bye", look.MUTED, size=8, anchor="ms")
    plot.x_axis(weeks, size=8)
    return plot
