"""Where a season stands and what is left to play, as arrays. Teams are in the season's order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, get_args

import numpy as np
from numpy.typing import NDArray

from analytics.league.history import BracketGame, Season
from analytics.league.rules import Tiebreak
from analytics.season.recap import outcome, round_of, title_games

NOBODY = -1
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class SeasonEndings:
    """How seasons ended. Each array is [alternative, team, simulation]."""

    # 0 is the top seed; teams that miss the playoffs follow in their order. In a guillotine
    # league it is the finishing place.
    seed: NDArray[np.int16]
    # Wins, with a tie as a half, counted in halves.
    half_wins: NDArray[np.int16]
    champion: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Standings:
    """The platform's records for the weeks played, and the schedule and bracket for the rest."""

    season: Season
    # The weeks still to play, playoffs included.
    weeks: range
    # [team]: half wins, games, and points for and against in hundredths.
    records: Integers
    # [regular week to come, team]
    opponents: Integers
    divisions: Integers
    # [team, rival]: the half wins so far, and the games of the whole regular season.
    meetings: Integers
    # [playoff week played, team], in hundredths.
    playoff_points: Integers
    # The platform's bracket from `round` on, as neighbouring pairs; empty until it is drawn.
    line: Integers
    round: int
    # Teams in the platform's bracket: 2 with a bye, 1 without, otherwise 0.
    entered: Integers
    # Whether a round robin stands in for weeks that the platform has not scheduled.
    guessed_schedule: bool

    @classmethod
    def of(cls, season: Season) -> Self:
        """Read a season's records, schedule and bracket into arrays."""
        rules, teams = season.rules, season.teams
        index = {team.id: i for i, team in enumerate(teams)}
        first = max(season.last_scored_week + 1, rules.first_week)
        weeks = range(rules.weeks.stop if season.status == "complete" else first, rules.weeks.stop)
        regular = range(weeks.start, rules.playoffs.first_week)
        if rules.guillotine:
            regular = range(0)
        opponents = np.full((len(regular), len(teams)), NOBODY)
        guessed = False
        for row, week in zip(opponents, regular, strict=True):
            pairs = [(index[a.team], index[b.team]) for a, b in season.games(week)]
            guessed |= not pairs
            for a, b in pairs or _round_robin(len(teams), week):
                row[a], row[b] = b, a
        played = range(rules.playoffs.first_week, min(weeks.start, weeks.stop))
        playoff_points = np.zeros((len(played), len(teams)), np.int64)
        for entry in season.team_weeks:
            if entry.week in played:
                playoff_points[played.index(entry.week), index[entry.team]] = _cents(entry.points)
        # Until the regular season is over, the platform's bracket is only a preview.
        bracket = () if regular else title_games(season.bracket)
        entered = _entered(bracket, index)
        if np.count_nonzero(entered) != rules.playoffs.teams:
            bracket, entered = (), np.zeros_like(entered)
        round_, line = _present_line(bracket, len(rules.playoffs.round_weeks))
        return cls(
            season=season,
            weeks=weeks,
            records=np.array(
                [
                    [2 * t.wins + t.ties for t in teams],
                    [t.wins + t.losses + t.ties for t in teams],
                    [_cents(t.points_for) for t in teams],
                    [_cents(t.points_against) for t in teams],
                ]
            ),
            opponents=opponents,
            divisions=np.array([(t.division or 0) if rules.divisions > 1 else 0 for t in teams]),
            meetings=_meetings(season, weeks.start, opponents),
            playoff_points=playoff_points,
            line=np.array([NOBODY if team is None else index[team] for team in line], np.int64),
            round=round_,
            entered=entered,
            guessed_schedule=guessed,
        )

    @property
    def places(self) -> int:
        """How many teams make the playoffs or, in a guillotine league, survive this week."""
        if self.season.rules.guillotine:
            return len(self.survivors) - sum(self.chops[:1])
        return min(self.season.rules.playoffs.teams, len(self.season.teams))

    @property
    def prize(self) -> str:
        """What the chance of one of the `places` is called, as in "playoff odds"."""
        return "survival" if self.season.rules.guillotine else "playoff"

    @property
    def survivors(self) -> list[int]:
        """The rows of the teams that have not been chopped."""
        return [row for row, team in enumerate(self.season.teams) if team.eliminated is None]

    @property
    def chops(self) -> list[int]:
        """How many teams a guillotine takes in each week to come, so that one is left."""
        spare, counts = len(self.survivors) - 1, []
        for weeks_left in range(len(self.weeks), 0, -1):
            counts.append(math.ceil(spare / weeks_left))
            spare -= counts[-1]
        return counts

    @property
    def byes(self) -> int:
        """How many playoff teams skip the first round."""
        return len(self._seed_line()) - self.places if self.season.rules.playoffs.teams else 0

    @property
    def round_weeks(self) -> range:
        """The weeks of the game now being played: two in a two-week round."""
        return round_of(self.season, self.weeks.start)[1] if self.weeks else self.weeks

    @property
    def carried(self) -> NDArray[np.float64]:
        """Each team's points from the finished weeks of the present round."""
        played = self.weeks.start - self.round_weeks.start
        cents: Integers = self.playoff_points[len(self.playoff_points) - played :].sum(axis=0)
        return cents / 100

    def games(self) -> list[tuple[int, int]]:
        """List this week's games as pairs of rows, consolation games included."""
        index = {team.id: i for i, team in enumerate(self.season.teams)}
        listed = [(index[a.team], index[b.team]) for a, b in self.season.games(self.weeks.start)]
        line = self.line.tolist()
        drawn = [pair for pair in zip(line[::2], line[1::2], strict=False) if NOBODY not in pair]
        return (listed or drawn) if self.weeks else []

    def settle(self, scores: NDArray[np.float32], rows: Integers | None = None) -> SeasonEndings:
        """Finish the season on `scores`, [roster, week to come, simulation].

        `rows` is [alternative, team]: the roster that each team fields. By default, its own row.
        """
        # Those who only read the standings need not load numba.
        from analytics.season.chopping import chop
        from analytics.season.settling import settle

        rows = np.arange(len(self.season.teams))[None] if rows is None else rows
        shape = (*rows.shape, scores.shape[2])
        found = SeasonEndings(
            np.empty(shape, np.int16), np.empty(shape, np.int16), np.zeros(shape, np.bool_)
        )
        rules = self.season.rules
        if rules.guillotine:
            lasted = [team.eliminated or math.inf for team in self.season.teams]
            order = np.lexsort((-self.records[2], np.negative(lasted)))
            chops = np.array(self.chops, np.int64)
            chop(scores, rows, self.records[2], order, len(self.survivors), chops, found.seed)
            return SeasonEndings(found.seed, np.zeros_like(found.seed), found.seed == 0)
        tiebreaks = np.array([get_args(Tiebreak).index(each) for each in rules.tiebreaks])
        settle(
            scores, rows, self.records, self.opponents, rules.median_game, self.divisions,
            tiebreaks, self.meetings,
            self.entered, self.places, np.array(self._seed_line()), self.line, self.round,
            np.cumsum([0, *rules.playoffs.round_weeks]), rules.playoffs.reseed, self.playoff_points,
            found.seed, found.half_wins, found.champion,
        )  # fmt: skip
        return found

    def _seed_line(self) -> list[int]:
        """Seeds in bracket order, such that the top two can meet only in the final."""
        line = [0]
        for _ in self.season.rules.playoffs.round_weeks:
            line = [each for seed in line for each in (seed, 2 * len(line) - 1 - seed)]
        return line


def _cents(points: float) -> int:
    return round(100 * points)


def _meetings(season: Season, week: int, opponents: Integers) -> Integers:
    """Count each pair's half wins so far, and its games in the whole regular season."""
    index = {team.id: i for i, team in enumerate(season.teams)}
    meetings = np.zeros((2, len(index), len(index)), np.int64)
    for played in range(1, min(week, season.rules.playoffs.first_week)):
        for pair in season.games(played):
            for own, other in (pair, pair[::-1]):
                if own.team in index and other.team in index:
                    half_wins = "LTW".index(outcome(own.outcome, own.points, other.points))
                    meetings[:, index[own.team], index[other.team]] += half_wins, 1
    for row, team in np.argwhere(opponents != NOBODY):
        meetings[1, team, opponents[row, team]] += 1
    return meetings


def _round_robin(teams: int, week: int) -> list[tuple[int, int]]:
    seats = teams + teams % 2
    circle = [0, *np.roll(np.arange(1, seats), week).tolist()]
    pairs = [(circle[seat], circle[-1 - seat]) for seat in range(seats // 2)]
    return [pair for pair in pairs if teams not in pair]


def _entered(bracket: Sequence[BracketGame], index: dict[int, int]) -> Integers:
    """Mark each team 2 if it has a bye, 1 if it is otherwise in the bracket, and else 0."""
    entered = np.zeros(len(index), np.int64)
    for game in reversed(bracket):
        for team in game.teams:
            if team in index:
                entered[index[team]] = min(game.round, 2)
    return entered


def _present_line(bracket: Sequence[BracketGame], rounds: int) -> tuple[int, list[int | None]]:
    """The last round whose pairs are known, from 0, and its teams in bracket order.

    The loser of a decided game is left out, so the platform's word stands whatever the points.
    """
    by_round = [
        [game for game in bracket if game.round == r + 1][: _games(rounds, r)]
        for r in range(rounds + 1)
    ]
    drawn = [r for r, gs in enumerate(by_round) if gs and all(None not in g.teams for g in gs)]
    if not drawn:
        return 0, []
    present = drawn[-1]
    waiting, following = by_round[present : present + 2]
    ordered: list[tuple[int | None, int | None]] = []
    for team in (team for game in following for team in game.teams):
        feeders = [game for game in waiting if team is None or team in game.teams]
        if team is None:
            # Not a game whose winner is already named further on.
            named = {side for game in following for side in game.teams}
            feeders = [game for game in feeders if named.isdisjoint(game.teams)]
        ordered.append(_sides(feeders[0]) if feeders else (team, None))
        waiting = [game for game in waiting if game not in feeders[:1]]
    line = [team for pair in (*ordered, *map(_sides, waiting)) for team in pair]
    return (present, line) if len(line) == 2 * _games(rounds, present) else (0, [])


def _games(rounds: int, round_: int) -> int:
    return (1 << (rounds - round_)) // 2


def _sides(game: BracketGame) -> tuple[int | None, int | None]:
    return game.teams if game.winner is None else (game.winner, None)
