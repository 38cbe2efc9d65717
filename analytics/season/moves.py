"""Roster moves within the league's limit: whom a team can best spare."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.league.slots import STREAMED
from analytics.season.state import SeasonState

# Parts players who are all below what free agents offer.
_DEPTH = 0.05
# In a dynasty league, players in their first two seasons are held for their future.
_PROSPECT_SEASONS = 2
# Where players are kept, a level above a free agent's counts for so many games of later seasons.
_GAMES_LATER = 10


@dataclass(frozen=True)
class LegalRoster:
    players: tuple[str, ...]
    # Cut to make room, the easiest to spare first.
    drops: tuple[str, ...]


class RosterMoves:
    """Build it once for a state (milliseconds); each answer then takes microseconds."""

    def __init__(self, state: SeasonState) -> None:
        self._state = state
        ids = list(state.outlooks)
        forecast = state.forecast(ids)
        floors = np.array([state.stand_ins.get(o.position, np.inf) for o in forecast.outlooks])
        means = forecast.means
        above = np.maximum(means - forecast.availability * np.minimum(floors, 1e9), 0).sum(axis=0)
        totals = means.sum(axis=0) * np.isfinite(floors)
        # A rough worth, whatever the roster: points above a free agent over the weeks left.
        self.worth: dict[str, float] = dict(
            zip(ids, (above + _DEPTH * totals).tolist(), strict=True)
        )
        self.this_week: dict[str, float] = dict(
            zip(ids, means[:1].sum(axis=0).tolist(), strict=True)
        )

    def later(self, player: str) -> float:
        """A rough worth in the seasons to come, which a star keeps while he is out."""
        state, outlook = self._state, self._state.outlooks.get(player)
        if state.rules.kind == "redraft" or outlook is None or outlook.position in STREAMED:
            return 0.0
        return _GAMES_LATER * max(outlook.level - state.stand_ins.get(outlook.position, np.inf), 0)

    def spare(self, team: int, players: Sequence[str], keep: Collection[str] = ()) -> list[str]:
        """Those whose going frees a roster spot, the easiest to spare first."""
        state, held = self._state, self._state.season.team(team)
        away = {*held.reserve, *held.taxi}
        active = [player for player in players if player not in away]
        position = {p: state.players[p].position for p in active if p in state.players}
        depth, needed = Counter(position.values()), Counter(state.rules.slots)

        def reluctance(player: str) -> tuple[bool, bool, bool, float]:
            last = player in position and depth[position[player]] <= needed[position[player]]
            worth = self.worth.get(player, 0.0) + self.later(player)
            return player in keep, last, self.is_prospect(player), worth

        return sorted(active, key=reluctance)

    def is_prospect(self, player: str) -> bool:
        state = self._state
        rookie = state.players[player].rookie_season if player in state.players else None
        young = rookie is not None and state.season.year - rookie < _PROSPECT_SEASONS
        return state.rules.kind == "dynasty" and young

    def after(
        self, team: int, add: Sequence[str] = (), remove: Collection[str] = ()
    ) -> LegalRoster:
        """The roster after a move. A team that is already over the limit only may not grow."""
        held = self._state.season.team(team)
        players = list(dict.fromkeys([*(p for p in held.players if p not in remove), *add]))
        away = {*held.reserve, *held.taxi}
        limit = max(self._state.rules.roster_size, len(set(held.players) - away))
        drops = []
        for _ in range(len(set(players) - away) - limit):
            drops.append(self.spare(team, players, keep=add)[0])
            players.remove(drops[-1])
        return LegalRoster(tuple(players), tuple(drops))
