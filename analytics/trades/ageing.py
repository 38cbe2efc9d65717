"""Where a player will finish at his position in seasons to come, given his rank and age now.

It is an ordered logit over bands of finishing rank, one for each position and number of seasons
ahead. `python -m benchmarks.season.ageing` refits it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

Floats = NDArray[np.float64]

SHIPPED = Path(__file__).with_name("ageing.json")
MOST_AHEAD = 3
# The age at which the terms are centred, and that of a player whose age is unknown.
USUAL_AGE = 26


@dataclass(frozen=True)
class Finish:
    """The ordered logit of finishing rank for one position, so many seasons ahead."""

    # The last rank of each band. Below the last band, a player is worth nothing.
    bands: tuple[int, ...]
    cuts: tuple[float, ...]
    # On `terms`. A positive weight pushes towards a worse finish.
    weights: tuple[float, ...]

    def within(self, terms: Floats) -> Floats:
        """Find each player's chance of finishing in each band or a better one: [player, band]."""
        lateness = (terms @ self.weights)[:, None]
        return np.asarray(1 / (1 + np.exp(np.minimum(lateness - self.cuts, 50))))


@dataclass(frozen=True)
class Ageing:
    """The fitted model of where players finish in later seasons."""

    # By position, and by seasons ahead of the one that the ranks are for, from 0.
    finishes: dict[str, tuple[Finish, ...]]
    # Between the normal scores of one player's finishes in different seasons.
    correlation: float


def terms(rank: Floats, age: Floats, experience: Floats) -> Floats:
    """Build the model's inputs from players' ranks, ages and experience: [player, term].

    `rank` is by projection within the position; a rookie's experience is 0.
    """
    years = np.column_stack([age - USUAL_AGE, np.maximum(age - 28, 0), np.maximum(age - 33, 0)])
    return np.column_stack([np.log(rank), rank / 30, years / 4, experience == 0, experience == 1])


@cache
def shipped_ageing() -> Ageing:
    """Load the model of ageing that ships with the package."""
    return TypeAdapter(Ageing).validate_json(SHIPPED.read_text())
