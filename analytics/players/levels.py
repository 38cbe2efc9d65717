"""Each player's present level, from whatever is known of him."""

from collections.abc import Iterable, Mapping

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import StatLines
from analytics.players.model import PlayerModel
from analytics.players.outlook import Outlook


def weekly_outlook(
    model: PlayerModel, player: Player, projection: float, scoring: Mapping[str, float]
) -> Outlook:
    """From one week's projected points alone, as in DFS. The mean is calibrated."""
    mean = max(projection, 0.0)
    return Outlook(player.id, player.position, player.team, mean, mean, player.injury)


def preseason_outlook(
    model: PlayerModel, player: Player, projection: float, scoring: Mapping[str, float], games: int
) -> Outlook:
    """From points projected for a season in which each team plays `games`, duly shrunk."""
    level = 0.95 * max(projection, 0.0) / games
    return Outlook(
        player.id, player.position, player.team, level, None, player.injury, 0.7 * level**0.5
    )


def estimate_outlooks(
    model: PlayerModel,
    players: Iterable[Player],
    scoring: Mapping[str, float],
    week: int,
    projections: Mapping[int, StatLines],
    stats: Mapping[int, StatLines],
    *,
    last_season: Iterable[StatLines] = (),
    games: int = 17,
) -> dict[str, Outlook]:
    """Every given player's outlook before `week` (1 in the preseason), by id.

    `projections` and `stats` are this season's, by week, with season projections under
    WHOLE_SEASON; any may be missing. Projections after `week` and stats from `week` on are never
    read. `last_season` is that season's weekly stats, which matter where projections are missing.
    A player of whom nothing is known has level 0.
    """
    projected = {w: lines.points(scoring) for w, lines in projections.items() if w <= week}
    season = projected.pop(WHOLE_SEASON, {})
    scored = [lines.points(scoring) for w, lines in stats.items() if w < week]
    scored = scored or [lines.points(scoring) for lines in last_season]
    outlooks = {}
    for player in players:
        seen = [p for w in sorted(projected) if (p := projected[w].get(player.id, 0.0)) > 0][-3:]
        seen = seen or [p / games for p in [season.get(player.id, 0.0)] if p > 0]
        seen = seen or [points[player.id] for points in scored if player.id in points]
        level = max(sum(seen) / max(len(seen), 1), 0.0)
        now = projected.get(week, {}).get(player.id) or None
        outlooks[player.id] = Outlook(
            player.id, player.position, player.team, level, now, player.injury
        )
    return outlooks
