"""From ESPN's numbered scoring items to points for Sleeper's stats."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from analytics.words import listing
from storage.sources.espn import shapes
from storage.sources.espn.players import POSITIONS
from storage.sources.espn.stats import (
    BLENDS,
    DEFENCE_ITEMS,
    DEFENDER_ITEMS,
    EVERY,
    KICKER_ITEMS,
    PLAYER_ITEMS,
    UNCOUNTED,
    Item,
)

_QB, _RB, _WR, _TE, _KICKER, _DEFENCE = 1, 2, 3, 4, 5, 16
_DEFENDERS = (11, 9, 10, 12, 13)
_CATCH_BONUSES = {_RB: "bonus_rec_rb", _WR: "bonus_rec_wr", _TE: "bonus_rec_te"}
# Where ESPN pays positions differently, the rate that counts is that of the stat's usual maker.
_MAKERS = {"pass": (_QB,), "rush": (_RB, _QB, _WR), "rec": (_WR, _RB, _TE)}
_OFFENCE = (_RB, _WR, _QB, _TE)


def scoring(
    items: Sequence[shapes.ScoringItem], started: Collection[str]
) -> tuple[dict[str, float], list[str]]:
    """Convert ESPN's scoring to points for each stat, with sentences on what is lost or rough."""
    rates = _Rates(items, started)
    rates.add(PLAYER_ITEMS, _OFFENCE)
    rates.add(KICKER_ITEMS, (_KICKER,))
    rates.add(DEFENCE_ITEMS, (_DEFENCE,))
    rates.add(DEFENDER_ITEMS, _DEFENDERS)
    for stat, label, position, shares in BLENDS:
        rates.blend(stat, label, position, shares)

    known = {*PLAYER_ITEMS, *KICKER_ITEMS, *DEFENCE_ITEMS, *DEFENDER_ITEMS, *EVERY}
    known.update(number for *_, shares in BLENDS for number in shares)
    lost = [
        next((label for label, ids in UNCOUNTED.items() if number in ids), f"ESPN's stat {number}")
        for number in sorted({item.stat_id for item in items} - known)
        if any(rates.of(number, position) for position in rates.starting(POSITIONS))
    ]
    sentences = {"Scoring rules that I can't count": lost, "Counted only roughly": rates.rough}
    return (
        {stat: round(v, 6) for stat, v in sorted(rates.points.items()) if round(v, 6)},
        [f"{lead}: {listing([*dict.fromkeys(each)])}." for lead, each in sentences.items() if each],
    )


class _Rates:
    """Adds up the points for each of Sleeper's stats, from ESPN's items."""

    def __init__(self, items: Sequence[shapes.ScoringItem], started: Collection[str]) -> None:
        self._items = {item.stat_id: item for item in items}
        self._started = started
        self.points: dict[str, float] = defaultdict(float)
        self.rough: list[str] = []

    def starting(self, positions: Iterable[int]) -> list[int]:
        return [position for position in positions if POSITIONS[position] in self._started]

    def of(self, number: int, position: int) -> float:
        item = self._items.get(number)
        return item.points_overrides.get(position, item.points) if item else 0.0

    def add(self, table: Mapping[int, Item], positions: Sequence[int]) -> None:
        for number, (label, stats) in table.items():
            family = next(iter(stats)).partition("_")[0]
            makers = self.starting(_MAKERS.get(family, positions))
            rates = {position: self._per_unit(number, position, label) for position in makers}
            if not rates:
                continue
            rate = rates[makers[0]]
            if "rec" in stats:
                rate = min(rates.values())
                for position, own in rates.items():
                    self.points[_CATCH_BONUSES[position]] += own - rate
            elif len(set(rates.values())) > 1:
                self.rough.append(f"{label} by position")
            for stat, times in stats.items():
                self.points[stat] += rate * times

    def blend(self, stat: str, label: str, position: int, shares: Mapping[int, float]) -> None:
        if self.starting([position]):
            rates = {number: self.of(number, position) for number in shares}
            self.points[stat] += sum(rates[number] * share for number, share in shares.items())
            if len(set(rates.values())) > 1:
                self.rough.append(label)

    def _per_unit(self, number: int, position: int, label: str) -> float:
        """With the items that pay for every so many, which ESPN rounds down and we do not."""
        rate = self.of(number, position)
        for stepped, (unit, step) in EVERY.items():
            if unit == number and (points := self.of(stepped, position)):
                rate += points / step
                if step > 1:
                    self.rough.append(f"every {step} {label}")
        return rate
