"""From ESPN's players to Sleeper's, whose ids all of our NFL data uses."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from analytics.league.names import DEFENCE, NameIndex
from analytics.league.nfl import Player
from storage.sources.espn import shapes

POSITIONS = {
    1: "QB",
    2: "RB",
    3: "WR",
    4: "TE",
    5: "K",
    16: DEFENCE,
    9: "DL",
    10: "DL",
    11: "LB",
    12: "DB",
    13: "DB",
}
PRO_TEAMS = {
    1: "ATL", 2: "BUF", 3: "CHI", 4: "CIN", 5: "CLE", 6: "DAL", 7: "DEN", 8: "DET",
    9: "GB", 10: "TEN", 11: "IND", 12: "KC", 13: "LV", 14: "LAR", 15: "MIA", 16: "MIN",
    17: "NE", 18: "NO", 19: "NYG", 20: "NYJ", 21: "PHI", 22: "ARI", 23: "PIT", 24: "LAC",
    25: "SF", 26: "SEA", 27: "TB", 28: "WAS", 29: "CAR", 30: "JAX", 33: "BAL", 34: "HOU",
}  # fmt: skip
# What stands in a pick that nobody has made.
NOBODY = (0, -1)

_FIRST_DEFENCE = -16000
_YOUNGEST_AGE = 20
# Sleeper drops suffixes, so one that tells ESPN's players apart does not help.
_SUFFIX = re.compile(r" ([JS]r\.?|I{2,3}|I?V)$")


@dataclass(frozen=True)
class _EspnName:
    name: str
    team: str | None
    position: str


class Directory:
    """Sleeper's players, and the ESPN ids that are known for them."""

    def __init__(self, players: Mapping[str, Player], crosswalk: Mapping[int, str]) -> None:
        self._players = players
        own = {player.espn_id: player.id for player in players.values() if player.espn_id}
        defences = {_FIRST_DEFENCE - number: code for number, code in PRO_TEAMS.items()}
        self.by_espn_id = {**own, **crosswalk, **defences}
        self.identified = set(self.by_espn_id.values())

    @cached_property
    def names(self) -> NameIndex[Player]:
        """The players, indexed by name."""
        return NameIndex(self._players.values())


class EspnMatcher:
    """Translates one season's ESPN players to ours, and remembers whom it could not."""

    def __init__(
        self, directory: Directory, year: int, listed: Iterable[shapes.EspnPlayer]
    ) -> None:
        self._directory = directory
        self._year = year
        self._listed = {
            p.id: _EspnName(
                p.full_name, PRO_TEAMS.get(p.pro_team_id), POSITIONS.get(p.default_position_id, "")
            )
            for p in listed
        }
        self._found: dict[int, str | None] = {}
        self.unmatched: dict[str, str] = {}

    def match(self, espn_id: int) -> str | None:
        """Find our id for an ESPN player, by his id or else by his name."""
        if espn_id not in self._found:
            found = self._directory.by_espn_id.get(espn_id) or self._by_name(espn_id)
            self._found[espn_id] = found
            if found is None:
                self.unmatched[_stand_in(espn_id)] = self.name(espn_id) or f"ESPN player {espn_id}"
        return self._found[espn_id]

    def roster_id(self, espn_id: int) -> str:
        """Return our id for an ESPN player, or a stand-in that holds his place on a roster."""
        return self.match(espn_id) or _stand_in(espn_id)

    def name(self, espn_id: int) -> str:
        """Return ESPN's name for a player, or nothing if it listed none."""
        return self._listed[espn_id].name if espn_id in self._listed else ""

    def position(self, espn_id: int) -> str:
        """Return ESPN's position for a player, or nothing if it listed none."""
        return self._listed[espn_id].position if espn_id in self._listed else ""

    @cached_property
    def _names(self) -> NameIndex[_EspnName]:
        return NameIndex(self._listed.values())

    def _by_name(self, espn_id: int) -> str | None:
        position = self.position(espn_id)
        if not position:
            return None
        listed = self._listed[espn_id]
        namesakes = [
            p for p in self._names.matches(_SUFFIX.sub("", listed.name)) if p is not listed
        ]
        twins = [p for p in namesakes if p.position == position]
        if twins and (listed.team is None or any(p.team == listed.team for p in twins)):
            return None
        found = self._directory.names.matches(
            listed.name, listed.team, position, may_have_moved=not twins
        )
        if len(found) != 1:
            return None
        player = found[0]
        # With an ESPN id of his own, or too young for that season, he only shares the name.
        somebody_else = (
            player.id in self._directory.identified
            or self._year - (player.birth_year or 0) < _YOUNGEST_AGE
            or (namesakes and position not in player.positions)
        )
        return None if somebody_else else player.id


def _stand_in(espn_id: int) -> str:
    return f"espn-{espn_id}"
