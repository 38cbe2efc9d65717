"""What applies to a user's lineups without his asking."""

from collections.abc import Sequence, Set
from dataclasses import replace

from analytics.dfs.entries import Mode, is_blank
from analytics.dfs.slate import Entry, Slate, Wishes
from analytics.errors import InputError
from analytics.words import listing


def with_news(
    slate: Slate, wishes: Wishes, absent: Set[int], started: Set[int], has_entries: bool
) -> Wishes:
    """Ban those whose game has begun, and the absent unless they are locked."""
    late = wishes.locked & started
    if late and not has_entries:
        raise InputError(
            f"Too late to lock {listing([slate.players[i].name for i in sorted(late)])}: the game"
            " has begun. To swap around players whom you already have, send your entries file."
        )
    # Entries that hold a player whose game has begun keep him, and no other can add him.
    banned = wishes.banned | (absent - wishes.locked) | started
    return replace(wishes, locked=wishes.locked - late, banned=frozenset(banned))


def with_usual_rules(
    slate: Slate, wishes: Wishes, overlap: int | None, is_tournament: bool, allows_defence: bool
) -> Wishes:
    """Add a contest's usual `overlap`, and keep a tournament's defence from its own players.

    Locked players use up the usual limit, so it leaves room beside them. In a single game every
    defence has opponents in the lineup.
    """
    if wishes.overlap is None and overlap is not None:
        room = min(len(wishes.locked) + 3, slate.format.size - 1)
        wishes = replace(wishes, overlap=max(overlap, room))
    if is_tournament and not allows_defence and not slate.format.has_captain:
        wishes = replace(wishes, defence_apart=True)
    return wishes


def usual_mode(entries: Sequence[Entry], lineups: int, can_swap: bool) -> Mode:
    """Choose what becomes of the lineups in an entries file. Asking for fewer replaces them."""
    if lineups < len(entries):
        return "rebuild"
    return "late-swap" if can_swap else "repair"


def needs_contests(entries: Sequence[Entry], started: Set[int], mode: Mode, kinds: int) -> bool:
    """Tell whether a file's named contests should guide it, though no goal was given.

    The most points suit neither a late swap nor new lineups for several `kinds` of contest.
    """
    if mode == "late-swap":
        return kinds > 0
    return kinds > 1 and (mode == "rebuild" or any(is_blank(each, started) for each in entries))
