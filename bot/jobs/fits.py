"""Fitting a league's pick curves in the background, and finding the curve to answer from."""

import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from pydantic import BaseModel

from analytics.league.draft import Draft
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
from bot.runtime.runner import Job, Progress, no_progress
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
    curve: Curve
    # Why the curve is an earlier fit or the bare prior, as a sentence; empty when it is current.
    setback: str = ""


def start_fits(app: App, entry: LeagueEntry) -> None:
    """Queue the fits that the league lacks."""
    for draft in coming_drafts(load_league(app.store, entry)).values():
        for measure in get_args(Measure) if draft.style != "auction" else ():
            if not (task := _Task(app, entry, draft, measure)).is_done():
                task.start()


def find_curve(
    app: App, entry: LeagueEntry, draft: Draft, measure: Measure, progress: Progress = no_progress
) -> FoundCurve:
    """The curve for a draft that is to come. The terminal waits for its fit; the bot, briefly."""
    league = load_league(app.store, entry)
    task = _Task(app, entry, coming_drafts(league)[kind_of(league, draft)], measure)
    setback = "The fit to this league's latest drafts failed its checks."
    if not task.is_done():
        try:
            task.start().wait(progress, _WAIT_SECONDS if app.serving else None)
        except TimeoutError:
            setback = "This league's curve is still being fitted: ask again in a minute."
        except UnavailableError as error:
            setback = str(error)
        except sqlite3.OperationalError:
            setback = "The latest fit could not be saved: the host's disk may be full."
    if fit := last_good_fit(app.store, entry.id, task.name):
        return FoundCurve(_curve(fit), "" if fit.inputs == task.inputs else setback)
    return FoundCurve(task.prior(), setback)


class _Details(BaseModel):
    history: History
    unit: float
    fitted: bool
    borrows: bool


class _Task:
    """One curve of one league."""

    def __init__(self, app: App, entry: LeagueEntry, draft: Draft, measure: Measure) -> None:
        self.app, self.entry, self.draft, self.measure = app, entry, draft, measure
        self.league = load_league(app.store, entry)
        self.nfl = NflStore(app.store, self.league.world)
        kind = kind_of(self.league, draft)
        self.shipped = shipped_prior(measure, kind)
        self.name = f"picks {_VERSION} {kind} {measure}"

    @cached_property
    def inputs(self) -> str:
        years = stats_years(self.league)
        stats = self.nfl.version("stats", range(min(years), max(years) + 1))
        return fingerprint(history_key(self.league, self.draft, self.measure), stats, self.shipped)

    def is_done(self) -> bool:
        return was_fitted(self.app.store, self.entry.id, self.name, self.inputs)

    def start(self) -> Job[None]:
        return self.app.jobs.start("fit", (self.entry.id, self.name, self.inputs), self._fit)

    def prior(self) -> Curve:
        """Stored like a fit, so that a host without Stan scores its seasons only once."""
        name = f"{self.name} prior"
        fit = last_good_fit(self.app.store, self.entry.id, name)
        if fit and fit.inputs == self.inputs:
            return _curve(fit)
        history = pick_history(
            self.league, self.draft, self.measure, self.nfl.stats, self.nfl.players()
        )
        curve = prior_curve(history, self.shipped)
        # On a full disk it still answers.
        with suppress(sqlite3.OperationalError):
            self._save(name, curve, passed=True)
        return curve

    def _fit(self, progress: Progress) -> None:
        # The job before it in the queue may have needed it.
        if self.is_done():
            return
        progress("Scoring past drafts")
        curve, passed = self.prior(), True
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
        details = _Details(
            history=curve.history, unit=curve.unit, fitted=curve.fitted, borrows=curve.borrows
        )
        fit = Fit(self.inputs, self.app.now(), details.model_dump_json(), curve.theta)
        save_fit(self.app.store, self.entry.id, name, fit, passed=passed)


def _curve(fit: Fit) -> Curve:
    return Curve(theta=fit.draws, **dict(_Details.model_validate_json(fit.details)))
