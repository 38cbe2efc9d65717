"""What the standings already decide, by arithmetic and never by a sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.season.standings import NOBODY, Standings
from analytics.words import chance

# Every way in which this many games can end, ties included, is tried.
_GAMES_TRIED = 8
_UNSURE = 1e-4
# The weeks of the regular season in which it is worth asking what clinches a place.
LAST_WEEKS = 3

# Weeks from now, and the two teams' rows.
ScheduledGame = tuple[int, int, int]


@dataclass(frozen=True)
class Chance:
    """A probability that is exactly 0 or 1 only when the outcome is certain."""

    value: float

    @classmethod
    def of(cls, sampled: float, decided: bool | None = None) -> "Chance":
        """Make a chance from a share of simulations, which is 0 or 1 only if it is `decided`."""
        unsure = min(max(float(sampled), _UNSURE), 1 - _UNSURE)
        return cls(unsure if decided is None else float(decided))

    def moved_by(self, gain: float) -> "Chance":
        """Add a simulated change to this chance. One that is certain stays so."""
        return self if self.value in (0, 1) else Chance.of(self.value + gain)

    def __str__(self) -> str:
        return chance(self.value, certain=self.value in (0, 1))


@dataclass(frozen=True)
class Decided:
    """Whether each team has clinched (True) or lost (False) each prize, or None while open."""

    playoffs: list[bool | None]
    bye: list[bool | None]
    title: list[bool | None]


def decided(standings: Standings, winner: int | None = None) -> Decided:
    """Work out what is clinched or lost: as things stand, or if `winner` wins this week."""
    places, teams = standings.places, len(standings.divisions)
    if standings.season.rules.guillotine and standings.weeks:
        alive = np.isin(np.arange(teams), standings.survivors)
        best, worst = np.where(alive, 0, teams), np.where(alive, alive.sum() - 1, teams)
    elif len(standings.opponents):
        bests, worsts = seed_bounds(standings, games_to_try(standings), winner)
        best, worst = bests.min(axis=0), worsts.max(axis=0)
        alive = best < max(places, 1)
    else:
        # Seeds are settled. A team can still take the title if it does so by outscoring everyone.
        scores = np.zeros((teams, len(standings.weeks), teams), np.float32)
        scores[np.arange(teams), :, np.arange(teams)] = 1e5
        outcomes = standings.settle(scores)
        best = worst = outcomes.seed[0, :, 0].astype(np.int64)
        alive = outcomes.champion[0].any(axis=1)
        for pair in standings.games():
            if winner in pair and alive[list(pair)].all():
                alive[sum(pair) - winner] = False

    def within(limit: int) -> list[bool | None]:
        return list(map(_certainty, worst < limit, best < limit))

    title = [_certainty(can and alive.sum() == 1, can) for can in alive]
    return Decided(within(places), within(standings.byes), title)


def _certainty(is_sure: bool, is_possible: bool) -> bool | None:
    if is_sure:
        return True
    return None if is_possible else False


def games_to_try(standings: Standings) -> list[ScheduledGame]:
    """List the games whose every ending is tried: all, this week's near the end, or none."""
    games = games_left(standings)
    if len(games) > _GAMES_TRIED and len(standings.opponents) <= LAST_WEEKS:
        games = [game for game in games if game[0] == 0]
    return games if len(games) <= _GAMES_TRIED else []


def games_left(standings: Standings) -> list[ScheduledGame]:
    """List the regular season's remaining games, this week's first."""
    weeks = enumerate(standings.opponents.tolist())
    return [(week, a, b) for week, row in weeks for a, b in enumerate(row) if a < b]


def seed_bounds(
    standings: Standings,
    tried: Sequence[ScheduledGame],
    winner: int | None = None,
    median_result: tuple[int, bool] | None = None,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Find each team's best and worst seed, [ending, team], after each ending of the `tried` games.

    A game ends in a win for its first team, a tie or a win for its second, in that order, and the
    last game turns fastest. Other games and every tiebreak may go either way. For this week, take
    it that `winner` wins, and that the team in `median_result` beats the median or loses to it.
    """
    opponents, median = standings.opponents, standings.season.rules.median_game
    teams = np.arange(opponents.shape[1])
    weeks_left = (opponents != NOBODY).sum(axis=0)
    # [ending, team], in half wins.
    least = standings.records[:1].copy()
    open_ = 2 * weeks_left * (1 + median)
    if median_result:
        team, beats_it = median_result
        least[:, team] += 2 * beats_it
        open_[team] -= 2
    for week, a, b in games_left(standings):
        gains = np.zeros((3, len(teams)), np.int64)
        gains[:, a], gains[:, b] = (2, 1, 0), (0, 1, 2)
        if week == 0 and winner in (a, b):
            gains = gains[gains[:, winner] == 2]
        elif (week, a, b) not in tried:
            continue
        least = (least[:, None] + gains).reshape(-1, len(teams))
        open_[[a, b]] -= 2
    played = np.maximum(standings.records[1] + weeks_left * (1 + median), 1)
    low, high = least / played, (least + open_) / played
    # [ending, team, rival]
    surely_ahead = low[:, None] > high[:, :, None]
    maybe_ahead = (high[:, None] >= low[:, :, None]) & (teams != teams[:, None])
    return _seeds(surely_ahead, standings.divisions), _seeds(maybe_ahead, standings.divisions)


def _seeds(ahead: NDArray[np.bool_], divisions: NDArray[np.int64]) -> NDArray[np.int64]:
    """Seed each team as if just these rivals finish above it. More of them never improve it."""
    led = np.array([ahead[..., divisions == name].any(axis=2) for name in np.unique(divisions)])
    trails = (ahead & (divisions == divisions[:, None])).any(axis=2)
    seeds: NDArray[np.int64] = np.where(
        trails, ahead.sum(axis=2) + (~led).sum(axis=0), led.sum(axis=0)
    )
    return seeds
