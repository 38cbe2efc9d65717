"""A way in which a reply differs from what is expected, and whether that bars storing it."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from analytics.words import listing

T = TypeVar("T")

# A change that is unlikely but possible is taken as real once it has lasted this long.
REAL_AFTER = timedelta(days=3)
_MOST_NAMED = 3
# With fewer ids than this, a share of them says nothing.
_FEWEST_IDS = 20


@dataclass(frozen=True)
class Difference:
    """What a reply has, and what was expected.

    The text is made of our own words and of numbers, never of the reply's text or ids, so that
    it is safe in public.
    """

    text: str
    # False if no real season could look like this.
    may_be_real: bool = False


# Takes new data and the last good data, if there is any.
Check = Callable[[T, T | None], Iterator[Difference]]


def grounds_to_refuse(
    check: Check[T], new: T, stored: T | None, refused_for: timedelta
) -> list[Difference]:
    """List the differences for which `new` must not be stored.

    One that may be real counts only while there is stored data without it, and until it has lasted.
    """
    found = list(check(new, stored))
    if not found or stored is None or refused_for >= REAL_AFTER:
        return [each for each in found if not each.may_be_real]
    accepted = {each for each in check(stored, None) if each.may_be_real}
    return [each for each in found if each not in accepted]


def in_words(what: str, differences: Sequence[Difference]) -> str:
    """Write what follows "Sleeper sent": the reply's name, and its first few differences."""
    texts = [each.text for each in sorted(differences, key=lambda each: each.may_be_real)]
    more = f"; and {len(texts) - _MOST_NAMED} more" if len(texts) > _MOST_NAMED else ""
    return f"{what} unlike what I expect: {'; '.join(texts[:_MOST_NAMED])}{more}"


def lacking(stats: Sequence[str], *, may_be_real: bool = False) -> Iterator[Difference]:
    """Yield a difference if there are any of these fields, which nobody has."""
    if stats:
        text = f"nobody has {listing(stats, 'or', most=7)} (renamed, missing, text or all zero)"
        yield Difference(text, may_be_real)


def unjoined(
    ids: Collection[str], known: Container[str], what: str, least: float = 0.75
) -> Iterator[Difference]:
    """Yield a difference if too few of these ids are known. `what` follows "5 of 80"."""
    found = sum(each in known for each in ids)
    if len(ids) >= _FEWEST_IDS and found < least * len(ids):
        yield Difference(f"only {found} of {len(ids)} {what} (expected {least:.0%} or more)")
