"""Plurals, lists, gains, dollars, chances and ages, worded once."""

from collections.abc import Sequence
from datetime import timedelta


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """ "a, b and c"; past `most` items, "a, b and 3 more"."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def ordinal(number: int) -> str:
    teen = 10 <= number % 100 <= 20
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def signed(number: float, digits: int = 0) -> str:
    """A gain or loss with its sign, which one that rounds to nothing goes without."""
    if not round(number, digits):
        return f"{0:.{digits}f}"
    return f"{number:+.{digits}f}".replace("-", "\N{MINUS SIGN}")


def signed_points(points: float) -> str:
    return f"{signed(points)} {'pt' if abs(round(points)) == 1 else 'pts'}"


def dollars(amount: float) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


def chance(probability: float, *, certain: bool = False) -> str:
    """A whole percentage, which reads 0% or 100% only when the caller knows it to be certain."""
    percent = round(100 * probability)
    if certain or 0 < percent < 100:
        return f"{percent}%"
    return "<1%" if percent <= 0 else ">99%"


def ago(age: timedelta) -> str:
    minutes = int(age.total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 90:
        return f"{count(minutes, 'minute')} ago"
    if minutes < 48 * 60:
        return f"{count(round(minutes / 60), 'hour')} ago"
    return f"{count(round(minutes / 1440), 'day')} ago"
