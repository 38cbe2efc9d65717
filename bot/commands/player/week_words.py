"""Wording for one player's week."""

from analytics.league.nfl import Game, Player
from analytics.season.player_week import PlayerWeek
from analytics.season.state import SeasonState


def opponent_words(player: Player, game: Game | None) -> str:
    """Name a player's opponent as a schedule does: "vs TB", "at TB", or "" without a game."""
    if game is None:
        return ""
    return f"vs {game.away}" if player.team == game.home else f"at {game.home}"


def range_words(week: PlayerWeek) -> str:
    """Write a week's range in whole points: "6 to 24"."""
    return f"{round(week.low)} to {round(week.high)}"


def absence_words(state: SeasonState, player: Player) -> str | None:
    """Say why a player will not play this week, to follow his name. None if he should play."""
    absence = state.absence(player.id)
    if absence == "no NFL team":
        return "has no NFL team"
    if absence is None and player.id not in state.outlooks:
        return "has no projection"
    return absence and f"is {absence}"
