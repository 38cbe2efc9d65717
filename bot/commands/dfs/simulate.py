"""/dfs simulate."""

from dataclasses import replace
from typing import Any

from analytics.dfs.contest_kinds import EntryBatch, batches_of
from analytics.dfs.rules_text import RuleBook
from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.errors import InputError
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.field import rehearse
from bot.commands.dfs.played import judged, played_contests
from bot.commands.dfs.pool import member_pool
from bot.commands.dfs.reply import lineups_reply
from bot.commands.dfs.slates import choose
from bot.commands.dfs.switch import require_dfs
from bot.replies.reply import File, Reply
from storage.sources.files.own_lineups import read_lineups
from storage.sources.files.salaries import holds_salaries
from storage.sources.files.tables import read_tops


def simulate(
    context: Context,
    lineups: File | None,
    players: str | None,
    salaries: File | None,
    projections: File | None,
    ownership: File | None,
    slate: str | None,
    **contest_options: Any,
) -> Reply:
    require_dfs(context)
    if lineups and players:
        raise InputError("Give either a file of lineups or one lineup's players, not both.")
    # An entries file lists the slate's players beside the lineups.
    if lineups and not (salaries or slate):
        has_both = any(map(holds_salaries, read_tops(lineups.name, lineups.content)))
        salaries = lineups if has_both else None
    chosen = choose(context, salaries, slate)
    if players:
        named = RuleBook(chosen.slate, 1).players(players)
        named.sort(key=lambda who: who.role != "captain")
        brought = [_seated(chosen.slate, [who.player for who in named])]
        chosen = replace(chosen, entries=())
    elif file := lineups or (salaries if chosen.entries else None):
        brought = read_lineups(file.name, file.content, chosen.slate)
    else:
        raise InputError(
            f"Which lineups? Send {context.spell('dfs simulate', lineups='FILE')}, or list one"
            " lineup's players."
        )
    used = frozenset(index for lineup in brought for index in lineup)
    pool = member_pool(context, chosen, projections, False, used)
    # Nobody is being chosen, so nobody is left out.
    pool.left_out = []
    entries = tuple(entry for entry in chosen.entries if entry.lineup)
    batches = [EntryBatch(None, tuple(range(len(brought))), {})]
    if [entry.lineup for entry in entries] == brought:
        batches = batches_of(chosen.slate, entries, {}, None)
    else:
        # Another file's lineups belong to none of these entries, which can only tell the fee.
        entries = chosen.entries[:1] * len(brought)
    chosen, options = replace(chosen, entries=entries), ContestOptions(**contest_options)
    played = played_contests(context, chosen, pool, batches, options, None, ownership)
    reply = lineups_reply(context, chosen, pool, Wishes(), brought, "", [], None, "First lineup")
    return judged(reply, played, dict(enumerate(brought)))


def warm_up() -> None:
    rehearse()


def _seated(slate: Slate, waiting: list[int]) -> Lineup:
    slots = slate.format.slots
    if len(waiting) != len(slots):
        raise InputError(f"A lineup has {len(slots)} players, and that is {len(waiting)}.")
    seats = {}
    for place in sorted(range(len(slots)), key=lambda place: len(slots[place].positions)):
        fitting = [i for i in waiting if slate.players[i].position in slots[place].positions]
        if not fitting:
            raise InputError(f"That lineup has too few players for {slots[place].name}.")
        seats[place] = fitting[0]
        waiting.remove(fitting[0])
    lineup = tuple(seats[place] for place in range(len(slots)))
    if fault := slate.fault_in(lineup):
        raise InputError(f"The site would refuse that lineup, as {fault}.")
    return lineup
