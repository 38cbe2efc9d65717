"""Draft picks as people type them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.picks.drafts import draft_in, next_draft, require_picks
from analytics.words import count, ordinal

MOST_PICKS = 20
EXAMPLES = "45, 4.09, 4th or 2027 2nd"

_YEARS_AHEAD = 5
_THIRDS = {"early": 0, "mid": 1, "middle": 1, "late": 2}
_ORDINAL_WORDS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
)
_NUMBER = r"([0-9]{1,6})"
_NTH = _NUMBER + r" ?(?:st|nd|rd|th)"
_ROUND = r"(?:round|rnd|rd|r)\.? ?"
_YEAR = re.compile(
    r"(?<![0-9.])(?:20|')([0-9]{2})(?![0-9.]|st|nd|rd|th)|^([2-9][0-9])'? (?=[0-9]+(?:[a-z]|\.))"
)


@dataclass(frozen=True)
class PickAsset:
    draft: Draft = field(repr=False, compare=False)
    season: int
    # The overall numbers that it may turn out to be, equally likely: one when the slot is known.
    numbers: tuple[int, ...]
    # "early", "mid" or "late", where that was said of a pick whose slot is not known.
    part: str = ""

    @property
    def round(self) -> int:
        return self.draft.round_of(self.numbers[0])

    @property
    def number(self) -> int | None:
        return self.numbers[0] if len(self.numbers) == 1 else None

    @property
    def label(self) -> str:
        if self.number:
            return f"{self.season} {self.draft.label(self.number)} (pick {self.number})"
        return f"{self.season} {ordinal(self.round)} ({self.part or 'any slot'})"


def whole_round(draft: Draft, round_: int) -> PickAsset:
    """A pick whose slot is not known."""
    first = (round_ - 1) * draft.teams + 1
    return PickAsset(draft, draft.season, tuple(range(first, first + draft.teams)))


def split_assets(text: str) -> list[str]:
    """The items of a list, however it is separated."""
    items: list[str] = []
    for item in re.split(r"[,;+&\n]|\band\b", text, flags=re.IGNORECASE):
        words = item.split()
        several = all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", word) for word in words)
        items += words if several else [" ".join(words)]
    return items


def parse_pick(text: str, league: League) -> PickAsset | None:
    """None when the text is nothing like a pick; InputError when the league has no such pick."""
    typed = text.casefold().replace("\u2019", "'")
    typed = re.sub(r"(?<=[a-z])-|[()]|\b(?:my|his|her|their|your|our|an?|the)\b", " ", typed)
    for index, word in enumerate(_ORDINAL_WORDS, 1):
        typed = re.sub(rf"\b{word}\b", ordinal(index), typed)
    typed = " ".join(typed.split())
    year = None
    if found := _YEAR.search(typed):
        year = 2000 + int(found[1] or found[2])
        typed = typed.replace(found[0], " ", 1)
    part = next((word for word in typed.split() if word in _THIRDS), "")
    typed = " ".join(word for word in typed.split() if word not in (part, "in", "of"))

    def read(*patterns: str) -> list[int]:
        match = next(filter(None, (re.fullmatch(pattern, typed) for pattern in patterns)), None)
        return [int(group) for group in match.groups()] if match else []

    slot = read(
        rf"(?:pick )?{_NUMBER}[.:-]{_NUMBER}(?: pick)?",
        rf"{_ROUND}{_NUMBER} ?(?:pick|p) ?{_NUMBER}",
    )
    overall = read(
        rf"(?:(?:pick|no\.?) ?)?#?{_NUMBER}(?: overall)?",
        rf"{_NTH} overall(?: pick)?",
        *([] if year or part else [rf"{_NTH} pick"]),
    )
    any_slot = read(rf"{_NTH}(?: ?(?:rounder|round|rnd|rd))?(?: pick)?", rf"{_ROUND}{_NUMBER}")
    if not (slot or overall or any_slot):
        if year and not typed:
            raise InputError(f'"{text}" is only a year. Add the round, as in {year} 2nd.')
        return None

    draft = _draft(league, year, text)
    if overall:
        if re.fullmatch(r"0[1-9]", typed):
            raise InputError(f'"{text}" looks like half a pick. Join round and slot as in 4.09.')
        if year and typed.isdigit():
            raise InputError(
                f'"{text}" could be a round or a pick. Type {year} {ordinal(overall[0])} for the'
                f" round, or {year} pick {overall[0]}."
            )
        _check(text, overall[0], draft.size, f"the {draft.season} draft has picks")
        return PickAsset(draft, draft.season, (overall[0],))
    round_ = (slot or any_slot)[0]
    _check(text, round_, draft.rounds, f"the {draft.season} draft has rounds")
    numbers = whole_round(draft, round_).numbers
    if slot:
        _check(text, slot[1], draft.teams, "each round has picks")
        return PickAsset(draft, draft.season, (numbers[slot[1] - 1],))
    if part:
        size = -(-draft.teams // 3)
        start = _THIRDS[part] * (draft.teams - size) // 2
        numbers = numbers[start : start + size]
    return PickAsset(draft, draft.season, numbers, part)


def held_by(league: League, draft: Draft, team: int) -> list[int] | None:
    """The numbers that a team holds, its own column first. None until the order is drawn."""
    owners = draft.owners(league.current.traded_picks)
    held = [number for number, owner in owners.items() if owner == team]
    return (
        sorted(held, key=lambda n: draft.order.get(draft.column_of(n)) != team) if owners else None
    )


def narrow_to_team(
    league: League, team: int, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> tuple[list[PickAsset], list[PickAsset]]:
    """Once the order is drawn, a round that a team gives is its own pick in that round, and a
    round that it gets is somebody else's."""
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
    """A team may hold two 2027 firsts, but no pick can move twice."""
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
