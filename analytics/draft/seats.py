"""A lineup's slots as bits, which is how the draft engine reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analytics.errors import InputError
from analytics.league.slots import SLOT_POSITIONS, started_positions

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


_MOST_SEATS = 62
# Who is usually started in a shared slot.
_USUAL = {
    "FLEX": ("RB", "WR"),
    "REC_FLEX": ("WR",),
    "SUPER_FLEX": ("QB",),
}


@dataclass(frozen=True, eq=False)
class Seats:
    """A league's starting slots, and which positions can fill each."""

    positions: tuple[str, ...]
    # Narrowest first, so that a player who is pushed out of one can try those after it.
    slots: tuple[str, ...]
    # For each position, a bit for every slot that it can fill.
    masks: Integers
    # For each position, how many a team usually starts.
    shares: Floats

    @classmethod
    def of(cls, slots: Sequence[str]) -> Self:
        """Build the seats for a lineup's slots, or raise InputError if there are too many."""
        if not 0 < len(slots) <= _MOST_SEATS:
            raise InputError(
                f"I can plan drafts for lineups of 1 to {_MOST_SEATS} starters,"
                f" and this league starts {len(slots)}."
            )
        positions = started_positions(slots)
        shares = dict.fromkeys(positions, 0.0)
        for slot in slots:
            usual = _USUAL.get(slot, SLOT_POSITIONS[slot])
            shares.update({position: shares[position] + 1 / len(usual) for position in usual})
        # Pushing players along is exact only where slots nest, and these two merely overlap.
        if "REC_FLEX" in slots:
            slots = ["FLEX" if slot == "WRRB_FLEX" else slot for slot in slots]
        ordered = tuple(sorted(slots, key=lambda slot: len(SLOT_POSITIONS[slot])))
        masks = [
            sum(1 << seat for seat, slot in enumerate(ordered) if position in SLOT_POSITIONS[slot])
            for position in positions
        ]
        return cls(positions, ordered, np.array(masks), np.maximum([*shares.values()], 0.5))

    @property
    def eligible(self) -> Flags:
        """Whether each position can fill each seat, as [position, seat]."""
        return (self.masks[:, None] >> np.arange(len(self.slots)) & 1).astype(bool)

    def floors(self, by_position: Floats) -> Singles:
        """Work out what each seat yields to a team that has only players of these levels."""
        floors: Singles = (self.eligible * by_position[:, None]).max(axis=0).astype(np.float32)
        return floors

    def left_open(self, kinds: Sequence[int]) -> int:
        """Return the bits of the seats that players of these positions leave empty."""
        empty = (1 << len(self.slots)) - 1
        for kind in kinds:
            options = empty & int(self.masks[kind])
            empty ^= options & -options
        return empty

    def filled_by(self, empty: int, kind: int) -> str | None:
        """Name the empty slot that one more player of this position would take, if any."""
        options = empty & int(self.masks[kind])
        return self.slots[(options & -options).bit_length() - 1] if options else None
