"""What a draft pick is worth today: by its likely slot, and less for each year that it is off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.picks.assets import PickAsset
from analytics.picks.curve import Curve
from analytics.picks.drafts import curve_key

# The curve of each draft, by its `curve_key`.
Curves = Mapping[tuple[int, bool], Curve]

# How much of a team's place carries into the next season. The benchmark `value` measures it.
_PERSISTENCE = 0.25

# A pick's chances are told as so many equally likely slots for each team in the league.
_SHARES = 8


@dataclass(frozen=True)
class Finishes:
    """Where each team finishes in one season, which sets the order of the draft after it."""

    year: int
    # By team, its chance of each place, the last place first.
    chances: Mapping[int, Sequence[float]]


@dataclass(frozen=True, eq=False)
class PickValues:
    """The values of picks, in the unit of players' values."""

    # Of the drafts whose picks may be asked about.
    curves: Curves
    # The season ahead, whose points count in full.
    year: int = 0
    discount: float = 1.0
    finishes: Sequence[Finishes] = ()

    def of(self, pick: PickAsset) -> float:
        """Find a pick's value."""
        return self._average(pick.draft, self.slots(pick))

    def undrafted(self, draft: Draft) -> float:
        """Find the value of the best player left after a draft, whose spot each pick takes."""
        return self._average(draft, [draft.size + 1])

    def curve(self, draft: Draft) -> Curve:
        """Look up the curve of a draft's picks."""
        return self.curves[curve_key(draft)]

    def seasons(self, draft: Draft) -> range:
        """List the seasons in which a draft's players count, where 0 is the season ahead."""
        first, counted = max(draft.season - self.year, 0), self.curve(draft).history.seasons_counted
        if first == 0 and counted > 1:
            # This year's pick is about to be a player, who counts now and in as many years again.
            return range(counted + 1)
        return range(first, first + counted)

    def weight(self, draft: Draft) -> float:
        """Find what a point on a draft's curve counts for today."""
        history = self.curve(draft).history
        if history.measure == "points":
            return 1.0
        return sum(self.discount**ahead for ahead in self.seasons(draft)) / history.seasons_counted

    def slots(self, pick: PickAsset) -> tuple[int, ...]:
        """List the overall numbers that a pick may turn out to be, the likelier ones more often.

        The worst team picks first, and what is known of a team fades with each year.
        """
        draft, earlier = pick.draft, [f for f in self.finishes if f.year < pick.season]
        if pick.origin is None or not earlier:
            return pick.numbers
        latest = max(earlier, key=lambda finishes: finishes.year)
        chances = np.array(latest.chances.get(pick.origin, ()))
        if len(chances) != draft.teams:
            return pick.numbers
        known = _PERSISTENCE ** (pick.season - 1 - latest.year)
        faded = known * chances + (1 - known) / draft.teams
        shares = _SHARES * draft.teams
        columns = np.searchsorted(faded.cumsum(), (np.arange(shares) + 0.5) / shares) + 1
        numbers = {column: draft.number_of(pick.round, column) for column in {*columns.tolist()}}
        return tuple(map(numbers.__getitem__, columns.tolist()))

    def _average(self, draft: Draft, numbers: Sequence[int]) -> float:
        mean = float(self.curve(draft).means(numbers).mean())
        return round(mean * self.weight(draft), 2)


def last_finishes(league: League) -> list[Finishes]:
    """Give the places of the season before the one ahead, if it was played, by teams' records."""
    year = league.current.week_ahead[0] - 1
    for season in league.seasons:
        if season.year == year and season.last_scored_week:
            champions = [game.winner for game in season.bracket if game.place == 1]
            worst_first = sorted(
                season.teams,
                key=lambda t: (t.id in champions, t.wins + t.ties / 2, t.points_for, t.id),
            )
            chances = {
                successor.id: place.tolist()
                for team, place in zip(worst_first, np.eye(len(worst_first)), strict=True)
                if (successor := league.current.successor_of(team))
            }
            return [Finishes(year, chances)]
    return []
