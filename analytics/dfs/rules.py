"""What a user's groups, exposures and FLEX rule mean, for one lineup and for the solver."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.dfs.kernels import Ints
from analytics.dfs.search import Limits
from analytics.dfs.sites import Slot
from analytics.dfs.slate import Lineup, PlayerGroup, PlayerRole, Slate, Wishes
from analytics.league.names import DEFENCE

STACKED = ("WR", "TE")
BROUGHT_BACK = ("RB", "WR", "TE")
# The rows of `ExposureCaps`.
_ROW = {"flex": 0, "captain": 1, "any": 2}


def slots_under(slate: Slate, wishes: Wishes) -> list[Slot]:
    """List the format's slots, with each FLEX narrowed to the positions that the user allows."""
    slots = list(slate.format.slots)
    for place, slot in enumerate(slots):
        if wishes.flex is not None and slot.name == "FLEX":
            positions = tuple(position for position in slot.positions if position in wishes.flex)
            slots[place] = replace(slot, positions=positions)
    return slots


def obeys(slate: Slate, wishes: Wishes, lineup: Lineup, pinned: Mapping[int, int]) -> bool:
    """Tell whether a lineup is legal and keeps every rule that concerns it alone."""
    if slate.fault_in(lineup) or not wishes.locked <= set(lineup):
        return False
    for place, (slot, index) in enumerate(zip(slots_under(slate, wishes), lineup, strict=True)):
        is_unwanted = index in wishes.banned or slate.players[index].position not in slot.positions
        if is_unwanted and place not in pinned:
            return False
    if wishes.defence_apart and faces_own_defence(
        slate, lineup, {*wishes.locked, *pinned.values()}
    ):
        return False
    return _is_stacked(slate, wishes, lineup) and all(_meets(g, lineup) for g in wishes.groups)


def faces_own_defence(slate: Slate, lineup: Sequence[int], held: Collection[int] = ()) -> bool:
    """Tell whether a defence plays against another of these players, unless both are `held`."""
    players = slate.players
    return any(
        players[other].team == players[defence].opponent and players[other].position != DEFENCE
        for defence in lineup
        if players[defence].position == DEFENCE
        for other in lineup
        if defence not in held or other not in held
    )


def group_limits(
    groups: Sequence[PlayerGroup], person: Ints, is_captain: NDArray[np.bool_], size: int
) -> Limits:
    """State groups as upper limits on picks, each of whom is a `person`, as captain or not."""

    def picks_of(who: PlayerRole) -> NDArray[np.int64]:
        in_role = who.role == "any" or is_captain == (who.role == "captain")
        return np.asarray((person == who.player) & in_role, np.int64)

    columns, rooms = [], []
    for group in groups:
        members = np.sum([np.zeros(len(person), int), *map(picks_of, group.members)], axis=0)
        reach = min(len(group.members), size * int(members.max()))
        if group.least and group.when:
            columns.append(group.least * picks_of(group.when) - members)
            rooms.append(0)
        elif group.least:
            columns.append(-members)
            rooms.append(-group.least)
        if group.most is not None and group.most < reach:
            slack = reach - group.most if group.when else 0
            columns.append(members + slack * picks_of(group.when) if group.when else members)
            rooms.append(group.most + slack)
    uses = np.array(columns, int).reshape(-1, len(person)).T
    # The search takes no negative use. Every lineup has `size` picks, so all can be raised alike.
    lift = -uses.min(axis=0, initial=0)
    uses = uses + lift
    uses[0] = 0
    return Limits(uses.astype(np.int8), (np.array(rooms, int) + size * lift).astype(np.int8))


class ExposureCaps:
    """The most lineups that each player may be in: as captain, as one of the rest, and in all."""

    def __init__(self, slate: Slate, wishes: Wishes, pinned: Collection[int] = ()) -> None:
        self._format = slate.format
        most = np.full((len(_ROW), len(slate.players)), np.inf)
        most[_ROW["any"]] = wishes.appearances or np.inf
        for limit in wishes.exposures:
            in_all = most[_ROW["any"]]
            in_all[limit.who.player] = max(in_all[limit.who.player], limit.least)
        for limit in wishes.exposures:
            if limit.most is not None:
                most[_ROW[limit.who.role], limit.who.player] = limit.most
        most[_ROW["any"], list(wishes.locked)] = np.inf
        most[:, list(pinned)] = np.inf
        self.apply = bool(np.isfinite(most).any())
        for lineup in wishes.elsewhere if self.apply else ():
            for slot, player in zip(slate.format.slots, lineup, strict=True):
                if player is not None:
                    most[int(slot.is_captain), player] -= 1
                    most[_ROW["any"], player] -= 1
        self._most = most

    def reached(self, lineups: ArrayLike) -> NDArray[np.bool_]:
        """Mark, by whether he is captain and by player, who may be in no lineup after these."""
        rows, players = np.array(lineups, int).reshape(-1, self._format.size), self._most.shape[1]
        in_all = np.bincount(rows.ravel(), minlength=players)
        as_captain = np.bincount(rows[:, 0], minlength=players) * self._format.has_captain
        full = np.array([in_all - as_captain, as_captain, in_all]) >= self._most
        return np.asarray(full[:2] | full[2])

    def allow(self, lineup: Lineup, earlier: ArrayLike) -> bool:
        """Tell whether a lineup may follow the `earlier` ones."""
        roles = [int(slot.is_captain) for slot in self._format.slots]
        return not (self.apply and self.reached(earlier)[roles, list(lineup)].any())


def _meets(group: PlayerGroup, lineup: Lineup) -> bool:
    if group.when and not group.when.is_in(lineup):
        return True
    number = sum(member.is_in(lineup) for member in group.members)
    return group.least <= number and (group.most is None or number <= group.most)


def _is_stacked(slate: Slate, wishes: Wishes, lineup: Lineup) -> bool:
    if not wishes.stack and not wishes.bring_back:
        return True
    players = [slate.players[index] for index in lineup]

    def number(team: str | None, positions: Sequence[str]) -> int:
        return sum(player.team == team and player.position in positions for player in players)

    return any(
        number(passer.team, STACKED) >= wishes.stack
        and number(passer.opponent, BROUGHT_BACK) >= wishes.bring_back
        for passer in players
        if passer.position == "QB"
    )
