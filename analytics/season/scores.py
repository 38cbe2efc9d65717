"""Where this week's games stand: the points so far, and who is left to play."""

import math
from dataclasses import dataclass

from analytics.league.history import Team
from analytics.season.state import SeasonState


@dataclass(frozen=True)
class TeamScore:
    """One team's week so far."""

    team: Team
    # In a two-week round, both weeks'.
    points: float
    # Its starters whose games are under way or still to come. In best ball, all of its players.
    to_play: tuple[str, ...]
    # Whether a slot will score nothing as it is set, though there is still time to fill it.
    has_open_slot: bool

    def needs(self, rival: "TeamScore") -> float:
        """Find the points, to a tenth, that would put the team ahead of a rival's score so far."""
        return math.floor(round(10 * (rival.points - self.points), 3) + 1) / 10


def team_score(state: SeasonState, team: Team) -> TeamScore:
    """Read a team's points so far, and list those who can still add to them this week."""
    so_far = state.so_far
    counted = so_far.starters[team.id]
    if state.rules.best_ball:
        counted = tuple(p for p in team.players if p not in (*team.reserve, *team.taxi))
    to_play = tuple(
        player
        for player in counted
        if player and so_far.left.get(player, 1) > 0
        if so_far.scored.get(player) or state.absence(player) in (None, "not expected to play")
    )
    carried = float(state.standings.carried[state.index[team.id]])
    points = round(so_far.points.get(team.id, 0.0) + carried, 2)
    idle = [p for p in counted if p not in to_play and p not in so_far.left]
    can_fill = so_far.open and not state.rules.best_ball
    return TeamScore(team, points, to_play, bool(idle) and can_fill)


def has_begun(state: SeasonState) -> bool:
    """Tell whether any of this week's games has kicked off, or any points are on the board."""
    return bool(state.so_far.left) or any(state.so_far.points.values())
