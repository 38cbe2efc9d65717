"""Wording that the answers about a draft share."""

from analytics.draft.inputs import DraftInputs
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import count, listing


def named(player: Player) -> str:
    """Write a player's name with his position and injury."""
    return tagged_name(player, player.position)


def source_note(inputs: DraftInputs) -> str:
    """Write the small print on where a draft's numbers came from."""
    basis = ["projections" if inputs.has_projections else "recent scoring"]
    if inputs.adp_list:
        basis.append("dynasty ADP" if "dynasty" in inputs.adp_list else "ADP")
    if inputs.habits.drafts:
        basis.append(f"{count(len(inputs.habits.drafts), 'past draft')} of this league")
    if not inputs.has_projections:
        return f"No {inputs.draft.season} projections came, so this rests on {listing(basis)}."
    if inputs.unprojected:
        basis.append(f"recent scoring for {listing(inputs.unprojected)}")
    return f"From {listing(basis)}."
