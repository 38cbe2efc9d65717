"""Prize tables, pasted from a contest's page or uploaded."""

import re
from collections.abc import Iterable

from analytics.dfs.contest import MOST_ENTRANTS, MOST_TIERS, Tiers
from analytics.errors import InputError
from storage.sources.files.tables import HEADER_ROWS, MAX_ROWS, Row, read_sheets

_MOST_DOLLARS = 1e8
_EXAMPLE = 'Give places and a prize for each, such as "1st $500, 2nd-5th $100, 6-20 $25".'
_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9})"
_PLACE = rf"({_WHOLE})(?:st|nd|rd|th)?"
_PLACES = rf"(?:(top)\s*)?{_PLACE}(?:\s*(?:[-\u2013\u2014]|to)\s*{_PLACE})?(?:\s*places?)?"
_RANGE = re.compile(_PLACES, re.IGNORECASE)
_PASTED = re.compile(
    rf"{_PLACES}(?:[\s:=]+(?:\$\s*)?|\$\s*)({_WHOLE}(?:\.\d+)?)([km]?)(?:[\s,;|/]+|$)",
    re.IGNORECASE,
)
_CUT_NUMBER = re.compile(r"\$\d{1,3}(\0\d{3})+(?!\d)|\d\0\d{3}(?=st|nd|rd|th)")
_DOT_OR_THOUSANDS = re.compile(r"\$? ?[1-9]\d{0,2}\.\d{3}")
_FIELDS = {
    "first": ("Place", "Places", "Place_lo", "From", "Rank", "Position", "Min Position", "First"),
    "last": ("Place_hi", "To", "Max Position", "Last"),
    "prize": ("Payout", "Payouts", "Prize", "Prizes", "Amount", "Winnings"),
}

# The first and last place, and the prize for each.
Run = tuple[int, int, float]


def parse_prizes(text: str) -> Tiers:
    """Read prizes from text such as "1st $1,000 2nd - 5th $250", on one line or several."""
    runs: list[Run] = []
    at, text = 0, " ".join(text.split())
    while at < len(text):
        if not (match := _PASTED.match(text, at)):
            raise InputError(f'I can\'t read the prizes from "{text[at : at + 30]}" on. {_EXAMPLE}')
        if len(runs) == MAX_ROWS:
            raise InputError(f"That is over the limit of {MAX_ROWS:,} prizes. {_EXAMPLE}")
        if not match[5] and _DOT_OR_THOUSANDS.fullmatch(match[4]):
            raise InputError(f"{_ambiguous(match[4])}. Write 1250 or 1.25.")
        dollars = float(match[4].replace(",", "")) * {"": 1, "k": 1e3, "m": 1e6}[match[5].lower()]
        runs.append((*_places(match), dollars))
        at = match.end()
    return _tiers(runs)


def read_prizes(name: str, content: bytes) -> Tiers:
    """Read prizes from an upload, with or without a header."""
    sheet, *others = read_sheets(name, content)
    if others:
        raise InputError(f"{name} holds several sheets or files. Upload the prizes alone.")
    if table := sheet.find_table(_FIELDS, ("first", "prize")):
        table.refuse_side_by_side("prize")
        tiers = _tiers(run for row in table.rows if (run := _run(row)))
        for row in table.rows:
            # A total is larger than any prize.
            if not row.text("first") and 0 < (row.number("prize", whole=True) or 0) < tiers[0][1]:
                raise row.fault("the prize has no place")
        return tiers
    # Without a header, it is what the page showed: places and prizes in turn.
    lines = [_joined(cells) for _, cells in sheet.lines]
    start = next((n for n, line in enumerate(lines[:HEADER_ROWS]) if _RANGE.match(line)), 0)
    return parse_prizes(" ".join(lines[start:]))


def _joined(cells: list[str]) -> str:
    if len(cells) == 3 and all(re.fullmatch(r"[\d.]+", cell) for cell in cells):
        return "{}-{} {}".format(*cells)
    # Plain text is cut into cells at the commas of "$10,000" and of "1,200th".
    return _CUT_NUMBER.sub(lambda cut: cut[0].replace("\0", ","), "\0".join(cells)).replace(
        "\0", " "
    )


def _run(row: Row) -> Run | None:
    if row.text("first").casefold() in ("", "total", "totals"):
        return None
    if match := _RANGE.fullmatch(row.text("first")):
        first, last = _places(match)
    else:
        first = last = _whole(row, "first")
    if not row.sheet.decimal_comma and _DOT_OR_THOUSANDS.fullmatch(row.text("prize")):
        raise row.fault(_ambiguous(row.text("prize")), "Write 1250 or 1.25.")
    # No prize has three decimals.
    if (prize := row.number("prize", whole=True)) is None:
        raise row.fault("the prize is missing")
    return first, _whole(row, "last") if row.text("last") else last, prize


def _ambiguous(prize: str) -> str:
    return f'"{prize}" could be in the thousands or have cents'


def _whole(row: Row, column: str) -> int:
    if (match := _RANGE.fullmatch(row.text(column))) and not match[3]:
        return _places(match)[1]
    place = row.number(column, whole=True)
    if place is None or not place.is_integer():
        raise row.fault(f'"{row.text(column)[:20]}" is not a place')
    return int(place)


def _places(match: re.Match[str]) -> tuple[int, int]:
    first, last = (int(place.replace(",", "")) for place in (match[2], match[3] or match[2]))
    return 1 if match[1] else first, last


def _tiers(runs: Iterable[Run]) -> Tiers:
    tiers: list[tuple[int, float]] = []
    reached = 0
    for first, last, prize in sorted(runs):
        if first != reached + 1 or last < first:
            raise InputError(
                f"The prizes should go on at place {reached + 1:,}, but next come places {first:,}"
                f" to {last:,}. Give every paid place once."
            )
        if last > MOST_ENTRANTS or not 0 <= prize <= _MOST_DOLLARS:
            raise InputError(
                f"A prize of ${prize:,.2f} for place {last:,} is out of range. I take up to"
                f" {MOST_ENTRANTS:,} places and ${_MOST_DOLLARS:,.0f}."
            )
        if tiers and prize > tiers[-1][1]:
            raise InputError(
                f"Place {first:,} wins ${prize:,.2f}, more than the place above it. {_EXAMPLE}"
            )
        if tiers and prize == tiers[-1][1]:
            tiers.pop()
        tiers.append((reached := last, prize))
    tiers = [tier for tier in tiers if tier[1] > 0]
    if not 0 < len(tiers) <= MOST_TIERS:
        raise InputError(f"A prize table has 1 to {MOST_TIERS:,} different prizes. {_EXAMPLE}")
    return tuple(tiers)
