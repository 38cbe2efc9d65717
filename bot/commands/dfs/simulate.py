"""/dfs simulate."""

from dataclasses import replace
from typing import Any

from analytics.dfs.contest_kinds import EntryBatch, batches_of
from analytics.dfs.opposition import compile_simulator
from analytics.dfs.rules_text import RuleBook
from analytics.errors import InputError
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.played import judged, played_contests
from bot.commands.dfs.pool import member_pool
from bot.commands.dfs.preparing import prepare_contests
from bot.commands.dfs.reply import lineups_reply
from bot.commands.dfs.slates import choose, require_dfs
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
    """Show how the asker's own lineups would fare against a contest's field."""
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
        brought = [chosen.slate.seated([who.player for who in named])]
        chosen = replace(chosen, entries=())
    elif file := lineups or (salaries if chosen.entries else None):
        brought = read_lineups(file.name, file.content, chosen.slate)
    else:
        raise InputError(
            f"Which lineups? Send {context.spell('dfs simulate', lineups='FILE')}, or list one"
            " lineup's players."
        )
    used = frozenset(index for lineup in brought for index in lineup)
    pool, said = member_pool(context, chosen, projections, ownership, used)
    entries = tuple(entry for entry in chosen.entries if entry.lineup)
    batches = [EntryBatch(None, tuple(range(len(brought))), {})]
    if [entry.lineup for entry in entries] == brought:
        batches = batches_of(chosen.slate, entries, {})
    else:
        # Another file's lineups belong to none of these entries, which can only tell the fee.
        entries = chosen.entries[:1] * len(brought)
    pool = replace(pool, entries=entries)
    played = played_contests(context, pool, batches, ContestOptions(**contest_options), None)
    reply = lineups_reply(context, chosen, pool, said, brought)
    reply = judged(context, reply, pool, played, dict(enumerate(brought)))
    # Only now, or this asker would wait for a kind of contest that he did not ask about.
    prepare_contests(context, pool)
    return reply


def warm_up() -> None:
    """Compile the simulator before anybody waits for it."""
    compile_simulator()
