"""What a reply adds to its lineups: the changes to an entries file, and two files to read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.dfs.changes import EntryChange
from analytics.dfs.contest_kinds import contest_of
from analytics.dfs.entries import Filled, Mode
from analytics.dfs.pool import PlayerPool
from analytics.dfs.rules_text import role_name
from analytics.dfs.slate import Lineup, PlayerRole, Slate
from analytics.words import count, listing
from bot.replies.reply import File, Reply, Table
from storage.sources.files.lineup_reports import (
    ReportedLineup,
    write_exposures,
    write_named_lineups,
)


def with_changes(reply: Reply, slate: Slate, filled: Filled, mode: Mode) -> Reply:
    """Lead a reply with what changed in the entries that already held lineups."""
    if not filled.revised:
        return reply
    changes = filled.changes
    yours = f"your {count(len(filled.revised), 'entry', 'entries')}"
    done = "swapped players in" if mode == "late-swap" else "changed"
    headline = f"I {done} {len(changes)} of {yours}." if changes else f"I left {yours} unchanged."
    if new := len(filled.lineups.keys() - filled.revised):
        headline = f"{headline.removesuffix('.')}, and filled in {count(new, 'empty one')}."
    by_swap: dict[str, list[str]] = {}
    for change in changes.values():
        by_swap.setdefault(_swap_words(slate, change), []).append(change.entry.details[0])
    rows = [(f"Entry {listing(ids, most=3)}", words) for words, ids in by_swap.items()]
    # A late swap moves several players an entry, which takes several lines on a phone.
    most = 4 if mode == "late-swap" else 12
    title = "Changes" if len(rows) <= most else "First changes (all are in lineups-by-name)"
    why = "Only entries that need it change, by as few players as can be"
    if mode == "late-swap":
        why = "An entry changes if it must, or if a swap clearly helps it where it stands now"
    how = f"{why}; mode:rebuild makes all anew."
    return replace(
        reply,
        headline=headline,
        facts=[*([] if changes else [how]), reply.headline, *reply.facts],
        tables=[
            *([Table(title, rows[:most])] if rows else []),
            *reply.tables,
        ],
        details=[*([how] if changes else []), *reply.details],
        data={
            **reply.data,
            "changes": [
                {
                    "entry": change.entry.details[0],
                    "out": _names(slate, change.removed),
                    "in": _names(slate, change.added),
                }
                for change in changes.values()
            ],
        },
    )


def with_reports(
    reply: Reply,
    pool: PlayerPool,
    lineups: Mapping[int, Lineup],
    changes: Mapping[int, EntryChange],
    against_field: Mapping[int, tuple[Sequence[float], float | None]],
) -> Reply:
    """Add the lineups by name and the exposures. `against_field` has ownership and duplicates."""
    slate, reported = pool.slate, []
    sent = [pool.ownership.get(index, 0.0) for index in range(len(slate.players))]
    for number, lineup in lineups.items():
        row = ReportedLineup(lineup, owned=sent if pool.ownership else None)
        if pool.entries:
            entry = pool.entries[number]
            row = replace(row, entry=entry.details[0], contest=contest_of(slate, entry)[1])
        if number in changes:
            row = replace(row, change=_swap_words(slate, changes[number]))
        if number in against_field:
            row = replace(row, owned=against_field[number][0], duplicates=against_field[number][1])
        reported.append(row)
    points = pool.expected
    files = [
        File("lineups-by-name.csv", write_named_lineups(slate, points, reported)),
        File("exposures.csv", write_exposures(slate, points, reported)),
    ]
    return replace(reply, files=[*reply.files, *files])


def _swap_words(slate: Slate, change: EntryChange) -> str:
    added = f"{listing(_names(slate, change.added))} in"
    return f"{listing(_names(slate, change.removed))} out, {added}" if change.removed else added


def _names(slate: Slate, players: Sequence[PlayerRole]) -> list[str]:
    return [role_name(slate, w if w.role == "captain" else PlayerRole(w.player)) for w in players]
