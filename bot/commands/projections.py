"""Projected points under a league's scoring, from recent scoring where projections are lacking."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.league.rules import Rules
from analytics.league.slots import started_positions
from analytics.words import listing
from storage.store.nfl import NflStore

_RECENT_WEEKS = 17
# Scoreless games added to everyone's, so that one big day makes no star.
_SHRINKING_GAMES = 1


@dataclass(frozen=True)
class Projected:
    points: Mapping[str, float]
    # For the small print: where the numbers came from.
    source: str


def projected_points(
    nfl: NflStore, rules: Rules, season: int, week: int = WHOLE_SEASON
) -> Projected:
    lines = nfl.projections(season, week)
    players = nfl.players()
    scored = lines.points(rules.scoring) if lines else {}
    points = {player: value for player, value in scored.items() if value and player in players}
    covered = {position for player in points for position in players[player].positions[:1]}
    lacking = [position for position in started_positions(rules.slots) if position not in covered]
    if not lacking:
        return Projected(points, "Sleeper's projections, under your scoring.")
    games = weeks_in(season) - 1 if week == WHOLE_SEASON else 1
    for player, average in recent_averages(nfl, rules, season, week).items():
        if player in players and players[player].team and players[player].position in lacking:
            points[player] = games * average
    if not covered:
        return Projected(points, "No projections came, so this rests on recent scoring.")
    return Projected(points, f"Sleeper's projections; recent scoring for {listing(lacking)}.")


def recent_averages(nfl: NflStore, rules: Rules, season: int, week: int) -> dict[str, float]:
    """Points a game over the last weeks played before this one."""
    earlier = sorted(period for period in nfl.fetched("stats") if period < (season, week))
    games: dict[str, list[float]] = defaultdict(list)
    for period in earlier[-_RECENT_WEEKS:]:
        if lines := nfl.stats(*period):
            for player, points in lines.points(rules.scoring).items():
                games[player].append(points)
    return {player: sum(each) / (len(each) + _SHRINKING_GAMES) for player, each in games.items()}
