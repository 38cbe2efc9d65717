"""The draft picks that people name, in one league's drafts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.picks.drafts import draft_in, next_draft, require_picks
from analytics.picks.spelling import THIRDS, TypedPick, read_pick
from analytics.words import count, ordinal

MOST_PICKS = 20
EXAMPLES = "45, 4.09, 4th or 2027 2nd"

_YEARS_AHEAD = 5


@dataclass(frozen=True)
class PickAsset:
    """A draft pick that can be traded, whose slot may not be known yet."""

    draft: Draft = field(repr=False, compare=False)
    season: int
    # The overall numbers that it may turn out to be, equally likely: one when the slot is known.
    numbers: tuple[int, ...]
    # "early", "mid" or "late", where that was said of a pick whose slot is not known.
    part: str = ""

    @property
    def round(self) -> int:
        """The round that the pick is in."""
        return self.draft.round_of(self.numbers[0])

    @property
    def number(self) -> int | None:
        """The overall number, or None while the slot is not known."""
        return self.numbers[0] if len(self.numbers) == 1 else None

    @property
    def label(self) -> str:
        """The pick as a reply names it, such as "2027 2nd (any slot)"."""
        if self.number:
            return f"{self.season} {self.draft.label(self.number)} (pick {self.number})"
        return f"{self.season} {ordinal(self.round)} ({self.part or 'any slot'})"


def whole_round(draft: Draft, round_: int) -> PickAsset:
    """Make a pick that may turn out to be any slot of a round."""
    first = (round_ - 1) * draft.teams + 1
    return PickAsset(draft, draft.season, tuple(range(first, first + draft.teams)))


def parse_pick(text: str, league: League) -> PickAsset | None:
    """Read a typed pick, or return None if the text is nothing like one.

    It raises InputError if the league has no such pick.
    """
    typed = read_pick(text)
    year, overall = typed.year, typed.overall
    if typed.round is not None:
        return _in_round(text, typed, typed.round, _draft(league, year, text))
    if overall is None:
        if year and not typed.rest:
            raise InputError(f'"{text}" is only a year. Add the round, as in {year} 2nd.')
        return None
    draft = _draft(league, year, text)
    if re.fullmatch(r"0[1-9]", typed.rest):
        raise InputError(f'"{text}" looks like half a pick. Join round and slot as in 4.09.')
    if year and typed.rest.isdigit():
        raise InputError(
            f'"{text}" could be a round or a pick. Type {year} {ordinal(overall)} for the'
            f" round, or {year} pick {overall}."
        )
    _check(text, overall, draft.size, f"the {draft.season} draft has picks")
    return PickAsset(draft, draft.season, (overall,))


def _in_round(text: str, typed: TypedPick, round_: int, draft: Draft) -> PickAsset:
    _check(text, round_, draft.rounds, f"the {draft.season} draft has rounds")
    numbers = whole_round(draft, round_).numbers
    if typed.slot is not None:
        _check(text, typed.slot, draft.teams, "each round has picks")
        number = numbers[typed.slot - 1]
        if typed.overall not in (None, number):
            raise InputError(
                f'"{text}" names two picks: {draft.label(number)} is pick {number} here. Type one.'
            )
        return PickAsset(draft, draft.season, (number,))
    if typed.part:
        size = -(-draft.teams // 3)
        start = THIRDS[typed.part] * (draft.teams - size) // 2
        numbers = numbers[start : start + size]
    return PickAsset(draft, draft.season, numbers, typed.part)


def held_by(league: League, draft: Draft, team: int) -> list[int] | None:
    """List the pick numbers that a team holds, its own first, or None until the order is drawn."""
    owners = draft.owners(league.current.traded_picks)
    held = [number for number, owner in owners.items() if owner == team]
    return (
        sorted(held, key=lambda n: draft.order.get(draft.column_of(n)) != team) if owners else None
    )


def narrow_to_team(
    league: League, team: int, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> tuple[list[PickAsset], list[PickAsset]]:
    """Narrow picks named by their round to the slots that they can be for a team.

    Once the order is drawn, a round that a team gives is its own pick in that round, and a round
    that it gets is somebody else's.
    """
    named = {(pick.season, pick.number) for pick in (*give, *get)}

    def narrowed(pick: PickAsset, giving: bool) -> PickAsset:
        held = None if pick.number else held_by(league, pick.draft, team)
        if held is None:
            return pick
        made = {each.number for each in pick.draft.picks}
        free = [n for n in pick.numbers if n not in made and (pick.season, n) not in named]
        if not giving:
            return replace(pick, numbers=tuple(n for n in free if n not in held) or pick.numbers)
        for number in held:
            if number in free:
                named.add((pick.season, number))
                return replace(pick, numbers=(number,), part="")
        return pick

    return [narrowed(pick, True) for pick in give], [narrowed(pick, False) for pick in get]


def check_distinct(give: Collection[PickAsset], get: Collection[PickAsset]) -> None:
    """Raise if a trade moves a pick twice. A team may still hold two 2027 firsts."""
    for pick in give:
        if pick in get:
            raise InputError(
                f"{pick.label} is on both sides. Leave it out, or say which slot each one is."
            )
    everything = [*give, *get]
    rounds = Counter((pick.season, pick.round) for pick in everything)
    for pick, times in Counter(everything).items():
        if pick.number and times > 1:
            raise InputError(f"{pick.label} is listed {times} times. Name each pick once.")
        if rounds[pick.season, pick.round] > pick.draft.teams:
            raise InputError(
                f"Round {pick.round} of {pick.season} has only {count(pick.draft.teams, 'pick')}."
                " Name fewer."
            )


def _draft(league: League, year: int | None, text: str) -> Draft:
    coming = next_draft(league).season
    if year and not coming <= year <= coming + _YEARS_AHEAD:
        problem = "is over" if year < coming else "is too far off"
        raise InputError(
            f'"{text}": the {year} draft {problem}. Name a pick from {coming}'
            f" to {coming + _YEARS_AHEAD}."
        )
    return require_picks(draft_in(league, year or coming))


def _check(text: str, number: int, most: int, what: str) -> None:
    if not 1 <= number <= most:
        raise InputError(f'There is no pick "{text}": {what} 1 to {most}. Choose one of those.')
