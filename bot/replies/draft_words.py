"""Wording that the answers about a draft share."""

from analytics.league.nfl import Player


def named(player: Player) -> str:
    return f"{player.name} ({player.position}{f', {player.injury}' if player.is_out else ''})"
