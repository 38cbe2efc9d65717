"""What was learned from past drafts. `python -m benchmarks.draft.fits` refits it."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("coefficients.json")


@dataclass(frozen=True)
class Coefficients:
    """The fitted numbers that say how managers pick."""

    # A player's pull on a manager falls with this power of his place in the market at place 50,
    # and the power itself grows with this power of the place.
    sharpness: float
    sharpening: float
    # The shape of the gamma that scales each player's pull in one room: low where rooms differ.
    agreement: float
    # How readily a player who is passed over and over is written off.
    news: float
    # What is left of the pull once a team holds twice the starters that it needs at the position,
    # and the same for kickers and defences.
    depth: float
    spare: float


@cache
def shipped_coefficients() -> Coefficients:
    """Load the coefficients that come with the package."""
    return Coefficients(**json.loads(SHIPPED.read_text()))
