from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from bot.replies import when


@pytest.mark.parametrize(
    "typed", ["Thursday", "thu", "THURS.", "thursdays", "every Thursday", "th"]
)
def test_days_as_typed(typed):
    assert when.parse_day(typed) == 3


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "7:30pm": "19:30", "7:30 P.M.": "19:30", "19:30": "19:30", "1930": "19:30",
        "19.30": "19:30", "19h30": "19:30", "730p": "19:30", "07:30": "07:30", "7 am": "07:00",
        "18": "18:00", "12am": "00:00", "12:15 pm": "12:15", "Noon": "12:00", "midnight": "00:00",
        "09:00:00": "09:00", "10:30": "10:30", "0:30": "00:30",
    }.items(),
)  # fmt: skip
def test_times_as_typed(typed, meant):
    assert when.parse_time(typed) == time.fromisoformat(meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "America/Chicago": "America/Chicago", "europe/london": "Europe/London",
        "new york": "America/New_York", "EST": "America/New_York", "utc": "UTC",
        "Pacific Standard Time": "America/Los_Angeles", "Tokyo time": "Asia/Tokyo",
        "Dallas": "America/Chicago", "Boston": "America/New_York", "Central": "America/Chicago",
        "Seattle": "America/Los_Angeles", "St. Louis": "America/Chicago",
    }.items(),
)  # fmt: skip
def test_zones_as_typed(typed, meant):
    assert when.parse_zone(typed) == meant
    assert when.zones_like(typed.removesuffix(" Standard Time").removesuffix(" time"))[0] == meant


def test_a_zone_can_be_typed_as_the_guided_step_names_it():
    assert when.parse_zone("US Central") == "America/Chicago"


@pytest.mark.parametrize(
    ("parse", "typed", "words"),
    [
        (when.parse_day, "t", "which day"),
        (when.parse_day, "tomorrow", "which day"),
        (when.parse_time, "7", "7am or 7pm"),
        (when.parse_time, "7:30", "7:30am or 7:30pm"),
        (when.parse_time, "730", "7:30am or 7:30pm"),
        (when.parse_time, "24:00", "not a time"),
        (when.parse_time, "13pm", "not a time"),
        (when.parse_time, "7:75", "not a time"),
        (when.parse_zone, "chica", "America/Chicago"),
        (when.parse_zone, "GMT+2", "Eastern, Central"),
        (when.parse_zone, "Springfield", "Eastern, Central"),
    ],
)
def test_what_is_unclear_is_asked_about(parse, typed, words):
    with pytest.raises(InputError, match=words):
        parse(typed)


@given(st.times())
def test_a_time_reads_back_as_itself(at):
    assert when.parse_time(when.clock_words(at)) == time(at.hour, at.minute)


@given(
    st.integers(0, 6),
    st.times(),
    st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia"]),
    st.integers(0, 366 * 24),
)
def test_turns_are_a_week_apart_and_none_is_skipped(day, at, zone, hours):
    now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
    last, coming = when.last_and_next(day, at, zone, now)
    assert last <= now < coming
    assert abs(coming - last - timedelta(weeks=1)) <= timedelta(hours=1)
    assert coming.astimezone(ZoneInfo(zone)).weekday() == day
    assert when.last_and_next(day, at, zone, coming)[0] == coming
