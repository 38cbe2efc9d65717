"""Starting slots that will score nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from analytics.league.names import injury_tag, tagged_name
from analytics.league.nfl import Player
from analytics.league.slots import slot_label


@dataclass(frozen=True)
class LineupWarning:
    """A starting slot that will score nothing, and why."""

    kind: Literal["empty", "bye", "out", "no team"]
    slot: str
    player: Player | None = None

    def __str__(self) -> str:
        if self.player is None:
            return f"{slot_label(self.slot)} slot is empty"
        state = {"bye": "is on bye", "out": "is out", "no team": "has no NFL team"}[self.kind]
        tag = injury_tag(self.player)
        if self.kind == "out" and tag.lower().startswith("out"):
            return f"{self.player.name} is {tag.lower()}"
        return f"{tagged_name(self.player)} {state}"


def lineup_warnings(
    slots: Sequence[str],
    starters: Sequence[str | None],
    players: Mapping[str, Player],
    teams: Mapping[str, str],
    playing: Collection[str],
    locked: Collection[str],
) -> list[LineupWarning]:
    """List a lineup's empty slots and the starters who won't play, but for those `locked` in.

    `teams` is each player's NFL team; `playing` the teams with a game, empty if unknown.
    """
    warnings = []
    for slot, starter in zip(slots, starters, strict=True):
        if starter is None:
            warnings.append(LineupWarning("empty", slot))
        elif starter not in locked and (player := players.get(starter)):
            if starter not in teams:
                warnings.append(LineupWarning("no team", slot, player))
            elif playing and teams[starter] not in playing:
                warnings.append(LineupWarning("bye", slot, player))
            elif player.is_out:
                warnings.append(LineupWarning("out", slot, player))
    return warnings
