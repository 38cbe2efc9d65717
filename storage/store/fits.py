"""A league's fitted models, each kept with a hash of what it was fitted to."""

import io
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from storage.store.database import Store
from storage.store.times import time_text


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model's draws, with the hash of its inputs."""

    inputs: str
    fitted_at: datetime
    # JSON, of the model's own choosing.
    details: str
    draws: NDArray[np.float64]


def save_fit(store: Store, league_id: int, name: str, fit: Fit, *, passed: bool) -> None:
    """Store a fit. One that failed its diagnostics is only noted, and the last good one stays."""
    draws = io.BytesIO()
    np.save(draws, fit.draws if passed else fit.draws[:0])
    at = time_text(fit.fitted_at)
    # Selected from its league, which may have been disconnected while the fit ran.
    store.db.execute(
        "REPLACE INTO fits SELECT id, ?, ?, ?, ?, ?, ? FROM leagues WHERE id = ?",
        (name, passed, fit.inputs, at, fit.details, draws.getvalue(), league_id),
    )


def last_good_fit(store: Store, league_id: int, name: str) -> Fit | None:
    """Load a model's latest fit that passed its diagnostics."""
    row = store.db.execute(
        "SELECT inputs, fitted_at, details, draws FROM fits"
        " WHERE league = ? AND name = ? AND passed",
        (league_id, name),
    ).fetchone()
    if row is None:
        return None
    inputs, at, details, draws = row
    return Fit(inputs, datetime.fromisoformat(at), details, np.load(io.BytesIO(draws)))


def was_fitted(store: Store, league_id: int, name: str, inputs: str) -> bool:
    """Tell whether a model has been fitted to these inputs, whether it passed or not."""
    where = "league = ? AND name = ? AND inputs = ?"
    return bool(store.db.table("fits").count_where(where, (league_id, name, inputs)))


def fit_times(store: Store, league_id: int, *, passed: bool) -> dict[str, datetime]:
    """Return when each of a league's models last passed, or last failed, by name."""
    rows = store.db.execute(
        "SELECT name, fitted_at FROM fits WHERE league = ? AND passed = ?", (league_id, passed)
    )
    return {name: datetime.fromisoformat(at) for name, at in rows}
