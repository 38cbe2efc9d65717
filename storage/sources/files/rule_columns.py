"""The columns of a projections file that hold rules, as text for `analytics.dfs.rules_text`."""

from storage.sources.files.tables import SheetTable, heading


def _bound(*words: str) -> tuple[str, ...]:
    return tuple(form.format(word) for word in words for form in ("{} Exposure", "{} Exp"))


RULE_FIELDS = {
    "rules": ("Rules", "Rule"),
    "exposure": ("Exposure",),
    "min": (*_bound("Min", "Minimum"), "Exposure Min"),
    "max": (*_bound("Max", "Maximum"), "Exposure Max"),
    "CPT": ("CPT Exposure", "Captain Exposure", "MVP Exposure"),
    "CPT min": (*_bound("CPT Min", "Min CPT", "Captain Min", "MVP Min"), "CPT Min", "Min CPT"),
    "CPT max": (*_bound("CPT Max", "Max CPT", "Captain Max", "MVP Max"), "CPT Max", "Max CPT"),
    "group": ("Group",),
    "lock": ("Lock", "Locked"),
    "ban": ("Ban", "Banned", "Exclude", "Excluded"),
    "captain": ("Captain", "CPT", "MVP"),
}
_SHARES = ("exposure", "min", "max", "CPT", "CPT min", "CPT max")
_YES = ("x", "y", "yes", "true", "1")
_LONGEST = 600


def rules_by_line(table: SheetTable) -> dict[int, tuple[str, ...]]:
    """Turn each line's cells into rules about its player: 20 under "Min Exposure" is "min 20%"."""
    rules: dict[int, list[str]] = {}
    for field in (field for field in RULE_FIELDS if field in table.columns):
        cells = {row.line: row.text(field)[:_LONGEST] for row in table.rows}
        cells = {line: cell for line, cell in cells.items() if heading(cell) not in ("", "na")}
        if field in _SHARES:
            cells = _percentages(table, field, cells)
        for line, cell in cells.items():
            if field in ("lock", "ban", "captain"):
                is_ticked = cell.casefold().removesuffix(".0") in (*_YES, field)
                rule = field if is_ticked else ""
            else:
                rule = cell if field in ("rules", "exposure") else f"{field} {cell}"
            if rule:
                rules.setdefault(line, []).append(rule)
    return {line: tuple(own) for line, own in rules.items()}


def _percentages(table: SheetTable, field: str, cells: dict[int, str]) -> dict[int, str]:
    """Spell out plain numbers, which a spreadsheet may keep as shares. Ranges stay as they are."""
    numbers = {
        row.line: row.number(field) or 0.0
        for row in table.rows
        if cells.get(row.line, "").replace(".", "").replace(",", "").isdecimal()
    }
    if not any(numbers.values()) and len(numbers) == len(table.rows):
        # A column of zeros is one that nobody filled in.
        return {}
    times = 100 if all(number <= 1 for number in numbers.values()) else 1
    return cells | {line: f"{times * number:.4f}%" for line, number in numbers.items()}
