"""What a pick curve measures and rests on, in words and as JSON."""

from analytics.picks.drafts import DraftKind
from analytics.picks.history import History
from analytics.words import count
from bot.jobs.fits import FoundCurve

_DRAFT_NOUNS: dict[DraftKind, str] = {
    "yearly": "draft",
    "startup": "start-up draft",
    "rookie": "rookie draft",
}


def units(history: History) -> str:
    """Word what a curve measures, such as "points over a free agent"."""
    if history.measure == "points":
        return "points"
    span = f" in {history.seasons_counted} seasons" if history.seasons_counted > 1 else ""
    return f"points over a free agent{span}"


def basis(found: FoundCurve) -> list[str]:
    """Write the small print on how much history stands behind a curve."""
    fitted, history = found.curve, found.curve.history
    noun, years = _DRAFT_NOUNS[history.kind], history.years
    typical = "typical leagues, rescaled to this one's size"
    if history.unit:
        typical += " and scoring"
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
        source += ", and on how picks do in other leagues"
    if ranks := [f"{position}{rank}" for position, rank in history.free_agent_ranks.items()]:
        source += (
            ". With no weekly stats, I take a free agent to be the"
            f" {', '.join(ranks)} of those drafted, by points"
        )
    return [f"{source}.", *([f"That is an earlier fit. {found.setback}"] if found.setback else [])]


def small_print_on(found: FoundCurve, age: str) -> tuple[list[str], list[str]]:
    """Split a curve's small print into notes and details. A lack of history stays in the notes."""
    if found.curve.fitted and not found.setback:
        return [age], basis(found)
    return [*basis(found), age], []


def basis_data(found: FoundCurve) -> dict[str, object]:
    """Give what a curve rests on as JSON."""
    fitted, history = found.curve, found.curve.history
    source = "earlier fit" if found.setback else "fit"
    return {
        "measure": history.measure,
        "source": source if fitted.fitted else "prior",
        "picks_used": len(history.used) if fitted.fitted else 0,
        "drafts_used": len(history.years) if fitted.fitted else 0,
    }
