"""What is believed of a curve before a league's own drafts are seen."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from analytics.picks.curve import Curve
from analytics.picks.drafts import DraftKind
from analytics.picks.history import History
from analytics.picks.worth import Measure
from analytics.seeds import generator_for

PRIORS_FILE = Path(__file__).with_name("priors.json")

_DRAWS = 4000


@dataclass(frozen=True)
class Prior:
    """A normal distribution of the Stan program's `theta`, which is free of size and scoring."""

    mean: list[float]
    # The Cholesky factor of its covariance.
    factor: list[list[float]]
    # An average starter in the leagues behind it, for a league that has no stats yet.
    unit: float = 1.0


# Where the shipped priors themselves start from.
VAGUE: dict[Measure, Prior] = {
    "value": Prior(
        [0.3, -0.4, -1.6, 0.0, -2.0, 0.3, 0.7],
        np.diag([1.0, 0.7, 1.0, 1.0, 1.0, 0.4, 0.3]).tolist(),
    ),
    "points": Prior([0.0, 0.0, -0.5, -1.0, -1.0], np.diag([0.5, 0.7, 1.0, 0.5, 0.5]).tolist()),
}


@cache
def shipped_prior(measure: Measure, kind: DraftKind) -> Prior:
    """Load the prior that ships with the package for a measure and a kind of draft."""
    return Prior(**json.loads(PRIORS_FILE.read_bytes())[measure][kind])


def prior_curve(history: History, prior: Prior) -> Curve:
    """Make a curve from the prior alone, rescaled to the league. It needs no Stan."""
    half = generator_for("pick prior").standard_normal((_DRAWS // 2, len(prior.mean)))
    theta = np.array(prior.mean) + np.concatenate([half, -half]) @ np.array(prior.factor).T
    return Curve(history, theta, history.unit or prior.unit, fitted=False, borrows=True)
