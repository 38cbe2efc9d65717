"""One player's season, week by week."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from analytics.charts import look


def player_weeks_chart(
    title: str,
    weeks: range,
    scored: Mapping[int, float],
    projected: Mapping[int, float],
    bye: int | None,
    free_agent: float | None,
) -> Figure:
    """Draw a player's points in the weeks so far and to come, over a line for a free agent's."""
    key = [("Scored", look.BLUE)] if scored else []
    if projected:
        key.append(("Projected", look.DARK_BLUE))
    if free_agent:
        key.append(("A free agent", look.ORANGE))
    figure, axes = look.new_chart(title, key=key, x_label="Week", height=2.6, left=look.EDGE)
    for points, colour in ((scored, look.BLUE), (projected, look.DARK_BLUE)):
        axes.bar(list(points), list(points.values()), color=colour)
    if free_agent:
        axes.axhline(free_agent, color=look.ORANGE, linewidth=1, zorder=0)
    heights = {**projected, **scored}
    top = 1.14 * max(1, free_agent or 0, *heights.values())
    for week in weeks:
        height = max(heights.get(week, 0), 0) + top / 50
        if week in heights:
            axes.text(week, height, str(round(heights[week])), color=look.INK, size=8, ha="center")
        elif week == bye:
            axes.text(week, height, "bye", color=look.MUTED, size=8, ha="center", rotation=90)
    axes.set(xlim=(weeks.start - 0.6, weeks.stop - 0.4), ylim=(min([0, *heights.values()]), top))
    axes.set_xticks(weeks, map(str, weeks), size=8)
    axes.set_yticks([])
    return figure
