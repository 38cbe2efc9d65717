"""/picks: what draft picks are worth in this league."""

import numpy as np

from analytics.charts.picks import curve_chart
from analytics.picks.drafts import DraftKind, next_draft, require_picks
from analytics.picks.history import History
from analytics.picks.worth import Measure
from analytics.words import count
from bot.commands.context import Context
from bot.jobs.fits import FoundCurve, find_curve
from bot.replies.data_age import data_age
from bot.replies.pictures import picture
from bot.replies.reply import Reply

_DRAFT_NOUNS: dict[DraftKind, str] = {
    "yearly": "draft",
    "startup": "start-up draft",
    "rookie": "rookie draft",
}


def curve(context: Context, measure: Measure) -> Reply:
    draft = require_picks(next_draft(context.league))
    found = find_curve(context.app, context.entry, draft, measure, context.progress)
    fitted, history = found.curve, found.curve.history
    picks = range(1, history.board.size + 1)
    means, low, high = fitted.means(picks), *(fitted.quantiles(picks, q) for q in (0.05, 0.95))

    first = "first rookie pick" if history.kind == "rookie" else "first pick"
    verb = "adds" if measure == "value" else "scores"
    headline = (
        f"The {first} {verb} about {means[0]:.0f} {units(history)},"
        f" and the last about {means[-1]:.0f}."
    )
    rounds = means.reshape(-1, history.board.teams).mean(axis=1)
    shown = sorted({n for n in (1, 2, 3, 5, 8, 12, len(rounds)) if n <= len(rounds)})
    facts = [
        "Average by round: " + ", ".join(f"R{n} {rounds[n - 1]:.0f}" for n in shown) + ".",
        f"Luck is large: 9 in 10 first picks land between {low[0]:.0f} and {high[0]:.0f}.",
    ]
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
        lambda: curve_chart(history, means, low, high, title),
    )
    return Reply(
        headline, [image], facts, notes=[*basis(found), data_age(context.snapshot)], data=data
    )


def units(history: History) -> str:
    if history.measure == "points":
        return "points"
    span = f" in {history.seasons_counted} seasons" if history.seasons_counted > 1 else ""
    return f"points over a free agent{span}"


def basis(found: FoundCurve) -> list[str]:
    """The small print on how much history stands behind an answer."""
    fitted, history = found.curve, found.curve.history
    noun, years = _DRAFT_NOUNS[history.kind], history.years
    typical = "typical leagues, rescaled to this one's size" + (
        " and scoring" if history.unit else ""
    )
    if not years:
        lack = f"I have no finished season here with both a {noun} and its stats"
        return [f"{lack}, so this rests on {typical}."]
    if not fitted.fitted:
        return [f"This rests on {typical}, not on its own drafts.", found.setback]
    when = f"{years[0]} to {years[-1]}" if len(years) > 1 else years[0]
    source = f"Based on {count(len(history.used), 'pick')} in {count(len(years), noun)} ({when})"
    if len(history.used) < len(history.outcomes):
        source += ", keepers left out"
    if len(years) == 1:
        source += f". That is little, so it also leans on {typical}"
    elif fitted.borrows:
        source += ", steadied by typical leagues"
    if ranks := [f"{position}{rank}" for position, rank in history.free_agent_ranks.items()]:
        source += (
            ". With no weekly stats, replacement level (the free agent) is assumed to be the"
            f" {', '.join(ranks)} of those drafted, by points"
        )
    return [f"{source}.", *([f"That is an earlier fit. {found.setback}"] if found.setback else [])]


def basis_data(found: FoundCurve) -> dict[str, object]:
    fitted, history = found.curve, found.curve.history
    return {
        "measure": history.measure,
        "source": "prior" if not fitted.fitted else "earlier fit" if found.setback else "fit",
        "picks_used": len(history.used) if fitted.fitted else 0,
        "drafts_used": len(history.years) if fitted.fitted else 0,
    }
