"""What the standings already decide, by arithmetic and never by a sample."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.season.standings import NOBODY, Standings
from analytics.words import chance

# Every way in which this many games can end, ties included, is tried.
_GAMES_TRIED = 8
_UNSURE = 1e-4


@dataclass(frozen=True)
class Chance:
    """A probability that is exactly 0 or 1 only when the outcome is certain."""

    value: float

    @classmethod
    def of(cls, sampled: float, decided: bool | None = None) -> "Chance":
        """Make a chance from a share of simulations, which is 0 or 1 only if it is `decided`."""
        unsure = min(max(float(sampled), _UNSURE), 1 - _UNSURE)
        return cls(unsure if decided is None else float(decided))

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
        best, worst = _seed_bounds(standings, winner)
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


def _seed_bounds(
    standings: Standings, winner: int | None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Find each team's best and worst possible seed, with every tiebreak going either way."""
    opponents, median = standings.opponents, standings.season.rules.median_game
    teams = np.arange(opponents.shape[1])
    games = [(w, a, b) for w, row in enumerate(opponents) for a, b in enumerate(row) if a < b]
    weeks_left = (opponents != NOBODY).sum(axis=0)
    # [ending, team], in half wins.
    least = standings.records[:1].copy()
    open_ = 2 * weeks_left * (1 + median)
    for week, a, b in games:
        gains = np.zeros((3, len(teams)), np.int64)
        gains[:, a], gains[:, b] = (2, 1, 0), (0, 1, 2)
        if week == 0 and winner in (a, b):
            gains = gains[gains[:, winner] == 2]
        elif len(games) > _GAMES_TRIED:
            continue
        least = (least[:, None] + gains).reshape(-1, len(teams))
        open_[[a, b]] -= 2
    played = np.maximum(standings.records[1] + weeks_left * (1 + median), 1)
    low, high = least / played, (least + open_) / played
    # [ending, team, rival]
    surely_ahead = low[:, None] > high[:, :, None]
    maybe_ahead = (high[:, None] >= low[:, :, None]) & (teams != teams[:, None])
    best, worst = (_seeds(ahead, standings.divisions) for ahead in (surely_ahead, maybe_ahead))
    return best.min(axis=0), worst.max(axis=0)


def _seeds(ahead: NDArray[np.bool_], divisions: NDArray[np.int64]) -> NDArray[np.int64]:
    """Seed each team as if just these rivals finish above it. More of them never improve it."""
    led = np.array([ahead[..., divisions == name].any(axis=2) for name in np.unique(divisions)])
    trails = (ahead & (divisions == divisions[:, None])).any(axis=2)
    seeds: NDArray[np.int64] = np.where(
        trails, ahead.sum(axis=2) + (~led).sum(axis=0), led.sum(axis=0)
    )
    return seeds
