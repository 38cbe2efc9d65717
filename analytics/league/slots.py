"""Who may start where, and the best way to fill a lineup."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

POSITIONS = ("QB", "RB", "WR", "TE", "K", "DEF", "DL", "LB", "DB")
# Free agents here are as good as anyone's backup.
STREAMED = ("K", "DEF")

SLOT_POSITIONS: Mapping[str, tuple[str, ...]] = {
    **{position: (position,) for position in POSITIONS},
    "FLEX": ("RB", "WR", "TE"),
    "WRRB_FLEX": ("RB", "WR"),
    "REC_FLEX": ("WR", "TE"),
    "SUPER_FLEX": ("QB", "RB", "WR", "TE"),
    "IDP_FLEX": ("DL", "LB", "DB"),
}

_SLOT_LABELS = {
    "WRRB_FLEX": "RB/WR",
    "REC_FLEX": "WR/TE",
    "SUPER_FLEX": "Superflex",
    "IDP_FLEX": "IDP",
}


def slot_label(slot: str) -> str:
    """Name a lineup slot as managers do."""
    return _SLOT_LABELS.get(slot, slot)


def can_fill(slot: str, positions: Collection[str]) -> bool:
    """Say whether a player of these positions may start in a slot."""
    return any(position in positions for position in SLOT_POSITIONS[slot])


def started_positions(slots: Iterable[str]) -> tuple[str, ...]:
    """List the positions that can start somewhere, in the usual order."""
    wanted = {position for slot in slots for position in SLOT_POSITIONS[slot]}
    return tuple(position for position in POSITIONS if position in wanted)


def fill_slots(
    slots: Sequence[str], ranked: Iterable[tuple[str, tuple[str, ...]]]
) -> list[str | None]:
    """Fill each slot with an id or None, from (player id, positions) pairs given best first.

    Taking each player who fits, after moving others between slots, is exact for any mix of flex
    slots, because the sets of players who can start together form a matroid. Pass the slots of
    every team to find a whole league's starters.
    """
    kinds = sorted(set(slots), key=lambda slot: (len(SLOT_POSITIONS[slot]), slot))
    room = {kind: slots.count(kind) for kind in kinds}
    seated: dict[str, list[tuple[str, tuple[str, ...]]]] = {kind: [] for kind in kinds}

    @cache
    def open_to(positions: tuple[str, ...]) -> list[str]:
        return [kind for kind in kinds if can_fill(kind, positions)]

    def seat(player: tuple[str, tuple[str, ...]], tried: set[str]) -> bool:
        options = [kind for kind in open_to(player[1]) if kind not in tried]
        for kind in options:
            if len(seated[kind]) < room[kind]:
                seated[kind].append(player)
                return True
        tried.update(options)
        for kind in options:
            for index in reversed(range(room[kind])):
                if seat(seated[kind][index], tried):
                    del seated[kind][index]
                    seated[kind].append(player)
                    return True
        return False

    empty = len(slots)
    shut_out: set[tuple[str, ...]] = set()
    for player in ranked:
        if not empty:
            break
        if player[1] not in shut_out and seat(player, set()):
            empty -= 1
        else:
            shut_out.add(player[1])
    return [seated[slot].pop(0)[0] if seated[slot] else None for slot in slots]
