"""Reading the keeper deadline that an admin types."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from dateutil import parser

from analytics.errors import InputError
from bot.replies import when
from storage.store.keepers import Deadline

# Nobody writes the day between the year and the month.
_YEAR_FIRST = re.compile(r"\d{4}[-/. ]\d\d?[-/. ]\d|\d{8}")
_DAY_FIRST = re.compile(r"(?<![\d/.:-])(1[3-9]|[23]\d)[/-]\d")
# With its half of the day, or on the 24-hour clock.
_PLAIN_TIME = re.compile(r"\d ?[AP]M?\b|(?<![\d:])0\d:?\d\d")
_END_OF_DAY = time(23, 59)


def parse_deadline(text: str, zone: str, year: int, now: datetime) -> Deadline:
    """Read a deadline for the draft of `year`, or raise InputError if it has two meanings.

    A day without a time lasts to its end.
    """
    if text.casefold() == "now":
        return Deadline(year, now, zone)

    # The parser knows a zone only by its capitals, and then takes the M of "P.M." for one.
    shouted = text.upper().replace(".M.", "M")
    is_day_first = bool(_DAY_FIRST.search(text))

    def read(default: datetime, day_first: bool = is_day_first) -> datetime:
        def zone_named(name: str | None, offset: int | None) -> ZoneInfo | int | None:
            return ZoneInfo(when.parse_zone(name)) if name else offset

        return parser.parse(shouted, default=default, dayfirst=day_first, tzinfos=zone_named)

    advice = 'Give a date and a time, such as "Aug 25 8pm".'
    midnight = datetime(year, 1, 1, tzinfo=ZoneInfo(zone))
    try:
        # Whatever differs between two readings is a part that the text leaves out.
        moment, other = read(midnight), read(midnight.replace(month=3, day=15, hour=1))
        swapped = read(midnight, day_first=not _YEAR_FIRST.search(text))
    except (ValueError, OverflowError):
        raise InputError(f'I can\'t read "{text}" as a deadline. {advice}') from None
    if moment.date() != other.date():
        raise InputError(f'"{text}" does not say which day. {advice}')
    if moment.date() != swapped.date():
        first, second = (f"{day:%B} {day.day}" for day in (moment, swapped))
        raise InputError(f'Is "{text}" {first} or {second}? Write the month as a word.')
    if moment.hour == other.hour and 0 < moment.hour < 10 and not _PLAIN_TIME.search(shouted):
        raise InputError(f"Is that {moment.hour}am or {moment.hour}pm? Add one or the other.")
    if moment.hour != other.hour:
        moment = datetime.combine(moment, _END_OF_DAY, moment.tzinfo or midnight.tzinfo)
    if not year - 1 <= moment.year <= max(year, now.year) + 1:
        raise InputError(
            f"That is in {moment.year}, and the next draft is the {year} one. {advice}"
        )
    named = getattr(moment.tzinfo, "key", zone)
    return Deadline(
        year, moment.replace(tzinfo=moment.tzinfo or midnight.tzinfo).astimezone(UTC), named
    )
