"""/dfs lineups."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analytics.dfs.entries import fill_entries, pins_of
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import MOST_STEPS, Picker, Solver, most_points
from analytics.errors import InputError
from analytics.words import count as counted
from analytics.words import listing
from bot.commands.catalog.dfs import is_for_a_contest
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.pool import Pool, member_pool
from bot.commands.dfs.reply import lineups_reply
from bot.commands.dfs.slates import Chosen, choose, named_players
from bot.commands.dfs.switch import require_dfs
from bot.reply import File, Reply
from storage.sources.files.uploads import write_entries, write_lineups

if TYPE_CHECKING:
    from analytics.dfs.arena import Method


@dataclass(frozen=True)
class Made:
    lineups: list[Lineup]
    facts: list[str]
    upload: bytes | None


def lineups(
    context: Context,
    salaries: File | None,
    projections: File | None,
    count: int | None,
    goal: str | None,
    lock: str | None,
    ban: str | None,
    stack: int | None,
    bring_back: int | None,
    overlap: int | None,
    exposure: float | None,
    slate: str | None,
    forget_projections: bool,
    ownership: File | None,
    method: "Method | None",
    **contest_options: Any,
) -> Reply:
    require_dfs(context)
    options = ContestOptions(**contest_options)
    for_points = not is_for_a_contest({"goal": goal, **contest_options})
    if for_points and (options.are_given or ownership or method):
        raise InputError(
            "The most points takes no account of the contest or of ownership. Set goal to"
            " double-up or tournament."
        )
    chosen = choose(context, salaries, slate)
    locked, banned = (frozenset(named_players(chosen.slate, names)) for names in (lock, ban))
    pool = member_pool(context, chosen, projections, forget_projections, locked)
    wanted = _wanted(chosen, count)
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
    left_out = [chosen.slate.players[index].name for index in sorted(banned)]
    bans = [f"Banned: {listing(left_out, most=8)}."] if banned else []
    make = _fill if chosen.entries else _build
    if for_points:
        made = make(context, chosen, pool, wishes, wanted, most_points(pool.points))
        made.facts.extend(bans)
        return _points_reply(context, chosen, pool, wishes, made)

    from bot.commands.dfs.field import Opposition

    # Rules that nothing can meet are refused before the long work starts.
    if not chosen.entries:
        _build(context, chosen, pool, wishes, 1, most_points(pool.points))
    contest = options.contest_for(goal, chosen.entries)
    entries = len(chosen.entries) or wanted
    field = Opposition(context, chosen, pool, contest, entries, ownership)
    wishes = field.with_usual_overlap(wishes, wanted)
    made = make(context, chosen, pool, wishes, wanted, field.picker(goal, method))
    made.facts.extend(bans)
    reply = lineups_reply(
        context, chosen, pool, wishes, made.lineups, "", made.facts, made.upload, "First lineup"
    )
    return field.judged(reply, made.lineups, options.describe(contest, goal))


def warm_up() -> None:
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 100) for i in range(6)]
    Solver(Slate("dk-showdown", tuple(players))).best(range(6))


def _wanted(chosen: Chosen, count: int | None) -> int:
    rules = chosen.slate.format
    if chosen.entries:
        return min(count or len(chosen.entries), len(chosen.entries))
    if count and count > rules.lineups_per_file:
        raise InputError(
            f"{rules.site} takes at most {rules.lineups_per_file} lineups in a file. Ask for fewer."
        )
    return count or 1


def _appearances(exposure: float | None, lineups: int) -> int | None:
    if exposure is None:
        return None
    if exposure == 0:
        raise InputError("An exposure of 0 leaves nobody to pick. Give a percentage, such as 50.")
    if exposure == 1:
        raise InputError("An exposure of 1 could mean 1% or all. Give 0.01 for 1%, or 100 for all.")
    # Other tools take a share, and nobody means half of one per cent.
    share = exposure if exposure < 1 else exposure / 100
    return max(1, math.floor(share * lineups + 1e-9))


def _build(
    context: Context, chosen: Chosen, pool: Pool, wishes: Wishes, wanted: int, pick: Picker
) -> Made:
    slate = chosen.slate
    try:
        solution = pick(
            Solver(slate, wishes),
            wanted,
            (),
            lambda found: context.progress("Finding lineups", found / wanted),
            MOST_STEPS,
        )
        if not solution.lineups:
            raise InputError(solution.shortfall)
    except InputError as error:
        reasons = [note for note in pool.notes if note.startswith("Left out")]
        raise InputError(" ".join([str(error), *reasons])) from error
    found, facts = solution.lineups, []
    if solution.shortfall:
        facts.append(f"I found only {len(found)} of {wanted}. {solution.shortfall}")
    facts += _unproven(solution.unproven, "the last ")
    if not slate.has_ids:
        facts.append("This salary file has no player ids, so the site can't take an upload file.")
    return Made(found, facts, write_lineups(slate, found) if slate.has_ids else None)


def _fill(
    context: Context, chosen: Chosen, pool: Pool, wishes: Wishes, wanted: int, pick: Picker
) -> Made:
    slate, entries = chosen.slate, chosen.entries
    filled = fill_entries(
        slate,
        wishes,
        pick,
        entries,
        pool.started,
        wanted,
        lambda done: context.progress("Filling in entries", done / len(entries)),
    )
    if not filled.entries:
        raise InputError("No entry has a legal swap left. Ban fewer players, or leave them as is.")
    facts = [*filled.remarks, *_unproven(filled.unproven)]
    if wanted < len(filled.entries):
        facts.append(f"As you asked for {counted(wanted, 'lineup')}, entries repeat them.")
    if any(pins_of(entry, pool.started) for entry in entries):
        facts.append("Locked players stay in their slots, and count at their projections.")
    found = [lineup for _, lineup in filled.entries]
    return Made(found, facts, write_entries(slate, filled.entries))


def _unproven(number: int, which: str = "") -> list[str]:
    short = f"{which}{counted(number, 'lineup')} may be a few points short of the best"
    return [f"So tight an overlap limit is hard: {short}."] if number else []


def _points_reply(
    context: Context, chosen: Chosen, pool: Pool, wishes: Wishes, made: Made
) -> Reply:
    slate, site = chosen.slate, chosen.slate.format.site
    if chosen.entries:
        made.lineups.sort(key=lambda lineup: -slate.points_of(lineup, pool.points))
    found = made.lineups
    best, last = (slate.points_of(found[place], pool.points) for place in (0, -1))
    if chosen.entries:
        entries = counted(len(found), "entry", "entries")
        headline = f"I filled in {entries}; the best projects {best:.1f} points."
    elif len(found) > 1:
        headline = f"Your {len(found)} {site} lineups project {best:.1f} down to {last:.1f} points."
    else:
        headline = f"Your best {site} lineup projects {best:.1f} points."
    return lineups_reply(context, chosen, pool, wishes, found, headline, made.facts, made.upload)
