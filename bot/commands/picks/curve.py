"""/picks: what draft picks are worth in this league."""

import numpy as np

from analytics.charts.picks import curve_chart
from analytics.picks.curve import Curve
from analytics.picks.drafts import next_draft, require_picks
from analytics.picks.worth import Floats, Measure
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis_data, small_print_on, units
from bot.replies.pictures import picture
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.curves import find_curve
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


def curve(context: Context, measure: Measure) -> Reply:
    """Answer /picks curve: what each pick of the next draft is worth."""
    return _reply(context.snapshot, measure)


def prepare(snapshot: Snapshot) -> None:
    """Work out the curve's band, and draw it."""
    _reply(snapshot, "value")


@once_per_revision
def _band(snapshot: Snapshot, fitted: Curve) -> tuple[Floats, Floats]:
    picks = range(1, fitted.history.board.size + 1)
    return fitted.quantiles(picks, 0.05), fitted.quantiles(picks, 0.95)


def _reply(snapshot: Snapshot, measure: Measure) -> Reply:
    found = find_curve(snapshot, require_picks(next_draft(snapshot.league)), measure)
    fitted, history = found.curve, found.curve.history
    picks = range(1, history.board.size + 1)
    means, (low, high) = fitted.means(picks), _band(snapshot, fitted)

    first = "first rookie pick" if history.kind == "rookie" else "first pick"
    verb = "adds" if measure == "value" else "scores"
    headline = (
        f"The {first} {verb} about {means[0]:.0f} {units(history)},"
        f" and the last about {means[-1]:.0f}."
    )
    rounds = means.reshape(-1, history.board.teams).mean(axis=1)
    shown = sorted({n for n in (1, 2, 3, 5, 8, 12, len(rounds)) if n <= len(rounds)})
    teams = history.board.teams
    rows = [
        [
            str(n),
            *(f"{x:.0f}" for x in (means[(n - 1) * teams], rounds[n - 1], means[n * teams - 1])),
        ]
        for n in shown
    ]
    luck = f"It is a gamble: 9 in 10 first picks land between {low[0]:.0f} and {high[0]:.0f}."
    title = "Points over a free agent" if measure == "value" else "Points in the season"
    if history.seasons_counted > 1:
        title += f", {history.seasons_counted} seasons"
    data: dict[str, object] = {
        **basis_data(found),
        "values": [
            {"pick": pick, "mean": mean, "q5": q5, "q95": q95}
            for pick, (mean, q5, q95) in zip(
                picks, np.column_stack([means, low, high]).round(2).tolist(), strict=True
            )
        ],
    }
    if measure == "points":
        data["parameters"] = {
            name: {"mean": float(draws.mean())}
            | dict(zip(("q5", "q95"), np.quantile(draws, [0.05, 0.95]).tolist(), strict=True))
            for name, draws in fitted.parameters.items()
        }
    image = picture(
        "pick-curve",
        f"Past picks, their average and a 90% band, by pick number. {headline}",
        curve_chart,
        history,
        means,
        low,
        high,
        title,
    )
    notes, details = small_print_on(found, data_age(snapshot))
    return Reply(
        headline,
        title="What picks are worth",
        tone="info",
        images=[image],
        facts=[luck],
        tables=[Table("Points a pick", rows, ["Round", "First", "Average", "Last"])],
        notes=notes,
        details=details,
        questions=[NextQuestion("Who drafts best?", "picks history")] if history.years else [],
        data=data,
    )
