"""Wording that the answers about a draft share."""

import numpy as np

from analytics.draft.inputs import DraftInputs
from analytics.draft.seats import Integers
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import count, listing


def named(player: Player) -> str:
    """Write a player's name with his position and injury."""
    return tagged_name(player, player.position)


def value_heading(inputs: DraftInputs) -> str:
    """Head a column of values, by its year if what is left of this season is not in them."""
    return str(inputs.draft.season) if inputs.is_next_year else "Value"


def position_counts(inputs: DraftInputs, roster: Integers) -> str:
    """Count a roster by position: "2 QB, 5 RB and 6 WR"."""
    held = np.bincount(inputs.prospects.kinds[roster]).tolist()
    positions = inputs.prospects.seats.positions
    return listing([f"{n} {position}" for n, position in zip(held, positions, strict=False) if n])


def source_warnings(inputs: DraftInputs) -> list[str]:
    """Warn if the values behind a draft rest on no projections at all."""
    missing = inputs.sources.values.state.from_scoring
    if len(missing) < len(inputs.prospects.seats.positions):
        return []
    return [f"No {inputs.draft.season} projections came, so this rests on recent scoring."]


def source_details(inputs: DraftInputs) -> list[str]:
    """Write the small print on what a draft's values mean, and how the room is expected to pick."""
    state, year = inputs.sources.values.state, inputs.draft.season
    span = f"in {year}" if inputs.is_next_year else "this season"
    if inputs.prospects.later.any():
        span += " and later"
    details = [f"Value is points over a free agent that reach a starting lineup, {span}."]
    if state.from_scoring:
        details.append(f"Rated on recent scoring: {listing(state.from_scoring)}.")
    basis = ["need"]
    if inputs.adp_list:
        basis.insert(0, "dynasty ADP" if "dynasty" in inputs.adp_list else "ADP")
    if inputs.habits.drafts:
        basis.append(f"their habits in {count(len(inputs.habits.drafts), 'past draft')}")
    return [*details, f"The other teams are expected to pick by {listing(basis)}."]
