"""Wording of records and odds, which commands and posts share."""

from analytics.league.history import Team
from analytics.season.certainty import Chance
from analytics.season.odds import Stake
from analytics.season.table import WinLoss


def win_loss_record(team: Team | WinLoss) -> str:
    """Write a team's record, as 7-3 or, with ties, 7-2-1."""
    return f"{team.wins}-{team.losses}" + (f"-{team.ties}" if team.ties else "")


def chance_cell(chance: Chance) -> tuple[str, float]:
    """Make a chart's cell of a chance: its text, and the length of its bar."""
    return str(chance), chance.value


def stake_word(stake: Stake) -> str:
    """Name a prize as it stands before "odds" or "race"."""
    return "playoff" if stake == "playoffs" else "title"
