"""Fitting a league's pick curves in the background, and finding the curve to answer from."""

import logging
import sqlite3
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import get_args

from cachetools import LRUCache, cached
from pydantic import BaseModel

from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.picks.curve import Curve
from analytics.picks.drafts import coming_drafts, kind_of
from analytics.picks.fitting import PROGRAMS
from analytics.picks.history import History, history_key, pick_history, stats_years
from analytics.picks.priors import prior_curve, shipped_prior
from analytics.picks.worth import Measure
from analytics.seeds import fingerprint
from bot.app import App
from bot.jobs.cmdstan import compiled_model
from bot.jobs.pick_fits import fit_curve
from bot.runtime.runner import Job, Progress
from storage.errors import UnavailableError
from storage.store.fits import Fit, last_good_fit, save_fit, was_fitted
from storage.store.leagues import LeagueEntry, load_league
from storage.store.nfl import NflStore

# Raise this with any change to the models or to how outcomes are worked out.
_VERSION = 1
_WAIT_SECONDS = 6.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FoundCurve:
    """The curve to answer from, which may fall short of a current fit."""

    curve: Curve
    # Why the curve is an earlier fit or the bare prior, as a sentence; empty when it is current.
    setback: str = ""


def start_fits(app: App, entry: LeagueEntry) -> None:
    """Queue the fits that the league lacks."""
    league = load_league(app.store, entry)
    for draft, measure in product(coming_drafts(league).values(), get_args(Measure)):
        fit = CurveFit(app, entry, league, draft, measure)
        if draft.style != "auction" and not fit.is_done():
            fit.start()


class _StoredCurve(BaseModel):
    history: History
    unit: float
    fitted: bool
    borrows: bool


class CurveFit:
    """The fit of one of a league's pick curves, for one kind of draft and one measure."""

    def __init__(
        self, app: App, entry: LeagueEntry, league: League, draft: Draft, measure: Measure
    ) -> None:
        self.app, self.entry, self.draft, self.measure = app, entry, draft, measure
        self.league = league
        self.nfl = NflStore(app.store, self.league.world)
        kind = kind_of(self.league, draft)
        self.shipped = shipped_prior(measure, kind)
        self.name = f"picks {_VERSION} {kind} {measure}"

    @cached_property
    def inputs(self) -> str:
        """A fingerprint of everything that the fit depends on."""
        years = stats_years(self.league)
        stats = self.nfl.version("stats", range(min(years), max(years) + 1))
        return fingerprint(history_key(self.league, self.draft, self.measure), stats, self.shipped)

    def is_done(self) -> bool:
        """Tell whether a fit to these inputs has been run, whether or not it passed."""
        return was_fitted(self.app.store, self.entry.id, self.name, self.inputs)

    def start(self) -> Job[None]:
        """Queue the fit, unless it is queued already."""
        return self.app.jobs.start("fit", (self.entry.id, self.name, self.inputs), self._fit)

    def find(self, progress: Progress, waited_for: set[str]) -> FoundCurve:
        """Return the fitted curve, or else the last good one or the prior, with the reason why.

        The terminal waits for a fit that is lacking; the bot waits briefly, and only once for an
        answer, which keeps in `waited_for` the names of the fits that it has given up on.
        """
        setback = "The fit to this league's latest drafts failed its checks."
        if not self.is_done():
            seconds = 0.0 if self.name in waited_for else _WAIT_SECONDS
            try:
                self.start().wait(progress, seconds if self.app.serving else None)
            except TimeoutError:
                waited_for.add(self.name)
                setback = "This league's curve is still being fitted: ask again in a minute."
            except UnavailableError as error:
                setback = str(error)
            except sqlite3.OperationalError:
                setback = "The latest fit could not be saved: the host's disk may be full."
        if fit := last_good_fit(self.app.store, self.entry.id, self.name):
            return FoundCurve(_curve(fit), "" if fit.inputs == self.inputs else setback)
        return FoundCurve(self._stored_prior(), setback)

    def rescaled_prior(self) -> Curve:
        """Score the league's past picks, and rescale the shipped prior to them."""
        stats, players = self.nfl.stats_of(stats_years(self.league)), self.nfl.players()
        history = pick_history(self.league, self.draft, self.measure, stats, players)
        return prior_curve(history, self.shipped)

    def _stored_prior(self) -> Curve:
        """Find the rescaled prior. It is stored, so a host without Stan scores picks once."""
        name = f"{self.name} prior"
        fit = last_good_fit(self.app.store, self.entry.id, name)
        if fit and fit.inputs == self.inputs:
            return _curve(fit)
        curve = self.rescaled_prior()
        # On a full disk it still answers.
        with suppress(sqlite3.OperationalError):
            self._save(name, curve, passed=True)
        return curve

    def _fit(self, progress: Progress) -> None:
        # The job before it in the queue may have needed it.
        if self.is_done():
            return
        progress("Scoring past drafts")
        curve, passed = self._stored_prior(), True
        if curve.history.used:
            executable = compiled_model(self.app.settings.cache, PROGRAMS[self.measure], progress)
            try:
                curve, posterior = fit_curve(curve.history, self.shipped, executable, progress)
            except OSError as error:
                log.warning("Stan could not fit %s: %s", self.name, error)
                raise UnavailableError(
                    "The model could not be run. The details are in the host's log."
                ) from error
            if not (passed := posterior.passed):
                log.warning("The fit %s failed its checks: %s", self.name, posterior.diagnostics)
        self._save(self.name, curve, passed=passed)

    def _save(self, name: str, curve: Curve, *, passed: bool) -> None:
        details = _StoredCurve(
            history=curve.history, unit=curve.unit, fitted=curve.fitted, borrows=curve.borrows
        )
        fit = Fit(self.inputs, self.app.now(), details.model_dump_json(), curve.theta)
        save_fit(self.app.store, self.entry.id, name, fit, passed=passed)


# Shared work is kept by curve, so the prior or an earlier fit is one object for all who ask.
@cached(LRUCache(16), lambda fit: fingerprint(fit.details, fit.draws), threading.Lock())
def _curve(fit: Fit) -> Curve:
    return Curve(theta=fit.draws, **dict(_StoredCurve.model_validate_json(fit.details)))
