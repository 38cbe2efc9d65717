"""The pick curves that an answer rests on."""

from collections.abc import Iterable

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.drafts import DraftKind, coming_drafts, curve_key, kind_of
from analytics.picks.worth import Measure
from analytics.value.picks import Curves
from bot.jobs.fits import CurveFit, FoundCurve
from bot.snapshot.view import Snapshot, once_per_snapshot


@once_per_snapshot
def curves_found(snapshot: Snapshot) -> dict[tuple[DraftKind, Measure], FoundCurve]:
    """Return the curves that `find_curve` has found for a snapshot so far."""
    return {}


def find_curve(snapshot: Snapshot, draft: Draft, measure: Measure = "value") -> FoundCurve:
    """Find the curve that values a draft's picks, and fit it first if the league lacks it."""
    league, found = snapshot.league, curves_found(snapshot)
    kind = kind_of(league, draft)
    if (kind, measure) not in found:
        coming = coming_drafts(league).get(kind)
        if coming and coming.style != "auction":
            fit = CurveFit(snapshot.app, snapshot.entry, league, coming, measure)
            found[kind, measure] = fit.find(snapshot.progress)
        else:
            # No such draft lies ahead, so none is fitted: a past start-up's, for one.
            fit = CurveFit(snapshot.app, snapshot.entry, league, draft, measure)
            found[kind, measure] = FoundCurve(fit.rescaled_prior())
    return found[kind, measure]


def curves_for(
    snapshot: Snapshot, picks: Iterable[PickAsset], measure: Measure = "value"
) -> Curves:
    """Find the curves that these picks need, and no others."""
    return {curve_key(p.draft): find_curve(snapshot, p.draft, measure).curve for p in picks}
