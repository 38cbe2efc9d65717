"""Lineups and exposures as tables for people to read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analytics.dfs.slate import Lineup, Slate
from storage.sources.files.tables import write_csv


@dataclass(frozen=True)
class ReportedLineup:
    lineup: Lineup
    # Empty, but for an entries file's.
    entry: str = ""
    contest: str = ""
    change: str = ""
    # Each player's share of this contest's field, and the opponents expected to have this lineup.
    owned: Sequence[float] | None = None
    duplicates: float | None = None


def write_named_lineups(
    slate: Slate, points: Sequence[float], lineups: Sequence[ReportedLineup]
) -> bytes:
    """Write a line for each lineup, by name. A column with nothing in it is left out."""
    slots = [slot.name for slot in slate.format.slots]
    figures = ["Salary", "Points", "Total ownership %", "Expected duplicates", "Changes"]
    rows = [
        [
            each.entry or number,
            each.contest,
            *(slate.players[index].name for index in each.lineup),
            slate.salary_of(each.lineup),
            round(slate.points_of(each.lineup, points), 2),
            _percent(sum(each.owned[i] for i in each.lineup)) if each.owned else "",
            "" if each.duplicates is None else round(each.duplicates, 2),
            each.change,
        ]
        for number, each in enumerate(lineups, 1)
    ]
    return _table(["Entry" if lineups[0].entry else "Lineup", "Contest", *slots, *figures], rows)


def write_exposures(
    slate: Slate, points: Sequence[float], lineups: Sequence[ReportedLineup]
) -> bytes:
    """Write each player's share of these lineups, beside that of the fields which they meet."""
    uses = Counter(index for each in lineups for index in each.lineup)
    captains = Counter(each.lineup[0] for each in lineups)
    fields = [each.owned for each in lineups if each.owned]
    field: Mapping[int, float] = {
        index: sum(shares) / len(shares) for index, shares in enumerate(zip(*fields, strict=True))
    }
    # A popular player whom the user passes over is as much a choice as one whom he takes.
    listed = {*uses, *(index for index, share in field.items() if share >= 0.01)}
    rows = []
    for index in sorted(listed, key=lambda i: (-uses[i], -field.get(i, 0), i)):
        player, own = slate.players[index], uses[index] / len(lineups)
        who = [player.name, player.position, player.team, player.salary, round(points[index], 2)]
        as_captain = _percent(captains[index] / len(lineups)) if slate.format.has_captain else ""
        beside = [_percent(field[index]), _percent(own - field[index])] if field else ["", ""]
        rows.append([*who, uses[index], _percent(own), as_captain, *beside])
    header = ["Player", "Position", "Team", "Salary", "Points", "Lineups", "Yours %"]
    return _table([*header, "As captain %", "Field %", "Difference"], rows)


def _percent(share: float) -> float:
    return round(100 * share, 1)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    filled = [place for place in range(len(header)) if any(row[place] != "" for row in rows)]
    return write_csv([row[place] for place in filled] for row in (header, *rows))
