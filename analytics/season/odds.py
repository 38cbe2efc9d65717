"""Playoff, bye and title odds, and what this week's games do to them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from analytics.league.history import Season, Team
from analytics.season.certainty import Chance, decided
from analytics.season.play import Float32Array, Replay, present_rosters
from analytics.season.state import SeasonState

SIMULATIONS = 10_000
# Margins are kept from this many simulations, however many are run.
KEPT = 10_000
# With fewer simulations of a result, its effect on the odds is not told.
_ENOUGH = 100

Stake = Literal["playoffs", "title"]


@dataclass(frozen=True)
class TeamOdds:
    """One team's chances for the rest of the season."""

    team: Team
    # In a guillotine league, surviving this week.
    playoffs: Chance
    bye: Chance
    title: Chance
    # At the end of the regular season, a tie counting half.
    expected_wins: float
    # From 1, by the league's own tiebreaks. In a guillotine league, the finishing place.
    expected_seed: float
    # In this week's game.
    expected_points: float = 0.0
    # The chance of each seed, from the first.
    seeds: tuple[float, ...] = ()

    def chance_of(self, stake: Stake) -> Chance:
        """Return the team's chance of the playoffs or of the title."""
        return self.playoffs if stake == "playoffs" else self.title


@dataclass(frozen=True)
class GameSide:
    """One team's outlook in this week's game."""

    team: Team
    win: Chance
    # Expected, over both weeks of a two-week round.
    points: float
    # Its playoff odds (title odds where `Odds.stake` says so) after a win and after a loss.
    if_win: Chance | None
    if_loss: Chance | None
    # Against the week's median, where the league plays that game.
    beats_median: Chance | None

    @property
    def swing(self) -> float:
        """How much better the team's odds are after a win than after a loss."""
        return self.if_win.value - self.if_loss.value if self.if_win and self.if_loss else 0.0


@dataclass(frozen=True, eq=False)
class GameOdds:
    """One of this week's games, as simulated."""

    sides: tuple[GameSide, GameSide]
    # The first side's points less the second's.
    margins: Float32Array

    @property
    def importance(self) -> float:
        """How far the result moves the odds of the two teams together."""
        return self.sides[0].swing + self.sides[1].swing

    def seen_by(self, team: int) -> "GameOdds":
        """Return the same game with that team as its first side."""
        mine = self.sides[0].team.id == team
        return self if mine else GameOdds(self.sides[::-1], -self.margins)


@dataclass(frozen=True)
class Odds:
    """Every team's odds, and this week's games."""

    # The likeliest to make the playoffs first.
    teams: tuple[TeamOdds, ...]
    games: tuple[GameOdds, ...]
    # What this week's games are played for.
    stake: Stake
    simulations: int

    def of(self, team: int) -> TeamOdds:
        """Return the odds of the team with that id."""
        return next(odds for odds in self.teams if odds.team.id == team)

    def game_of(self, team: int) -> GameOdds | None:
        """Find a team's game this week, with that team as its first side."""
        games = (g for g in self.games if any(side.team.id == team for side in g.sides))
        return next((game.seen_by(team) for game in games), None)


def season_odds(
    state: SeasonState,
    simulations: int = SIMULATIONS,
    check: Callable[[], object] = lambda: None,
) -> Odds:
    """Simulate the rest of the season, and count how often each team reaches each prize.

    `check` is called between chunks, and may raise to stop the work.
    """
    return count_odds(state, present_scores(state, simulations, check), simulations)


def present_scores(
    state: SeasonState, simulations: int, check: Callable[[], object]
) -> Iterator[Float32Array]:
    """Yield the scores of the rosters as they stand, in chunks of [team, week, simulation]."""
    if not state.weeks:
        yield np.zeros((len(state.season.teams), 0, 1), np.float32)
        return
    for chunk in Replay(state, present_rosters(state)).chunks(simulations):
        check()
        yield chunk.scores


def count_odds(state: SeasonState, chunks: Iterable[Float32Array], simulations: int) -> Odds:
    """Count how often each team reaches each prize, given the chunks of `present_scores`."""
    standings, teams = state.standings, state.season.teams
    regular = bool(len(standings.opponents))
    stake: Stake = "playoffs" if regular and standings.places else "title"
    pairs = np.array(standings.games(), np.int64).reshape(-1, 2)
    sides, rivals = pairs.ravel(), pairs[:, ::-1].ravel()
    length = max(standings.round_weeks.stop - state.weeks.start, 0)
    ends, results = np.zeros((6, len(teams))), np.zeros((6, len(sides)))
    margins = np.zeros((len(pairs), min(simulations, KEPT)), np.float32)
    seeds = np.zeros((len(teams), len(teams)))
    done = 0
    for scores in chunks:
        found = standings.settle(scores)
        seed, champion = found.seed[0], found.champion[0]
        made = seed < standings.places
        points = scores[:, :length].astype(float).round(2).sum(axis=1) + standings.carried[:, None]
        tallied = (made, seed < standings.byes, champion, found.half_wins[0], seed, points)
        ends += [x.sum(axis=1) for x in tallied]
        seeds += [np.bincount(own, minlength=len(teams)) for own in seed]
        lead = (points[sides] - points[rivals]).round(2)
        won, lost = lead > 0, lead < 0
        if not regular:
            won |= (lead == 0) & (seed[sides] < seed[rivals])
            lost = ~won
        prize = (made if stake == "playoffs" else champion)[sides]
        counted = [won, won & prize, lost, lost & prize, points[sides]]
        if state.rules.median_game and regular and len(sides):
            counted.append(points[sides] > np.median(points[sides], axis=0))
        results[: len(counted)] += [x.sum(axis=1) for x in counted]
        room = margins[:, done : done + lead.shape[1]]
        room[:] = lead[::2, : room.shape[1]]
        done += lead.shape[1]

    known = decided(standings)
    after = {team: getattr(decided(standings, team), stake) for team in sides.tolist()}

    def side(at: int) -> GameSide:
        team, (wins, prized_wins, losses, prized_losses, points, median) = sides[at], results[:, at]
        return GameSide(
            teams[team],
            Chance.of(wins / done),
            points / done,
            _given(prized_wins, wins, after[team][team]),
            _given(prized_losses, losses, after[rivals[at]][team]),
            Chance.of(median / done) if state.rules.median_game and regular else None,
        )

    listed = [
        TeamOdds(
            team,
            Chance.of(ends[0, row] / done, known.playoffs[row]),
            Chance.of(ends[1, row] / done, known.bye[row]),
            Chance.of(ends[2, row] / done, known.title[row]),
            ends[3, row] / done / 2,
            ends[4, row] / done + 1,
            ends[5, row] / done,
            tuple((seeds[row] / done).tolist()),
        )
        for row, team in enumerate(teams)
    ]
    listed.sort(
        key=lambda t: (
            -round(t.playoffs.value, 2),
            -t.title.value,
            -t.playoffs.value,
            t.expected_seed,
        )
    )
    games = (GameOdds((side(2 * g), side(2 * g + 1)), margins[g]) for g in range(len(pairs)))
    return Odds(tuple(listed), tuple(games), stake, done)


def even_odds(season: Season) -> list[TeamOdds]:
    """Give every team the same odds, as they are before the draft."""
    rules, teams = season.rules, len(season.teams)
    places = min(rules.playoffs.teams, teams)
    byes = 2 ** len(rules.playoffs.round_weeks) - places if places else 0
    playoffs, bye, title = Chance(places / teams), Chance(byes / teams), Chance(1 / teams)
    wins = 0 if rules.guillotine else len(rules.regular_weeks) * (1 + rules.median_game) / 2
    return [TeamOdds(team, playoffs, bye, title, wins, (teams + 1) / 2) for team in season.teams]


def _given(prized: float, cases: float, known: bool | None) -> Chance | None:
    """Return the chance of a prize after a result, or None if too few simulations had it."""
    enough = cases >= _ENOUGH or known is not None
    return Chance.of(prized / max(cases, 1), known) if enough else None
