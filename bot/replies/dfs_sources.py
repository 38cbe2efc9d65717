"""Where a daily-fantasy answer's figures came from, and whom it left out."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from analytics.dfs.pool import SOURCES, PlayerPool
from analytics.dfs.slate import Slate
from analytics.dfs.timing import Timing
from analytics.league.names import tagged_name
from analytics.league.nfl import Player
from analytics.words import ago, count, listing
from storage.sources.files.projections import ProjectionFile
from storage.sources.files.salaries import SalaryFile
from storage.store.nfl import NflStore


@dataclass
class SourceNotes:
    """The sentences about an answer's inputs, by where a reply puts them."""

    # Which projections were used.
    source: str
    # That the salary file is another member's, if it is.
    borrowed: str = ""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)

    def add_file(self, what: str, read: SalaryFile | ProjectionFile) -> None:
        """Say what was read from a file, and what was not."""
        self.details.append(" ".join([f"Read {what}.", *read.reading.notes()]))
        self.warnings += read.reading.warnings()
        if marks := [f'"{mark}"' for mark in read.unknown_marks]:
            self.warnings.append(
                f"I don't know the status {listing(marks, 'or', most=4)}, so those players can be"
                " picked. Ban any who are out."
            )

    def add_borrowed(self, pool: PlayerPool) -> None:
        """Say that the salary file is another member's, and whom only that file rules out."""
        marked = [
            index
            for index, player in enumerate(pool.slate.players)
            if player.status in ("out", "postponed") and pool.news.get(index) != "out"
        ]
        what = "Salaries and averages" if "averages" in pool.sources.values() else "Salaries"
        note = f"{what} are from another member's file, which may be edited; send yours to be sure."
        if marked:
            note += f" That file rules out {_dearest(pool.slate, marked)}."
        self.borrowed = note


def source_notes(pool: PlayerPool, timing: Timing, nfl: NflStore, now: datetime) -> SourceNotes:
    """Say which projections and news a pool rests on, how old they are, and what they lack."""
    slate, upload = pool.slate, pool.upload
    said = SourceNotes(_projections(pool, nfl, now))
    if timing != "current":
        why = "These games are past" if timing == "past" else "I can't tell this file's week"
        said.notes.append(f"{why}, so I took the file as it stands, with no injury news.")
    elif slate.world == "demo":
        said.notes.append("Demo slate: every player, salary and projection is invented.")
    elif fetched := nfl.last_fetched("players"):
        said.notes.append(f"Injuries from Sleeper, fetched {ago(now - fetched)}.")
    else:
        said.warnings.append("I could not get injury news: check that everyone is playing.")
    if timing == "current" and slate.world != "demo" and not slate.kickoffs:
        said.warnings.append("I have no kickoff times for these games: check that none has begun.")
    if pool.live and slate.week:
        age = ago(now - nfl.fetched("stats")[slate.week])
        said.notes.append(f"Points so far are from Sleeper, {age}.")
    elif pool.started and timing == "current":
        said.notes.append("I have no live stats, so games that have begun count as projected.")
    for problem, faulty in (
        ("fit nobody on this slate", upload.unmatched),
        ("are ambiguous (add team and position, and keep one row each)", upload.unclear),
    ):
        if names := list(dict.fromkeys(row.name for row in faulty)):
            said.warnings.append(f"Projections that {problem}: {listing(names, most=8)}.")
    if upload.elsewhere:
        skipped = count(upload.elsewhere, "projection")
        said.details.append(f"Skipped {skipped} for other games or positions.")
    if any(row.adjustment for row in upload.rows.values()):
        said.details.append(f"I rescored your projections' receptions as {slate.format.site} does.")
    used = pool.needed.union(*(entry.players for entry in pool.entries))
    if blank := (pool.unprojected & used) - pool.out - pool.live.keys():
        said.warnings.append(f"Counted as 0, for lack of a projection: {_dearest(slate, blank)}.")
    return said


def left_out(pool: PlayerPool) -> list[str]:
    """Say who cannot be picked, and why."""
    return [
        f"Left out {reason}: {_dearest(pool.slate, players - pool.needed)}."
        for reason, players in (
            ("as injured or inactive", {i for i in pool.out if pool.statuses[i] == "out"}),
            ("as you project nothing", pool.zeroed - pool.out - pool.started),
            ("as their game is off", {i for i in pool.out if pool.statuses[i] == "postponed"}),
            ("as their game has begun", pool.started - pool.out),
            ("for lack of a projection", pool.unprojected - pool.out - pool.started),
        )
        if players - pool.needed
    ]


def pool_name(pool: PlayerPool, index: int) -> str:
    """Name a slate's player, tagged with the status that the lineups were built on."""
    listed, status = pool.slate.players[index], pool.statuses.get(index, "").capitalize()
    return tagged_name(Player(listed.id, listed.name, (), injury=status or None))


def _projections(pool: PlayerPool, nfl: NflStore, now: datetime) -> str:
    slate = pool.slate
    words = {
        "upload": "your upload",
        "store": "the demo league",
        "averages": "the salary file's season averages",
    }
    if pool.stored and slate.week and slate.world != "demo":
        age = ago(now - nfl.fetched("projections")[slate.week])
        words["store"] = f"Sleeper for week {slate.week[1]} of {slate.week[0]}, fetched {age}"
    parts = [f"Projections: {words[pool.source]}."]
    for source in SOURCES:
        players = [index for index, own in pool.sources.items() if own == source]
        if players and source != pool.source:
            parts.append(f"For {_dearest(slate, players)}: {words[source]}.")
    if pool.source == "averages":
        parts.append(
            "Averages know nothing of matchups or new roles; upload projections if you can."
        )
    return " ".join(parts)


def _dearest(slate: Slate, players: Collection[int]) -> str:
    ordered = sorted(players, key=lambda index: (-slate.players[index].salary, index))
    return listing([slate.players[index].name for index in ordered], most=4)
