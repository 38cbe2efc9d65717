"""Which of all the NFL's players, past ones too, a row of a file is about."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from analytics.league.names import NameIndex
from analytics.league.nfl import Player

_OFFENCE = frozenset({"QB", "RB", "WR", "TE"})
_DEFENDERS = frozenset({"DL", "LB", "DB"})


class Matcher:
    """Finds the player whom a row of a file names, in any season."""

    def __init__(self, players: Iterable[Player]) -> None:
        everyone = list(players)
        self._index = NameIndex(everyone)
        self._by_surname: dict[str, list[Player]] = {}
        for player in everyone:
            self._by_surname.setdefault(_surname(player.name), []).append(player)

    def candidates(
        self, name: str, positions: Collection[str], team: str, season: int, active: Collection[str]
    ) -> list[Player]:
        """List the players whom a row could mean. Only a list of one is a match.

        `active` are those known to belong to that season. No `positions` means any.
        """
        if set(positions) == {"DEF"}:
            return self._index.matches(name, team, "DEF")
        namesakes = self._index.matches(name) or [
            p for p in self._by_other_first_name(name) if p.id in active and p.position in positions
        ]
        found = {p.id: p for p in (*namesakes, *self._index.matches(name, team))}.values()
        begun = [p for p in found if p.id in active or (p.rookie_season or 0) <= season]
        fitting = [p for p in begun if not positions or set(p.positions) & set(positions)]
        # Sources disagree on the positions of some players, within one side of the ball.
        side = next((s for s in (_OFFENCE, _DEFENDERS) if s.issuperset(positions)), frozenset())
        moved = [p for p in begun if p.id in active and p.position in side]
        left = [p for p in fitting if p.id in active] or moved or fitting
        return [p for p in left if team and p.team == team] or left

    def _by_other_first_name(self, name: str) -> list[Player]:
        """Find Mitchell for Mitch. An index does that only within a team, so all share one."""
        family = {player.id: player for player in self._by_surname.get(_surname(name), ())}
        together = NameIndex(replace(player, team="FA") for player in family.values())
        return [family[player.id] for player in together.matches(name, "FA")]


def _surname(name: str) -> str:
    return "".join(name.casefold().split()[1:2])
