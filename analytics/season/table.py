"""The league table as it stands: order, seeds, streaks, all-play records and luck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

import numpy as np

from analytics.league.history import Outcome, Season, Team
from analytics.league.rules import Playoffs
from analytics.season.recap import outcome, week_results
from analytics.season.standings import Standings


@dataclass(frozen=True)
class WinLoss:
    """A count of wins, losses and ties."""

    wins: int = 0
    losses: int = 0
    ties: int = 0

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Self:
        """Count up some outcomes."""
        counts = Counter(outcomes)
        return cls(counts["W"], counts["L"], counts["T"])

    @property
    def share(self) -> float:
        """The share of games won, a tie counting half."""
        return (self.wins + self.ties / 2) / max(self.wins + self.losses + self.ties, 1)


@dataclass(frozen=True)
class Streak:
    """A run of games that all ended alike."""

    outcome: Outcome
    length: int

    def __str__(self) -> str:
        return f"{self.outcome}{self.length}"


@dataclass(frozen=True)
class TableRow:
    """One team's regular season so far."""

    team: Team
    # From 1, if the regular season ended today. In a guillotine league, its place.
    seed: int
    # Of games against an opponent, not the median. None before the first.
    streak: Streak | None
    # Had it played every team in every week.
    all_play: WinLoss
    # Its wins, less those that its scores would bring against an opponent drawn at random.
    luck: float


def league_table(season: Season, *, by_seed: bool = True) -> list[TableRow]:
    """List the teams by seed or, if not `by_seed`, by record with no regard to divisions."""
    all_play: dict[int, list[Outcome]] = {team.id: [] for team in season.teams}
    results, luck = outcomes_by_week(season), dict.fromkeys(all_play, 0.0)
    for week in range(season.rules.first_week, _first_week_left(season)):
        alive = {team.id for team in season.survivors(week)}
        scores = {
            entry.team: round(entry.points, 2)
            for entry in season.team_weeks
            if entry.week == week and entry.team in alive and (entry.game or entry.points)
        }
        for team, points in scores.items() if any(scores.values()) else ():
            against = [outcome(None, points, scores[rival]) for rival in scores if rival != team]
            all_play[team] += against
            if week in results[team]:
                luck[team] += WinLoss.of([results[team][week]]).share - WinLoss.of(against).share
    seeds = _seeds(season)
    order = seeds if by_seed else _seeds(replace(season, rules=replace(season.rules, divisions=0)))
    return [
        TableRow(
            team,
            seeds[team.id],
            last_streak([*results[team.id].values()]),
            WinLoss.of(all_play[team.id]),
            luck[team.id],
        )
        for team in sorted(season.teams, key=lambda team: order[team.id])
    ]


def outcomes_by_week(season: Season) -> dict[int, dict[int, Outcome]]:
    """Map each team to the outcome of its game in each finished week of the regular season."""
    found: dict[int, dict[int, Outcome]] = {team.id: {} for team in season.teams}
    for week in range(season.rules.first_week, _first_week_left(season)):
        for result in (result for result in week_results(season, week) if result.is_over):
            first, second = (found[side.team.id] for side in result.sides)
            if not result.is_tie:
                first[week], second[week] = "W", "L"
            elif any(side.total for side in result.sides):
                first[week] = second[week] = "T"
    return found


def last_streak(outcomes: Sequence[Outcome]) -> Streak | None:
    """Find the run with which some outcomes end, if there are any."""
    run = list(takewhile(lambda each: each == outcomes[-1], reversed(outcomes)))
    return Streak(run[0], len(run)) if run else None


def _first_week_left(season: Season) -> int:
    """Return the regular season's next week, or the playoffs' first once it is over."""
    return min(season.last_scored_week + 1, season.rules.playoffs.first_week)


def _seeds(season: Season) -> dict[int, int]:
    """Seed the teams by the league's tiebreaks, as if no game were left."""
    rules = replace(season.rules, playoffs=Playoffs(0, _first_week_left(season), ()))
    ended = Standings.of(replace(season, status="complete", rules=rules, bracket=()))
    seeds = ended.settle(np.zeros((len(season.teams), 0, 1), np.float32)).seed[0, :, 0]
    return {team.id: int(seed) + 1 for team, seed in zip(season.teams, seeds, strict=True)}
