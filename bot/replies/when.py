"""Days, times and zones as people type them, and the moments that they stand for."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from analytics.errors import InputError
from analytics.words import listing

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# People say "EST" all year round, and mean a clock that changes in summer.
_NICKNAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Phoenix": "arizona",
    "America/Anchorage": "akst akdt alaska",
    "Pacific/Honolulu": "hst hawaii",
    "America/Halifax": "ast adt atlantic",
    "Europe/London": "uk bst british",
    "Europe/Berlin": "cet cest",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}
# Home to many leagues, and not in the list of zones.
_CITIES = {
    "America/New_York": "atlanta, baltimore, boston, buffalo, charlotte, cincinnati, cleveland,"
    " columbus, jacksonville, miami, nyc, orlando, ottawa, philadelphia, pittsburgh, tampa,"
    " washington dc",
    "America/Chicago": "austin, dallas, green bay, houston, kansas city, milwaukee, minneapolis,"
    " nashville, new orleans, san antonio, st louis",
    "America/Denver": "albuquerque, salt lake city",
    "America/Edmonton": "calgary",
    "America/Los_Angeles": "las vegas, sacramento, san diego, san francisco, seattle",
}
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d)(?::00)?)?(?:([ap])\.?(?:m\.?)?)?", re.ASCII)


def parse_day(text: str) -> int:
    """Read a day of the week, or the start of its name, as a number with Monday as 0."""
    wanted = text.strip().casefold().removeprefix("every ").rstrip(".")
    for start in (wanted, wanted.removesuffix("s")):
        days = [number for number, day in enumerate(DAYS) if day.casefold().startswith(start)]
        if len(days) == 1:
            return days[0]
    raise InputError(f'I can\'t tell which day "{text}" is. Give one, such as Thursday or Thu.')


def parse_time(text: str) -> time:
    """Read a time of day such as 7:30pm or 19:30, refusing one that could be either half."""
    wanted = "".join(text.casefold().split())
    wanted = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(wanted, wanted)
    if match := _CLOCK.fullmatch(wanted):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        on_a_dial = 1 <= hour <= 12
        if minute < 60 and (on_a_dial if half else hour < 24):
            # A 24-hour time has four digits, so "7:30" is as likely to mean the evening.
            if on_a_dial and not half and len(match[1] + (match[2] or "")) < 4:
                shown = f"{hour}:{minute:02}" if minute else hour
                raise InputError(f"Is that morning or evening? Give {shown}am or {shown}pm.")
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise InputError(f'"{text}" is not a time of day. Give one such as 7:30pm or 19:30.')


def parse_zone(text: str) -> str:
    """Read a time zone from a city, region or abbreviation, and return its IANA name."""
    wanted = re.sub(r"^us |( standard| daylight)? time$", "", _plain(text))
    if zone := _zones().get(wanted):
        return zone
    similar = zones_like(text)[:3]
    guess = f" Did you mean {listing(similar, 'or')}?" if similar else ""
    raise InputError(
        f'I don\'t know the time zone "{text}".{guess} Give Eastern, Central, Mountain or Pacific,'
        " or elsewhere a capital such as London."
    )


def zones_like(text: str) -> list[str]:
    """List the time zones that have a name holding the text, the best match first."""
    wanted = _plain(text)
    names = sorted(_zones(), key=lambda name: (name != wanted, not name.startswith(wanted)))
    return list(dict.fromkeys(_zones()[name] for name in names if wanted in name))


@cache
def _zones() -> dict[str, str]:
    """Map every name that a zone goes by to the zone, the usual zones first."""
    zones = {name: zone for zone, names in _NICKNAMES.items() for name in names.split()}
    zones |= {city: zone for zone, cities in _CITIES.items() for city in cities.split(", ")}
    # "Etc/GMT+2" is two hours behind Greenwich, which nobody who types it expects.
    places = [zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/"]
    for zone in sorted(places):
        zones.setdefault(_plain(zone), zone)
        zones.setdefault(_plain(zone.rpartition("/")[2]), zone)
    return zones


def _plain(text: str) -> str:
    return " ".join(text.replace("_", " ").replace(".", "").casefold().split())


def clock_words(at: time) -> str:
    """Write a time of day as "7:30 pm" is written."""
    return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"


def zone_words(zone: str) -> str:
    """Write a time zone as "New York time" is written."""
    return zone if zone == "UTC" else f"{zone.rpartition('/')[2].replace('_', ' ')} time"


def moment_words(moment: datetime, zone: str) -> str:
    """Write a moment in a time zone, with its weekday, date and time."""
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%A, %B} {local.day} at {clock_words(local.time())}"


def last_and_next(day: int, at: time, zone: str, now: datetime) -> tuple[datetime, datetime]:
    """Find a weekly moment's latest turn up to `now`, and the one after it.

    A time that the clocks show twice is its first showing; one that they skip is an hour later.
    """
    local = ZoneInfo(zone)
    today = now.astimezone(local).date()
    turns = [
        datetime.combine(
            today + timedelta(day - today.weekday(), weeks=weeks), at, local
        ).astimezone(UTC)
        for weeks in range(-2, 2)
    ]
    return max(turn for turn in turns if turn <= now), min(turn for turn in turns if turn > now)
