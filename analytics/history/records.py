"""A league's record book."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from analytics.history.games import PastGame, is_finished
from analytics.league.history import Season, Team
from analytics.season.recap import without_game
from analytics.season.table import outcomes_by_week

RecordKind = Literal[
    "high score", "low score", "blowout", "closest game", "best in a loss",
    "winning streak", "losing streak", "season points",
]  # fmt: skip

_LOWEST_IS_BEST = ("low score", "closest game")


@dataclass(frozen=True)
class Mark:
    """A figure that a team put up, which may be a record."""

    kind: RecordKind
    figure: float
    team: Team
    year: int
    # None for a streak or a whole season.
    week: int | None = None
    rival: Team | None = None

    def beats(self, other: "Mark") -> bool:
        """Tell whether it outdoes another mark of its kind."""
        if self.kind in _LOWEST_IS_BEST:
            return self.figure < other.figure
        return self.figure > other.figure


def record_book(seasons: Sequence[Season], games: Sequence[PastGame]) -> dict[RecordKind, Mark]:
    """Find the best mark of each kind. Whoever set it first keeps a record that is equalled."""
    marks = [mark for game in games for mark in _of_game(game)]
    marks += [mark for season in seasons for mark in _of_season(season)]
    book: dict[RecordKind, Mark] = {}
    for mark in marks:
        if mark.kind not in book or mark.beats(book[mark.kind]):
            book[mark.kind] = mark
    return book


def _of_game(game: PastGame) -> Iterator[Mark]:
    result, when = game.result, (game.season.year, game.week)
    winner, loser = result.sides
    # A score of nothing is a forfeit, or was never entered.
    if not game.is_one_week or min(winner.total, loser.total) <= 0:
        return
    for kind in ("high score", "low score"):
        yield Mark(kind, winner.total, winner.team, *when, loser.team)
        yield Mark(kind, loser.total, loser.team, *when, winner.team)
    if result.has_winner and result.margin > 0:
        yield Mark("blowout", result.margin, winner.team, *when, loser.team)
        yield Mark("closest game", result.margin, winner.team, *when, loser.team)
        yield Mark("best in a loss", loser.total, loser.team, *when, winner.team)


def _of_season(season: Season) -> Iterator[Mark]:
    if season.rules.guillotine:
        for week in range(season.rules.first_week, season.last_scored_week + 1):
            for score in (score for score in without_game(season, week) if score.total > 0):
                for kind in ("high score", "low score"):
                    yield Mark(kind, score.total, score.team, season.year, week)
    outcomes = outcomes_by_week(season)
    for team in season.teams:
        for outcome, run in groupby(outcomes[team.id].values()):
            length = len(list(run))
            if outcome == "W" and length > 1:
                yield Mark("winning streak", length, team, season.year)
            elif outcome == "L" and length > 1:
                yield Mark("losing streak", length, team, season.year)
        if is_finished(season) and team.points_for:
            yield Mark("season points", team.points_for, team, season.year)
