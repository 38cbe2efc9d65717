"""What players are worth in seasons that the simulator does not play, in the units of picks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.picks.assets import PickAsset
from analytics.picks.curve import Curve
from analytics.picks.worth import Stats, season_worth
from analytics.players.outlook import Outlook
from analytics.seeds import generator_for
from analytics.trades.ageing import USUAL_AGE, Floats, shipped_ageing, terms
from analytics.trades.picks import pick_draws

# By position, what finishing first, second and so on is worth in a season.
Ladder = Mapping[str, Floats]

_RUNGS = 120
_ROOKIE_AGE = 23
# Managers stream these, so they count for nothing in later seasons.
REPLACEABLE = {"K", "DEF"}


def ladder_of(
    rules: Rules, years: Iterable[int], stats: Stats, players: Mapping[str, Player]
) -> Ladder:
    """The average of those seasons that have stats, by the measure that values picks."""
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

    The outlooks are for `year`, and `ahead` counts seasons from that one.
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
        ranked = defaultdict(list)
        for outlook in sorted(outlooks, key=lambda o: (-o.level, o.id)):
            if outlook.level > 0 and outlook.position in ladder.keys() - REPLACEABLE:
                ranked[outlook.position].append(players[outlook.id])
        for position, field in ranked.items():
            age, experience = np.array([_age_and_experience(each, year) for each in field]).T
            inputs = terms(np.arange(1.0, len(field) + 1), age, experience)
            fits = [shipped_ageing().of(position, seasons) for seasons in ahead]
            within = np.stack([fit.within(inputs) for fit in fits], axis=1)
            bands = np.split(ladder[position], fits[0].bands)[:-1]
            values = np.array([*(band.mean() for band in bands), 0.0])
            means = (within @ -np.diff(values)).sum(axis=1)
            for player, own, mean in zip(field, within, means.tolist(), strict=True):
                self.worth[player.id] = mean
                self._chances[player.id] = own, fits[0].bands, ladder[position]

    def draws(self, player: str, simulations: int) -> Floats:
        """He has the same luck in every trade."""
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


@dataclass(frozen=True, eq=False)
class WholeRosters:
    """Everyone stays, as in a dynasty league. An open roster spot goes to a spare player."""

    careers: Careers
    # How many players the league's rosters hold.
    spots: int

    @cached_property
    def _spare(self) -> float:
        return min(sorted(self.careers.worth.values(), reverse=True)[: self.spots + 1], default=0)

    def counted(self, roster: Collection[str]) -> set[str]:
        return set(roster)

    def mean(self, player: str) -> float:
        return max(self.careers.worth[player] - self._spare, 0)

    def draws(self, player: str, simulations: int) -> Floats:
        return self.careers.draws(player, simulations) - min(
            self._spare, self.careers.worth[player]
        )


@dataclass(frozen=True, eq=False)
class Keepers:
    """A team keeps its few best bargains, each for the pick that he costs."""

    careers: Careers
    most: int
    # Of those who may be kept.
    costs: Mapping[str, PickAsset]
    curve: Curve

    @cached_property
    def _surplus(self) -> dict[str, float]:
        prices = {p: float(self.curve.means(p.numbers).mean()) for p in set(self.costs.values())}
        return {p: self.careers.worth[p] - prices[pick] for p, pick in self.costs.items()}

    def counted(self, roster: Collection[str]) -> set[str]:
        bargains = sorted((p for p in roster if self.mean(p) > 0), key=lambda p: (-self.mean(p), p))
        return set(bargains[: self.most])

    def mean(self, player: str) -> float:
        return self._surplus.get(player, 0.0)

    def draws(self, player: str, simulations: int) -> Floats:
        price = pick_draws(self.curve, self.costs[player], simulations=simulations)
        return self.careers.draws(player, simulations) - price


Later = WholeRosters | Keepers


def changes(later: Later, before: Sequence[str], after: Sequence[str]) -> list[tuple[str, int]]:
    """Those who begin to count (1) and those who cease to (-1)."""
    old, new = later.counted(before), later.counted(after)
    return [(player, 1 if player in new else -1) for player in sorted(old ^ new)]


def later_gain(later: Later | None, before: Sequence[str], after: Sequence[str]) -> float:
    return sum(sign * later.mean(p) for p, sign in changes(later, before, after)) if later else 0.0


def _age_and_experience(player: Player, year: int) -> tuple[float, float]:
    experience = None if player.rookie_season is None else max(year - player.rookie_season, 0)
    if player.birth_year:
        age = year - player.birth_year
    else:
        age = USUAL_AGE if experience is None else _ROOKIE_AGE + experience
    return age, np.nan if experience is None else experience
