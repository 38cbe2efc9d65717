"""The one way in which the store writes a time: 2026-11-12T20:00:00.000000Z."""

from datetime import UTC, datetime


def time_text(moment: datetime) -> str:
    """Write a time in UTC as ISO 8601, at a fixed width so that SQL can sort it as text."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


def as_row(record: object, **more: object) -> dict[str, object]:
    """Turn a dataclass's fields, and `more` columns, into a row with its times as text."""
    return {
        column: time_text(value) if isinstance(value, datetime) else value
        for column, value in (vars(record) | more).items()
    }
