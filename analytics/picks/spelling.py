"""What typed picks and lists of them say, whatever the league."""

import re
from dataclasses import dataclass

from analytics.words import ordinal

THIRDS = {"early": 0, "mid": 1, "middle": 1, "late": 2}
# The slash of "D/ST" or "4/9" parts nothing.
SEPARATOR = r"(?:[,;+&\n]|\b(?:and|plus)\b|(?<![0-9])/(?!st\b))"

_ORDINAL_WORDS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
)
_NUMBER = r"([0-9]{1,6})"
_NTH = _NUMBER + r" ?(?:st|nd|rd|th)"
_ROUND = r"(?:round|rnd|rd|r)\.? ?"
_NTH_ROUND = _NTH + r" ?(?:round|rnd|rd)"
_YEAR = re.compile(
    r"(?<![0-9.])(?:20|')([0-9]{2})(?![0-9.]|st|nd|rd|th)[-:]?"
    r"|^([2-9][0-9])'? (?=[0-9]+(?:[a-z]|\.))"
)


@dataclass(frozen=True)
class TypedPick:
    """What a typed pick says, before any league's draft is looked at."""

    year: int | None
    # "early", "mid" or "late".
    part: str
    round: int | None
    slot: int | None
    overall: int | None
    # The text without its year and filler words.
    rest: str

    @property
    def form(self) -> str:
        """How the pick is named: "overall", "round" or "slot", or "" for text that names none."""
        if self.round is None:
            return "" if self.overall is None else "overall"
        return "round" if self.slot is None else "slot"


def read_pick(text: str) -> TypedPick:
    """Read the year, round, slot or overall number out of a typed pick."""
    typed = text.casefold().replace("\u2019", "'")
    fillers = r"\b(?:any slot|my|his|her|their|your|our|an?|the)\b"
    typed = re.sub(rf"(?<=[a-z])-|[()]|{fillers}", " ", typed)
    for index, word in enumerate(_ORDINAL_WORDS, 1):
        typed = re.sub(rf"\b{word}\b", ordinal(index), typed)
    typed = " ".join(typed.split())
    year = None
    if found := _YEAR.search(typed):
        year = 2000 + int(found[1] or found[2])
        typed = typed.replace(found[0], " ", 1)
    part = next((word for word in typed.split() if word in THIRDS), "")
    typed = " ".join(word for word in typed.split() if word not in (part, "in", "of"))

    def read(*patterns: str) -> list[int]:
        match = next(filter(None, (re.fullmatch(pattern, typed) for pattern in patterns)), None)
        return [int(group) for group in match.groups()] if match else []

    if both := read(rf"{_NUMBER}\.{_NUMBER} pick {_NUMBER}"):
        return TypedPick(year, part, both[0], both[1], both[2], typed)
    if slot := read(
        rf"(?:pick )?{_NUMBER}[.:-]{_NUMBER}(?: pick)?",
        rf"picks {_NUMBER}\.{_NUMBER}",
        *(
            f"{round_} ?{place}"
            for round_ in (_ROUND + _NUMBER, _NTH_ROUND)
            for place in (rf"(?:pick|p) ?#?{_NUMBER}", rf"\b{_NTH} pick")
        ),
    ):
        return TypedPick(year, part, slot[0], slot[1], None, typed)
    if overall := read(
        rf"(?:(?:picks?|no\.?) ?)?#?{_NUMBER}(?: overall)?",
        rf"{_NTH} overall(?: picks?)?",
        *([] if year or part else [rf"{_NTH} pick"]),
    ):
        return TypedPick(year, part, None, None, overall[0], typed)
    round_ = read(
        rf"{_NTH}(?: pick)?", rf"{_NTH_ROUND}(?:er)?s?(?: picks?)?", rf"{_ROUND}{_NUMBER}(?: pick)?"
    )
    return TypedPick(year, part, round_[0] if round_ else None, None, None, typed)


def split_assets(text: str) -> list[str]:
    """Split a typed list into items, however it is separated, repeating the words they share."""
    pieces = re.split(f"({SEPARATOR})", text, flags=re.IGNORECASE)
    items: list[str] = []
    lists_rounds = False
    for joiner, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        words = piece.split()
        if words and words[0].casefold() == "picks" and words[1:] and _all_numbers(words[1:]):
            words, lists_rounds = [f"pick {word}" for word in words[1:]], False
        elif not _all_numbers(words):
            item, plurals = re.subn(r"(?i)\brounds(?= [0-9])", "round", " ".join(words))
            words, lists_rounds = [item], bool(plurals)
        for word in words:
            if items:
                items[-1:] = _read_together(items[-1], joiner.casefold(), word, lists_rounds)
            else:
                items.append(word)
    return items


def _all_numbers(words: list[str]) -> bool:
    return all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", word) for word in words)


def _read_together(first: str, joiner: str, second: str, lists_rounds: bool) -> list[str]:
    """Join or complete neighbours in a list, as in "round 4, pick 9" or "2027 1st and 2nd"."""
    one, other = read_pick(first), read_pick(second)
    if one.form == "round" and other.form:
        paired, whole = joiner in ("and", "&"), f"{first} {second}"
        if joiner == "," and read_pick(whole).form == "slot" and not other.year:
            return [whole]
        if second.isdigit() and (lists_rounds or (paired and re.match(_ROUND, one.rest))):
            second = f"round {second}"
            other = read_pick(second)
        elif paired and not one.year and re.fullmatch(_NTH, one.rest):
            if re.match(rf"{_NTH} overall", other.rest):
                first = f"{first} overall"
            if other.form == "round" and re.search(r"(?i)\b(in|of) 20[0-9]{2}$", second):
                first = f"{other.year} {first}"
    # "2027 1st, 1.05" shares no year: a known slot is one of the next draft.
    if one.year and not other.year and one.form and one.form == other.form:
        second = f"{one.year} {f'pick {other.overall}' if other.form == 'overall' else second}"
    return [first, second]
