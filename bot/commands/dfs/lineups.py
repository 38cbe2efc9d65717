"""/dfs lineups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from analytics.dfs import defaults
from analytics.dfs.contest_kinds import EntryBatch, batches_of
from analytics.dfs.entries import Approach, Filled, Mode, fill_entries, make_lineups, pins_of
from analytics.dfs.pool import PlayerPool
from analytics.dfs.rules_text import RuleBook, appearances
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import Solver, most_points
from analytics.errors import InputError
from analytics.words import count as counted
from analytics.words import listing
from bot.commands.catalog.dfs import is_for_a_contest
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.pool import member_pool
from bot.commands.dfs.preparing import prepare_contests
from bot.commands.dfs.reply import lineups_reply, rules_facts
from bot.commands.dfs.reports import with_changes, with_reports
from bot.commands.dfs.slates import choose, require_dfs
from bot.replies.dfs_sources import SourceNotes, left_out
from bot.replies.reply import File, Reply
from bot.snapshot.dfs import ChosenSlate
from storage.sources.files.tables import read_sheets
from storage.sources.files.uploads import write_entries, write_lineups

if TYPE_CHECKING:
    from analytics.dfs.arena import Method


@dataclass(frozen=True)
class LineupRequest:
    """A question about lineups, once its files and rules are read."""

    context: Context
    chosen: ChosenSlate
    pool: PlayerPool
    said: SourceNotes
    rules: RuleBook
    wishes: Wishes
    wanted: int
    mode: Mode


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
    rules: str | None,
    mode: Mode | None,
    slate: str | None,
    forget_projections: bool,
    ownership: File | None,
    method: "Method | None",
    **contest_options: Any,
) -> Reply:
    """Make lineups, or fill in an entries file, for the most points or against a field."""
    require_dfs(context)
    options = ContestOptions(**contest_options)
    for_points = not is_for_a_contest({"goal": goal, "mode": mode, **contest_options})
    if for_points and (options.are_given or ownership or method or mode == "late-swap"):
        raise InputError(
            "The most points takes no account of the contest or of ownership. Set goal to"
            " double-up or tournament."
        )
    chosen = choose(context, salaries, slate)
    entries, wanted = chosen.entries, _wanted(chosen, count)
    if mode and not entries:
        raise InputError("mode is for the lineups in an entries file. Send yours as salaries.")
    book = RuleBook(chosen.slate, wanted)
    book.locked.update(book.players(lock))
    book.banned.update(book.players(ban))
    book.read(rules)
    pool, said = member_pool(
        context, chosen, projections, ownership, book.wishes().locked, forget=forget_projections
    )
    # A file may be days old, so the news about a player overrides its rules for him.
    gone = pool.out | pool.started | book.wishes().banned
    book.read_lines({index: own for index, own in pool.upload.rules.items() if index not in gone})
    wishes = replace(
        book.wishes(),
        stack=stack or 0,
        bring_back=bring_back or 0,
        overlap=overlap,
        appearances=None if exposure is None else appearances(exposure, wanted),
    )
    absent = pool.out | pool.unprojected | pool.zeroed
    wishes = defaults.with_news(chosen.slate, wishes, absent, pool.started, bool(entries))

    batches = batches_of(chosen.slate, entries, book.contests)
    _check_contests(book, batches)
    kinds = sum(batch.preset is not None for batch in batches)
    can_swap = bool(pool.live) and goal != "points" and (kinds > 0 or not for_points)
    mode = mode or defaults.usual_mode(entries, wanted, can_swap)
    request = LineupRequest(context, chosen, pool, said, book, wishes, wanted, mode)
    by_name = goal is None and (
        book.contests or defaults.needs_contests(entries, pool.started, mode, kinds)
    )
    prepare_contests(context, pool)
    if for_points and not by_name:
        return _for_points(request)
    if not entries:
        # Rules that nothing can meet are refused before the long work starts.
        _fill(request, [Approach([0], most_points(pool.points), wishes)])
        batches = [EntryBatch(None, tuple(range(wanted)), {})]
    return _for_contests(request, batches, options, goal, method)


def warm_up() -> None:
    """Compile the solver, and load the tables of text encodings, before anybody waits."""
    read_sheets("slate.csv", b"Name,Salary\nSam Reed,5000\n")
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 100) for i in range(6)]
    Solver(Slate("dk-showdown", tuple(players))).best(range(6))


def _wanted(chosen: ChosenSlate, count: int | None) -> int:
    rules = chosen.slate.format
    if chosen.entries:
        return min(count or len(chosen.entries), len(chosen.entries))
    if count and count > rules.lineups_per_file:
        raise InputError(
            f"{rules.site} takes at most {rules.lineups_per_file} lineups in a file. Ask for fewer."
        )
    return count or 1


def _check_contests(book: RuleBook, batches: Sequence[EntryBatch]) -> None:
    known = [contest_id for batch in batches for contest_id in batch.contests]
    if unknown := sorted(book.contests.keys() - known):
        step = f"It has {listing(known, most=8)}." if known else "Send one as salaries."
        raise InputError(f"Contest {unknown[0][:40]} is in no entries file that you sent. {step}")


def _for_points(request: LineupRequest) -> Reply:
    chosen, points = request.chosen, request.pool.expected
    slate, site = chosen.slate, chosen.slate.format.site
    numbers = range(len(chosen.entries) or request.wanted)
    filled = _fill(request, [Approach(numbers, most_points(points), request.wishes)])
    found = list(filled.lineups.values())
    if chosen.entries or any(limit.least for limit in request.wishes.exposures):
        found.sort(key=lambda lineup: -slate.points_of(lineup, points))
    best, last = (slate.points_of(found[place], points) for place in (0, -1))
    if filled.revised:
        headline = f"The best projects {best:.1f} points."
    elif chosen.entries:
        entries = counted(len(found), "entry", "entries")
        headline = f"I filled in {entries}; the best projects {best:.1f} points."
    elif len(found) > 1:
        headline = f"Your {len(found)} {site} lineups project {best:.1f} down to {last:.1f} points."
    else:
        headline = f"Your best {site} lineup projects {best:.1f} points."
    if not chosen.entries:
        filled.lineups = dict(enumerate(found))
    reply = replace(_reply(request, filled, found, "Best lineup"), headline=headline)
    reply = with_changes(reply, slate, filled, request.mode)
    if len(found) == 1:
        return reply
    return with_reports(reply, request.pool, filled.lineups, filled.changes, {})


def _for_contests(
    request: LineupRequest,
    batches: Sequence[EntryBatch],
    options: ContestOptions,
    goal: str | None,
    method: "Method | None",
) -> Reply:
    # The simulator's modules take long to import, and the most points need none of them.
    from analytics.dfs.arena import usual_overlap
    from analytics.dfs.duplicates import expected_duplicates
    from analytics.dfs.opposition import approach_for
    from bot.commands.dfs.played import judged, played_contests

    context, chosen, pool, wishes = request.context, request.chosen, request.pool, request.wishes
    played = played_contests(context, pool, batches, options, goal)
    asker, approaches = (context.caller.server, context.caller.member), []

    def progress(done: float) -> None:
        context.progress("Simulating the field", done)

    for each in played:
        is_varied = min(request.wanted, len(each.batch.numbers)) > 1 and not pool.started
        usual = defaults.with_usual_rules(
            chosen.slate,
            wishes,
            usual_overlap(chosen.slate.format.size) if is_varied else None,
            is_tournament=each.aim == "tournament",
            allows_defence=request.rules.defence_apart is False,
        )
        approaches.append(
            approach_for(each.arena, each.batch.numbers, usual, each.aim, method, asker, progress)
        )
    filled = _fill(request, approaches)
    if len(filled.revised) < len(filled.lineups):
        request.said.details += _usual_notes(wishes, [approach.usual for approach in approaches])
    reply = _reply(request, filled, list(filled.lineups.values()), "First lineup")
    reply = judged(context, reply, pool, played, filled.lineups)
    reply = with_changes(reply, chosen.slate, filled, request.mode)
    against_field = {}
    for each in played:
        arena, own = each.arena, each.own(filled.lineups)
        opponents = arena.contest.size - arena.entries
        copies = expected_duplicates(
            arena.ownership, arena.contest.kind, [*own.values()], opponents
        )
        for number, expected in zip(own, copies, strict=True):
            against_field[number] = (arena.owned.tolist(), expected)
    return with_reports(reply, pool, filled.lineups, filled.changes, against_field)


def _usual_notes(wishes: Wishes, usual: Sequence[Wishes]) -> list[str]:
    notes = []
    for rules in usual:
        if rules.overlap != wishes.overlap:
            notes.append(
                f"No two lineups share more than {rules.overlap} players; overlap sets that."
            )
        if rules.defence_apart != wishes.defence_apart:
            notes.append(
                "Tournament defences avoid your own players, unless a rule says"
                ' "allow defence against my players".'
            )
    return list(dict.fromkeys(notes))


def _fill(request: LineupRequest, approaches: Sequence[Approach]) -> Filled:
    context, slate, pool = request.context, request.chosen.slate, request.pool
    entries, wishes = request.chosen.entries, request.wishes
    step = "Filling in entries" if entries else "Finding lineups"

    def progress(done: int) -> None:
        context.progress(step, done / (len(entries) or request.wanted))

    try:
        if not entries:
            return make_lineups(slate, wishes, approaches[0], progress)
        # Lacking a projection is no news of a player, so an entry that has him may keep him.
        tolerated = frozenset(pool.unprojected - pool.out - request.rules.wishes().banned)
        filled = fill_entries(
            slate,
            wishes,
            approaches,
            entries,
            pool.started,
            request.mode,
            request.wanted,
            progress,
            tolerated,
        )
    except InputError as error:
        raise InputError(" ".join([str(error), *left_out(pool)])) from error
    if not filled.lineups:
        raise InputError("No entry has a legal swap left. Ban fewer players, or leave them as is.")
    return filled


def _reply(request: LineupRequest, filled: Filled, found: Sequence[Lineup], first: str) -> Reply:
    chosen, pool = request.chosen, request.pool
    slate, entries, facts, upload = chosen.slate, chosen.entries, list(filled.remarks), None
    if filled.unproven:
        which = f"{'' if entries else 'the last '}{counted(filled.unproven, 'lineup')}"
        facts.append(
            f"So tight an overlap limit is hard: {which} may be a few points short of the best."
        )
    if entries:
        upload = write_entries(slate, [(entries[n], each) for n, each in filled.lineups.items()])
        if request.wanted < len(filled.lineups) - len(filled.revised):
            facts.append(
                f"As you asked for {counted(request.wanted, 'lineup')}, entries repeat them."
            )
        if any(pins_of(entry, pool.started) for entry in entries):
            worth = "with their points so far" if pool.live else "and count at their projections"
            facts.append(f"Locked players stay in their slots, {worth}.")
    elif slate.has_ids:
        upload = write_lineups(slate, found)
    else:
        facts.append("This salary file has no player ids, so the site can't take an upload file.")
    name = f"{slate.format.site.lower()}-{'entries' if entries else 'lineups'}.csv"
    reply = lineups_reply(request.context, chosen, pool, request.said, found, first)
    return replace(
        reply,
        facts=[*facts, *reply.facts, *rules_facts(request.rules, request.wishes)],
        details=[*reply.details, *left_out(pool)],
        files=[File(name, upload)] if upload else [],
    )
