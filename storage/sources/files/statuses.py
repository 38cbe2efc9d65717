"""How sites and vendors mark a player as out or in doubt."""

import re
from collections.abc import Iterable

from analytics.dfs.slate import Status
from storage.sources.files.tables import Row, heading

STATUS_FIELDS = {
    "injury": ("Injury Indicator", "Injury Status", "Injury Designation", "Injury", "Inj"),
    "status": ("Status", "Player Status", "Game Status", "Availability"),
}
_OUT = (
    "o out ir irr irdfr injuredreserve reserve res na notactive inactive ina inact pup pupr pupp"
    " nfi nfir nfia sus susp sspd suspended suspension exempt cel dnr cov covid covid19 retired"
    " ruledout scratched"
)
_MARKS: dict[Status | None, str] = {
    "out": _OUT,
    "postponed": "ppd postponed cancelled canceled",
    "doubtful": "d doubtful",
    "questionable": "q ques questionable gtd dtd daytoday",
    None: "p probable a act active healthy none available",
}
_STATUS_OF = {word: status for status, words in _MARKS.items() for word in words.split()}
_AFTER_NAME = re.compile(r"(.+?)\s*[(\[]([\w -]+)[)\]]")


def name_and_status(row: Row, name: str) -> tuple[str, Status | None]:
    """Split "Al Ace (O)" into a name and a status, or take the gravest of the row's columns."""
    marks = _marks(row)
    match = _AFTER_NAME.fullmatch(name)
    if match and heading(match[2]) in _STATUS_OF:
        name, marks = match[1], [*marks, match[2]]
    found = {_STATUS_OF.get(_word(mark)) for mark in marks}
    return name, next((status for status in _MARKS if status in found), None)


def unknown_marks(rows: Iterable[Row]) -> tuple[str, ...]:
    """List what stands in the status columns and means nothing to us."""
    marks = (mark[:20] for row in rows for mark in _marks(row) if _word(mark) not in _STATUS_OF)
    return tuple(dict.fromkeys(marks))


def _marks(row: Row) -> list[str]:
    # "N/A" is a spreadsheet's blank; FanDuel's "NA" is "not active".
    cells = (row.text(field) for field in STATUS_FIELDS)
    return [cell for cell in cells if cell and heading(cell) and "n/a" not in cell.casefold()]


def _word(mark: str) -> str:
    """Take the whole mark if it is known, else its first word, as in "Out (knee)"."""
    if heading(mark) in _STATUS_OF:
        return heading(mark)
    return heading(re.split(r"[\s(/:,-]", mark)[0])
