"""Roster moves within the league's limits: whom a team can best spare."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from analytics.league.legal import (
    Move,
    may_drop,
    may_go_on_reserve,
    may_join_taxi,
    must_leave_reserve,
    why_illegal,
)
from analytics.league.market import Opinions
from analytics.season.state import SeasonState
from analytics.value.values import Values, values_of


@dataclass(frozen=True)
class LegalRoster:
    """A roster after a trade, within the league's limits."""

    players: tuple[str, ...]
    # Cut to make room, the easiest to spare first.
    drops: tuple[str, ...]
    # All that it takes to get there. None where these rosters will not play.
    move: Move | None = None


class RosterMoves:
    """Finds the drops and stashes that make a move legal. Build it once for a state.

    Without the league's `values`, players are valued by the state alone.
    """

    def __init__(self, state: SeasonState, values: Values | None = None) -> None:
        self._state = state
        self.values = values or values_of(state, Opinions())
        self._worths: dict[str, tuple[float, float]] = {}

    def spare(self, move: Move) -> list[str]:
        """List who could be dropped to free a spot after a move, the least valuable first.

        Newcomers, and those without whom a slot could not be filled, come last.
        """
        state, active = self._state, self._active(move)
        position = {p: state.players[p].position for p in active if p in state.players}
        depth, needed = Counter(position.values()), Counter(state.rules.slots)

        def reluctance(player: str) -> tuple[bool, bool, tuple[float, float]]:
            last = player in position and depth[position[player]] <= needed[position[player]]
            return player in move.gets, last, self._worth(player)

        return sorted((p for p in active if may_drop(state.situation, move, p)), key=reluctance)

    def after(
        self, team: int, add: Sequence[str] = (), remove: Collection[str] = ()
    ) -> LegalRoster:
        """Find the roster after a trade, with whatever it takes to make room."""
        held = self._state.season.team(team)
        gets = tuple(player for player in dict.fromkeys(add) if player not in held.players)
        gives = tuple(player for player in held.players if player in remove and player not in add)
        move = self.with_room(Move(team, "trade", gets, gives))
        players = (p for p in (*held.players, *gets) if p not in (*gives, *move.drops))
        return LegalRoster(tuple(players), move.drops, move)

    def with_room(self, move: Move) -> Move:
        """Complete a move with what the roster's limits call for, dropping as few as possible.

        Where nobody can go, it stays illegal.
        """
        state = self._state
        fit = must_leave_reserve(state.situation, state.season.team(move.team or 0))
        move = replace(move, off_reserve=tuple(p for p in fit if p not in move.gives))
        while full := [o for o in why_illegal(state.situation, move) if o.kind == "no room"]:
            roomier = self._free_a_spot(move, full[0].position)
            if roomier is None:
                break
            move = roomier
        return move

    def _worth(self, player: str) -> tuple[float, float]:
        """Look up a player's value and, to part equals, his points over the weeks left."""
        if player not in self._worths:
            points = sum(self.values.points_by_week(player).values())
            self._worths[player] = self.values.of(player).total, points
        return self._worths[player]

    def _without(self, move: Move, player: str) -> Move:
        """Take a player off the active roster: to the taxi squad if he may go, else dropped."""
        if self._taxi_takes(move, player):
            return replace(move, to_taxi=(*move.to_taxi, player))
        return replace(move, drops=(*move.drops, player))

    def to_reserve(self, move: Move, position: str | None = None) -> Move | None:
        """Put a player who is out in an open reserve slot, if there are both."""
        state, held = self._state, self._state.season.team(move.team or 0)
        staying = {*held.reserve} - {*move.off_reserve, *move.gives, *move.drops}
        if len(staying) + len(move.to_reserve) >= state.rules.reserve:
            return None
        hurt = [
            state.players[p]
            for p in self._at(position, self._active(move))
            if may_go_on_reserve(state.situation, move, p) and state.players[p].is_out
        ]
        if not hurt:
            return None
        # Somebody who is only out this week would soon have to come off again.
        longest = min(hurt, key=lambda player: (player.injury == "Out", player.id))
        return replace(move, to_reserve=(*move.to_reserve, longest.id))

    def _free_a_spot(self, move: Move, position: str | None) -> Move | None:
        """Make room for one player: by reserve if possible, else by taxi squad or a drop."""
        if stashed := self.to_reserve(move, position):
            return stashed
        on_taxi = {player for team in self._state.season.teams for player in team.taxi}
        arriving = [p for p in self._active(move) if p in on_taxi and self._taxi_takes(move, p)]
        leaving = self._at(position, arriving) or self._at(position, self.spare(move))
        return self._without(move, leaving[0]) if leaving else None

    def _taxi_takes(self, move: Move, player: str) -> bool:
        state, held = self._state, self._state.season.team(move.team or 0)
        taken = len({*held.taxi, *move.to_taxi} - {*move.gives})
        return taken < state.rules.taxi and may_join_taxi(state.situation, player)

    def _active(self, move: Move) -> list[str]:
        held = self._state.season.team(move.team or 0)
        away = {*held.reserve, *held.taxi} - {*move.off_reserve}
        away.update(move.gives, move.drops, move.to_reserve, move.to_taxi)
        return [player for player in (*held.players, *move.gets) if player not in away]

    def _at(self, position: str | None, players: Sequence[str]) -> list[str]:
        """Keep the players at a position, or all of them if none is given."""
        if position is None:
            return list(players)
        known = self._state.players
        return [p for p in players if p in known and known[p].position == position]
