"""Plurals, lists, gains, dollars, chances and ages, worded once."""

import re
from collections.abc import Sequence
from datetime import timedelta


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun, singular or plural: "1 pick", "1,200 picks"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_article(phrase: str) -> str:
    """Put "a" or "an" before a phrase that starts with a number: "an 81% chance"."""
    # Only the group before the first comma is heard first: "an 11,000", but "a 110".
    is_vowel = re.match(r"\$?(8|1[18](?!\d))", phrase)
    return f"{'an' if is_vowel else 'a'} {phrase}"


def listing(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """Join items as "a, b and c", or past `most` items as "a, b and 3 more"."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def ordinal(number: int) -> str:
    """Write a number as an ordinal: "1st", "12th", "22nd"."""
    teen = 10 <= number % 100 <= 20
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def signed(number: float, digits: int = 0) -> str:
    """Write a gain or loss with its sign, or with none if it rounds to zero."""
    if not round(number, digits):
        return f"{0:.{digits}f}"
    return f"{number:+.{digits}f}".replace("-", "\N{MINUS SIGN}")


def signed_points(points: float) -> str:
    """Write a gain or loss in whole points: "+1 pt", "+12 pts"."""
    return f"{signed(points)} {'pt' if abs(round(points)) == 1 else 'pts'}"


def dollars(amount: float) -> str:
    """Write an amount in dollars, with cents only if it has any: "$1,200", "$0.50"."""
    return f"${amount:,.2f}".removesuffix(".00")


def chance(probability: float, *, certain: bool = False) -> str:
    """Write a probability as a whole percentage, which is 0% or 100% only if `certain`."""
    percent = round(100 * probability)
    if certain or 0 < percent < 100:
        return f"{percent}%"
    return "<1%" if percent <= 0 else ">99%"


def ago(age: timedelta) -> str:
    """Write an age in its most natural unit: "just now", "5 minutes ago", "3 days ago"."""
    minutes = int(age.total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 90:
        return f"{count(minutes, 'minute')} ago"
    if minutes < 48 * 60:
        return f"{count(round(minutes / 60), 'hour')} ago"
    return f"{count(round(minutes / 1440), 'day')} ago"
