"""/dfs lineups."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from analytics.dfs.entries import fill_entries, pins_of
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import Solver
from analytics.errors import InputError
from analytics.league.names import NameIndex
from analytics.words import count as counted
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.dfs_pool import Pool, build_pool
from bot.commands.dfs_slates import Chosen, choice, choose, label
from bot.commands.dfs_switch import require_dfs
from bot.reply import File, Reply, Table
from storage.sources.files.projections import read_projections
from storage.sources.files.uploads import write_entries, write_lineups
from storage.store import slates


def lineups(
    context: Context,
    salaries: File | None,
    projections: File | None,
    count: int | None,
    goal: str,
    lock: str | None,
    ban: str | None,
    stack: int | None,
    bring_back: int | None,
    overlap: int | None,
    exposure: float | None,
    slate: str | None,
    forget_projections: bool,
) -> Reply:
    require_dfs(context)
    chosen = choose(context, salaries, slate)
    locked, banned = _players(chosen.slate, lock), _players(chosen.slate, ban)
    pool = _pool(context, chosen, projections, forget_projections, locked)
    rules = chosen.slate.format
    wanted = count or len(chosen.entries) or 1
    wanted = min(wanted, len(chosen.entries) or wanted)
    if not chosen.entries and wanted > rules.lineups_per_file:
        raise InputError(
            f"{rules.site} takes at most {rules.lineups_per_file} lineups in a file. Ask for fewer."
        )
    if not chosen.entries and (late := sorted(locked & pool.started)):
        raise InputError(
            f"Too late to lock {listing([chosen.slate.players[i].name for i in late])}: the game"
            " has begun. To swap around players whom you already have, send your entries file."
        )
    wishes = Wishes(
        # Entries that hold a player whose game has begun keep him, and no other can add him.
        locked=locked - pool.started,
        banned=banned | (pool.unavailable - locked) | pool.started,
        stack=stack or 0,
        bring_back=bring_back or 0,
        overlap=overlap,
        appearances=_appearances(exposure, wanted),
    )
    build = _fill if chosen.entries else _build
    return build(context, chosen, pool, wishes, wanted)


def warm_up() -> None:
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 100) for i in range(6)]
    Solver(Slate("dk-showdown", tuple(players))).best(range(6))


def _players(slate: Slate, text: str | None) -> frozenset[int]:
    """Names or the site's ids, separated by commas."""
    names = NameIndex(slate.players)
    ids = {p.id_in(slot): p for p in slate.players for slot in slate.format.slots[:2]}
    parts = [part.strip() for part in re.split(r"[;\n]|,(?! *[JS]r\b)", text or "") if part.strip()]
    found = [ids.get(part) or names.find(part, "on this slate") for part in parts]
    return frozenset(map(slate.players.index, found))


def _pool(
    context: Context, chosen: Chosen, upload: File | None, forget: bool, locked: frozenset[int]
) -> Pool:
    store, member, site = context.store, context.caller.member, chosen.slate.format.site
    rows = read_projections(upload.name, upload.content, site) if upload else ()
    if chosen.stored and not upload and not forget:
        rows = slates.load_projections(store, chosen.stored, member)
    # Built first, so that a file which is refused does not replace a good one.
    pool = build_pool(context, chosen, rows, locked)
    if chosen.stored and (upload or forget):
        slates.save_projections(store, chosen.stored, member, rows, context.now)
    elif rows and not upload:
        pool.notes.insert(1, "That is your earlier upload; forget-projections drops it.")
    return pool


def _appearances(exposure: float | None, lineups: int) -> int | None:
    if exposure is None:
        return None
    if exposure == 0:
        raise InputError("An exposure of 0 leaves nobody to pick. Give a percentage, such as 50.")
    # Other tools take a share, and nobody means half of one per cent.
    share = exposure if exposure < 1 else exposure / 100
    return max(1, math.floor(share * lineups + 1e-9))


def _build(context: Context, chosen: Chosen, pool: Pool, wishes: Wishes, wanted: int) -> Reply:
    slate = chosen.slate
    try:
        solution = Solver(slate, wishes).best(
            pool.points,
            wanted,
            progress=lambda found: context.progress("Finding lineups", found / wanted),
        )
        if not solution.lineups:
            raise InputError(solution.shortfall)
    except InputError as error:
        reasons = [note for note in pool.notes if note.startswith("Left out")]
        raise InputError(" ".join([str(error), *reasons])) from error
    found = solution.lineups
    best, last = (slate.points_of(found[place], pool.points) for place in (0, -1))
    headline = f"Your best {slate.format.site} lineup projects {best:.1f} points."
    if len(found) > 1:
        headline = (
            f"Your {len(found)} {slate.format.site} lineups project"
            f" {best:.1f} down to {last:.1f} points."
        )
    facts = []
    if solution.shortfall:
        facts.append(f"I found only {len(found)} of {wanted}. {solution.shortfall}")
    if not slate.has_ids:
        facts.append("This salary file has no player ids, so the site can't take an upload file.")
    upload = write_lineups(slate, found) if slate.has_ids else None
    return _reply(context, chosen, pool, wishes, found, headline, facts, upload)


def _fill(context: Context, chosen: Chosen, pool: Pool, wishes: Wishes, wanted: int) -> Reply:
    slate, entries = chosen.slate, chosen.entries
    filled = fill_entries(
        slate,
        wishes,
        pool.points,
        entries,
        pool.started,
        wanted,
        lambda done: context.progress("Filling in entries", done / len(entries)),
    )
    if not filled.entries:
        raise InputError("No entry has a legal swap left. Ban fewer players, or leave them as is.")
    found = sorted(
        (lineup for _, lineup in filled.entries),
        key=lambda lineup: -slate.points_of(lineup, pool.points),
    )
    headline = (
        f"I filled in {counted(len(found), 'entry', 'entries')}; the best projects"
        f" {slate.points_of(found[0], pool.points):.1f} points."
    )
    facts = list(filled.remarks)
    if any(pins_of(entry, pool.started) for entry in entries):
        facts.append("Locked players stay in their slots, and count at their projections.")
    upload = write_entries(slate, filled.entries)
    return _reply(context, chosen, pool, wishes, found, headline, facts, upload)


def _reply(
    context: Context,
    chosen: Chosen,
    pool: Pool,
    wishes: Wishes,
    found: Sequence[Lineup],
    headline: str,
    facts: Sequence[str],
    upload: bytes | None,
) -> Reply:
    slate = chosen.slate
    uses = Counter(index for lineup in found for index in lineup)
    risky = [
        f"{slate.players[index].name} ({pool.statuses[index]})"
        for index, _ in uses.most_common()
        if index in pool.statuses and index not in pool.started
    ]
    check = [f"Check before kickoff: {listing(risky, most=5)}."] if risky else []
    tables = [_lineup_table(slate, found[0], pool, "Lineup" if len(found) == 1 else "Best lineup")]
    if len(found) > 1:
        most = [(slate.players[i].name, f"in {n} of {len(found)}") for i, n in uses.most_common(5)]
        tables.append(Table("Most used", most))
    name = f"{slate.format.site.lower()}-{'entries' if chosen.entries else 'lineups'}.csv"
    return Reply(
        headline,
        facts=[*facts, *pool.warnings, *check],
        tables=tables,
        notes=[_slate_note(context, chosen), *_rules_note(slate, wishes), *pool.notes],
        files=[File(name, upload)] if upload else [],
        data={
            "site": slate.format.site,
            "format": slate.format.name,
            "projections": pool.source,
            "unmatched": pool.unmatched,
            "lineups": [_lineup_data(slate, lineup, pool.points) for lineup in found],
        },
    )


def _lineup_table(slate: Slate, lineup: Lineup, pool: Pool, title: str) -> Table:
    rows = [
        (
            slot.name,
            f"{player.name} ({player.team})",
            f"${player.salary_in(slot):,}",
            f"{pool.points[index] * slot.multiplier:.1f} pts",
        )
        for index, (slot, player) in zip(lineup, slate.seats(lineup), strict=True)
    ]
    return Table(f"{title}: ${slate.salary_of(lineup):,} of ${slate.format.cap:,}", rows)


def _lineup_data(slate: Slate, lineup: Lineup, points: Sequence[float]) -> dict[str, object]:
    return {
        "points": round(slate.points_of(lineup, points), 4),
        "salary": slate.salary_of(lineup),
        "players": [
            {
                "id": player.id_in(slot) or f"{player.name} ({player.team})",
                "name": player.name,
                "slot": slot.name,
                "position": player.position,
                "team": player.team,
            }
            for slot, player in slate.seats(lineup)
        ],
    }


def _slate_note(context: Context, chosen: Chosen) -> str:
    caller = context.caller
    known = slates.slates_for(context.store, caller.server, caller.member, context.now)
    others = [choice(entry) for entry in known if entry != chosen.stored and not entry.is_demo]
    note = f"{label(chosen.slate)}."
    if others and chosen.stored:
        note += f" The slate option picks another: {'; '.join(others[:3])}."
    return note


def _rules_note(slate: Slate, wishes: Wishes) -> list[str]:
    """What was understood, where a name or a percentage could have been taken otherwise."""
    parts = []
    if wishes.locked:
        parts.append(f"Locked: {listing([slate.players[i].name for i in sorted(wishes.locked)])}.")
    if wishes.appearances:
        parts.append(f"Exposure limit: {counted(wishes.appearances, 'lineup')} a player.")
    return [" ".join(parts)] if parts else []
