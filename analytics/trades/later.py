"""What players are worth in seasons that the simulator does not play, in the units of picks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from statistics import NormalDist
from typing import Protocol

import numpy as np

from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.picks.worth import Stats, season_worth
from analytics.players.outlook import Outlook
from analytics.seeds import generator_for
from analytics.trades.ageing import USUAL_AGE, Floats, shipped_ageing, terms

# By position, what finishing first, second and so on is worth in a season.
Ladder = Mapping[str, Floats]

_RUNGS = 120
_ROOKIE_AGE = 23


def ladder_of(
    rules: Rules, years: Iterable[int], stats: Stats, players: Mapping[str, Player]
) -> Ladder:
    """Average what each finishing rank was worth in those years, by the measure of picks."""
    positions = {id_: player.positions for id_, player in players.items()}
    seasons = [w for year in years if (w := season_worth("value", rules, year, stats, positions))]
    ladder: dict[str, Floats] = defaultdict(lambda: np.zeros(_RUNGS))
    for season in seasons:
        values = defaultdict(list)
        for player, worth in season.players.items():
            values[players[player].position].append(worth)
        for position, each in values.items():
            best = np.sort(each)[::-1][:_RUNGS]
            ladder[position][: len(best)] += best / len(seasons)
    return dict(ladder)


class Careers:
    """Every player's worth over some seasons to come, whichever roster he is on.

    The outlooks are for `year`, and `ahead` counts seasons from that one. Managers stream kickers
    and defences, who count for nothing.
    """

    def __init__(
        self,
        outlooks: Iterable[Outlook],
        players: Mapping[str, Player],
        ladder: Ladder,
        year: int,
        ahead: range,
    ) -> None:
        self.years = range(year + ahead.start, year + ahead.stop)
        self.worth: dict[str, float] = defaultdict(float)
        # By player: [season, band] his chances, the bands, and his position's ladder.
        self._chances: dict[str, tuple[Floats, tuple[int, ...], Floats]] = {}
        ranked, finishes = defaultdict(list), shipped_ageing().finishes
        for outlook in sorted(outlooks, key=lambda o: (-o.level, o.id)):
            if outlook.level > 0 and outlook.position in ladder.keys() & finishes.keys():
                ranked[outlook.position].append(players[outlook.id])
        for position, field in ranked.items():
            age, experience = np.array([_age_and_experience(each, year) for each in field]).T
            inputs = terms(np.arange(1.0, len(field) + 1), age, experience)
            fits = [finishes[position][seasons] for seasons in ahead]
            within = np.stack([fit.within(inputs) for fit in fits], axis=1)
            bands = np.split(ladder[position], fits[0].bands)[:-1]
            values = np.array([*(band.mean() for band in bands), 0.0])
            means = (within @ -np.diff(values)).sum(axis=1)
            for player, own, mean in zip(field, within, means.tolist(), strict=True):
                self.worth[player.id] = mean
                self._chances[player.id] = own, fits[0].bands, ladder[position]

    def draws(self, player: str, simulations: int) -> Floats:
        """Simulate a player's worth over the seasons. He has the same luck in every trade."""
        total = np.zeros(simulations)
        if player in self._chances:
            within, bands, rungs = self._chances[player]
            edges = np.array([0, *bands, bands[-1] + 1])
            values = np.append(rungs[: bands[-1]], 0)
            rng, shared = generator_for("career", player), shipped_ageing().correlation
            lasting = np.sqrt(shared) * rng.standard_normal(simulations)
            for season in np.clip(within, 1e-9, 1 - 1e-9).tolist():
                luck = lasting + np.sqrt(1 - shared) * rng.standard_normal(simulations)
                band = np.searchsorted(list(map(NormalDist().inv_cdf, season)), luck)
                rank = rng.integers(edges[band], edges[band + 1])
                # Two players who draw the same finish should not tie.
                total += values[rank] * rng.uniform(0.95, 1.05, simulations)
        return total


class Later(Protocol):
    """How a league's rosters carry over."""

    @property
    def careers(self) -> Careers:
        """Every player's worth in the seasons that count."""

    def counted(self, team: int | None, roster: Collection[str]) -> Mapping[str, float]:
        """Find who on a roster stays with the team, and what each is worth to it."""

    def draws(self, player: str, simulations: int) -> Floats:
        """Simulate how a player who stays turns out. Only the spread is read."""


@dataclass(frozen=True, eq=False)
class WholeRosters:
    """How rosters carry over in a dynasty: everyone stays, and a spare player fills a gap."""

    careers: Careers
    # How many players the league's rosters hold.
    spots: int

    @cached_property
    def _above_spare(self) -> dict[str, float]:
        worth = self.careers.worth
        spare = min(sorted(worth.values(), reverse=True)[: self.spots + 1], default=0)
        return {player: max(each - spare, 0) for player, each in worth.items()}

    def counted(self, team: int | None, roster: Collection[str]) -> Mapping[str, float]:
        """Give each player on a roster his worth above a spare player."""
        return {player: self._above_spare.get(player, 0.0) for player in roster}

    def draws(self, player: str, simulations: int) -> Floats:
        """Simulate a player's worth over the seasons that count."""
        return self.careers.draws(player, simulations)


def later_gain(
    later: Later | None, team: int | None, before: Collection[str], after: Collection[str]
) -> float:
    """Find the points that a change of roster gains in later seasons."""
    if later is None:
        return 0.0
    return fsum(later.counted(team, after).values()) - fsum(later.counted(team, before).values())


def later_luck(
    later: Later, team: int | None, before: Collection[str], after: Collection[str], size: int
) -> Floats:
    """Simulate by how much a change of roster beats its average gain in later seasons."""
    old, new = later.counted(team, before).keys(), later.counted(team, after).keys()
    luck = np.zeros(size)
    for player in sorted(old ^ new):
        luck += later.draws(player, size) * (1 if player in new else -1)
    return luck - float(luck.mean())


def _age_and_experience(player: Player, year: int) -> tuple[float, float]:
    experience = None if player.rookie_season is None else max(year - player.rookie_season, 0)
    if player.birth_year:
        age = year - player.birth_year
    else:
        age = USUAL_AGE if experience is None else _ROOKIE_AGE + experience
    return age, np.nan if experience is None else experience
