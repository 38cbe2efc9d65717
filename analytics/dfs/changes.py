"""How an entry's new lineup differs from its old one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from analytics.dfs.slate import Entry, Lineup, PlayerRole, Slate


@dataclass(frozen=True)
class EntryChange:
    """The players who left an entry, and those who came."""

    entry: Entry
    removed: list[PlayerRole]
    added: list[PlayerRole]


def roles_in(slate: Slate, players: Sequence[int | None]) -> list[PlayerRole]:
    """List who is in a lineup. Only in a single game does it matter in which slot."""
    roles = []
    for slot, player in zip(slate.format.slots, players, strict=True):
        if player is not None and slate.format.has_captain:
            roles.append(PlayerRole(player, "captain" if slot.is_captain else "flex"))
        elif player is not None:
            roles.append(PlayerRole(player))
    return roles


def change_of(slate: Slate, entry: Entry, lineup: Lineup) -> EntryChange | None:
    """Work out who left an entry and who came, or return None if nobody did."""
    before, after = roles_in(slate, entry.players), roles_in(slate, lineup)
    removed = [who for who in before if who not in after]
    added = [who for who in after if who not in before]
    return EntryChange(entry, removed, added) if added else None


def seated_like(
    slate: Slate, lineup: Lineup, before: Sequence[int | None], pinned: Collection[int]
) -> Lineup:
    """Put each player back in the slot that he had, where the lineup allows it."""
    seats, slots, players = list(lineup), slate.format.slots, slate.players
    for place, player in enumerate(before):
        if player is None or player not in seats or place in pinned:
            continue
        other = seats.index(player)
        same_role = slots[place].is_captain == slots[other].is_captain
        same_position = players[player].position == players[seats[place]].position
        if other not in pinned and same_role and (same_position or slots[place] == slots[other]):
            seats[place], seats[other] = player, seats[place]
    return tuple(seats)
