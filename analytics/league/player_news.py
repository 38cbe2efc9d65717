"""What today's list of players says about the coming week, and what in it is old news."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from analytics.league.nfl import Player
from analytics.league.scoring import StatLines
from analytics.players.scaling import REFERENCE_SCORING

# Sleeper leaves these on a player after the game that they were meant for.
_GAME_TAGS = ("Out", "Doubtful")
# By then the week's last injury report has replaced them.
REPORTED_BY = timedelta(days=1)
# Without a schedule, only on these weekdays is nobody's game near.
_TUESDAY_AND_WEDNESDAY = (1, 2)


def without_stale_tags(
    players: Mapping[str, Player],
    projections: StatLines,
    kickoffs: Mapping[str, datetime],
    now: datetime,
) -> dict[str, Player]:
    """Set aside Out and Doubtful for players projected this week, until a day before kickoff."""

    def is_early(team: str) -> bool:
        if not kickoffs:
            return now.weekday() in _TUESDAY_AND_WEDNESDAY
        return team in kickoffs and now < kickoffs[team] - REPORTED_BY

    projected = (id_ for id_, points in projections.points(REFERENCE_SCORING).items() if points > 0)
    cleared = {
        player.id: replace(player, injury=None, stale_injury=player.injury)
        for player in map(players.get, projected)
        if player and player.injury in _GAME_TAGS and not player.out_until
        if is_early(player.team or "")
    }
    return {**players, **cleared}


def with_releases(players: Mapping[str, Player], were_signed: Collection[str]) -> dict[str, Player]:
    """Mark as released those who had a team this season, and have none in today's list."""
    released = {
        player.id: replace(player, released=True)
        for player in map(players.get, were_signed)
        if player and not player.team and player.position != "DEF"
    }
    return {**players, **released}


def with_absences(players: Mapping[str, Player], back_in: Mapping[str, int]) -> dict[str, Player]:
    """Rule out the players who an admin says are out, given the week in which each is back."""
    absent = {
        player.id: replace(
            player,
            injury=player.injury if player.is_out else "Out",
            stale_injury=player.injury,
            out_until=back_in[player.id],
        )
        for player in map(players.get, back_in)
        if player
    }
    return {**players, **absent}
