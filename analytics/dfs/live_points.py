"""The points that a slate's players have scored so far, by the site's rules."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from analytics.dfs.market import Live
from analytics.dfs.sites import BONUS_POINTS, BONUS_YARDS, POINTS_ALLOWED, SCORING
from analytics.dfs.slate import Slate
from analytics.league.names import DEFENCE
from analytics.league.nfl import Game
from analytics.league.scoring import StatLines
from analytics.season.week import GAME_LASTS


def live_points(
    slate: Slate,
    ids: Mapping[int, str],
    stats: StatLines,
    games: Sequence[Game],
    fetched: datetime,
    *,
    bonuses: bool = True,
) -> dict[int, Live]:
    """Score each player whose game had begun, and had any stats, when the `stats` were fetched.

    `ids` gives players' ids in the stats, and `games` are the week's. The clock on the wall tells
    how much of a game is left.
    """
    kickoffs = {team: game.kickoff for game in games for team in (game.home, game.away)}
    scored = stats.points(SCORING[slate.format.site])
    for stat, needed in BONUS_YARDS.items() if bonuses else ():
        for player_id, yards in stats.column(stat).items():
            scored[player_id] += BONUS_POINTS * (yards >= needed)
    allowed = stats.column("pts_allow")
    reporting = {slate.players[index].team for index in ids if ids[index] in scored}
    live = {}
    for index, player in enumerate(slate.players):
        kickoff = player.kickoff or kickoffs.get(player.team)
        if index not in ids or player.team not in reporting or not kickoff or kickoff >= fetched:
            continue
        played = min((fetched - kickoff) / GAME_LASTS, 1.0)
        points = scored.get(ids[index], 0.0)
        if player.position == DEFENCE:
            # An early shutout is not yet worth a whole one.
            pace = allowed.get(ids[index], 0.0) / played
            points += played * POINTS_ALLOWED[max(tier for tier in POINTS_ALLOWED if tier <= pace)]
        live[index] = Live(round(points, 2), 1 - played)
    return live
