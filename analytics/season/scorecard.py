"""Forecasts as they were made, against what then happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.league.history import Season, TeamWeek
from analytics.league.scoring import StatLines
from analytics.season.certainty import decided
from analytics.season.recap import round_of, week_results
from analytics.season.standings import Standings

# The chance that was given, and 1 if it came true, 0 if not and a half for a tie.
Call = tuple[float, float]


@dataclass(frozen=True)
class Tally:
    """How many forecasts were expected to come true, and how many did."""

    calls: int
    expected: float
    happened: float
    # Were the chances right, luck would seldom part the two by more than this.
    margin: float

    @classmethod
    def of(cls, calls: Sequence[Call]) -> "Tally":
        """Add up the chances that were given, and what came of them."""
        said, seen = np.array(calls, float).reshape(-1, 2).T
        return cls(len(calls), said.sum(), seen.sum(), 2 * np.sqrt(np.sum(said * (1 - said))))


def game_calls(season: Season, week: int, wins: Mapping[int, float]) -> list[Call]:
    """Score the forecast for each game's favourite, once the week or two-week round is final."""
    last = round_of(season, week)[1][-1]
    calls = []
    for result in week_results(season, last) if last <= season.last_scored_week else []:
        winner, loser = (wins.get(side.team.id) for side in result.sides)
        if winner is not None and loser is not None:
            calls.append((max(winner, loser), 0.5 if result.is_tie else float(winner >= loser)))
    return calls


def playoff_calls(season: Season, forecasts: Iterable[Mapping[int, float]]) -> list[Call]:
    """Score the playoff odds that were not yet certain, once the regular season is over."""
    rules = season.rules
    if season.last_scored_week < rules.playoffs.first_week - 1 or not rules.playoffs.teams:
        return []
    settled = decided(Standings.of(season)).playoffs
    made = {team.id: float(bool(is_in)) for team, is_in in zip(season.teams, settled, strict=True)}
    chances = (pair for forecast in forecasts for pair in forecast.items())
    return [(chance, made[team]) for team, chance in chances if 0 < chance < 1 and team in made]


def chop_call(season: Season, week: int, survival: Mapping[int, float]) -> list[Call]:
    """Score the forecast that the team in most danger is chopped, once one has been that week."""
    teams = [team for team in season.survivors(week) if team.id in survival]
    if not any(team.eliminated == week for team in teams):
        return []
    team = min(teams, key=lambda team: survival[team.id])
    return [(1 - survival[team.id], float(team.eliminated == week))]


def lineup_gain(
    season: Season, played: TeamWeek, suggested: Sequence[str | None], stats: StatLines | None
) -> float:
    """Return what a suggested lineup scored in a final week, less what the one started did."""
    points = dict(played.player_points)
    # The league lists no points for a player who was dropped before the game.
    if stats and not points.keys() >= {*filter(None, (*suggested, *played.starters))}:
        points = {**stats.points(season.rules.scoring), **points}
    ours, theirs = (
        sum(points.get(player, 0.0) for player in lineup if player)
        for lineup in (suggested, played.starters)
    )
    return round(ours - theirs, 2)


def in_bands(calls: Sequence[Call], bands: int) -> NDArray[np.float64]:
    """Group calls by chance into equal bands of (mean chance, share come true, count)."""
    ordered = np.array(sorted(calls, key=lambda call: call[0]))
    return np.array([[*band.mean(axis=0), len(band)] for band in np.array_split(ordered, bands)])
