"""A league's own projections, laid over those that every league shares."""

from collections.abc import Mapping

from analytics.league.nfl import Player
from analytics.league.projected_stats import with_holes_filled
from analytics.league.scoring import GIVEN_POINTS, StatLines

ProjectedLine = Mapping[str, float]
Lines = Mapping[str, ProjectedLine]

ADP = "adp"
# A season of exactly zero would read as no projection, and he would be rated on past scoring.
_NEXT_TO_NOTHING = 0.2


def completed(lines: Mapping[Player, ProjectedLine], games: int) -> dict[str, dict[str, float]]:
    """Add the stats that follow from those given for `games` games, and file the lines by id."""
    players = {player.id: player for player in lines}
    given = StatLines.of({player.id: line for player, line in lines.items()})
    whole = {}
    for player, line in with_holes_filled(given, players, games).by_player().items():
        whole[player] = {stat: round(value, 3) for stat, value in line.items()}
        if games > 1 and not line:
            whole[player] = {GIVEN_POINTS: _NEXT_TO_NOTHING}
    return whole


def laid_over(shared: StatLines | None, own: Lines, adp: Mapping[str, float]) -> StatLines:
    """Replace shared projections and ADP with a league's own, for the players that it has."""
    lines = shared.by_player() if shared else {}
    for player, line in own.items():
        drafted = {
            stat: pick for stat, pick in lines.get(player, {}).items() if stat.startswith(ADP)
        }
        lines[player] = drafted | dict(line)
    lists = [stat for stat in (shared.stats if shared else ()) if stat.startswith(ADP)]
    for player, pick in adp.items():
        lines.setdefault(player, {}).update(dict.fromkeys(lists or ["adp_ppr"], pick))
    return StatLines.of(lines, shared.teams if shared else None)


def for_one_week(season: Lines, games: int, shared_week: StatLines) -> dict[str, ProjectedLine]:
    """Give an even share of the season to those whom the shared projections expect to play."""
    return {
        player: {stat: value / games for stat, value in season[player].items()}
        for player in shared_week.players
        if player in season
    }
