"""The pick curves that an answer rests on."""

from collections.abc import Iterable

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.drafts import DraftKind, coming_drafts, curve_key, kind_of
from analytics.picks.worth import Measure
from analytics.value.picks import Curves
from bot.jobs.fits import CurveFit, FoundCurve
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot, once_per_snapshot


def curves_found(snapshot: Snapshot) -> dict[tuple[DraftKind, Measure], FoundCurve]:
    """Return the curves that an answer has drawn on so far."""
    return snapshot.used.curves


def find_curve(snapshot: Snapshot, draft: Draft, measure: Measure = "value") -> FoundCurve:
    """Find the curve that values a draft's picks, and fit it first if the league lacks it."""
    league, found = snapshot.league, _curves_of(snapshot)
    kind = kind_of(league, draft)
    if (kind, measure) not in found:
        coming = coming_drafts(league).get(kind)
        if coming and coming.style != "auction":
            # A fit that is lacking is not shared, since each asker may still wait for it.
            curve = _fitted_curve(snapshot, kind, measure)
            if curve is None:
                curve = _fit(snapshot, coming, measure).find(snapshot.progress, snapshot.waited_for)
            found[kind, measure] = curve
        else:
            # No such draft lies ahead, so none is fitted: a past start-up's, for one.
            found[kind, measure] = FoundCurve(_fit(snapshot, draft, measure).rescaled_prior())
    snapshot.used.curves[kind, measure] = found[kind, measure]
    return found[kind, measure]


@once_per_snapshot
def _curves_of(snapshot: Snapshot) -> dict[tuple[DraftKind, Measure], FoundCurve]:
    return {}


@once_per_revision
def _fitted_curve(snapshot: Snapshot, kind: DraftKind, measure: Measure) -> FoundCurve | None:
    fit = _fit(snapshot, coming_drafts(snapshot.league)[kind], measure)
    return fit.find(snapshot.progress, snapshot.waited_for) if fit.is_done() else None


def _fit(snapshot: Snapshot, draft: Draft, measure: Measure) -> CurveFit:
    return CurveFit(snapshot.app, snapshot.entry, snapshot.league, draft, measure)


def curves_for(
    snapshot: Snapshot, picks: Iterable[PickAsset], measure: Measure = "value"
) -> Curves:
    """Find the curves that these picks need, and no others."""
    return {curve_key(p.draft): find_curve(snapshot, p.draft, measure).curve for p in picks}
