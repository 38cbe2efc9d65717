"""Finding a league's players by name, and labelling them among suggestions."""

from collections.abc import Callable, Iterable

from analytics.league.history import Team
from analytics.league.legal import not_free
from analytics.league.names import NameIndex, suggestion
from analytics.league.nfl import Player
from analytics.trades.text import Names
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore

# Being on a roster counts as this many projected points, so that a hurt star stays notable.
_ROSTERED_POINTS = 60


def name_index(snapshot: Snapshot, players: Iterable[Player]) -> NameIndex[Player]:
    """Index some players by name, preferring those whom this league would think of first."""
    return NameIndex(players, notability_of(snapshot))


@once_per_revision
def league_names(snapshot: Snapshot) -> Names:
    """Index the names of the players who could be traded in the league."""
    return Names(snapshot.league.current, snapshot.nfl.players(), notability_of(snapshot))


def owned_suggestion(snapshot: Snapshot, player: Player) -> str:
    """Label a player for autocomplete, with his position, NFL team, injury and owner."""
    if owner := owners_of(snapshot).get(player.id):
        return suggestion(player, owner.name)
    awaits_draft = player.id in not_free(snapshot.league.current, [player])
    return suggestion(player, "undrafted" if awaits_draft else "free agent")


@once_per_revision
def owners_of(snapshot: Snapshot) -> dict[str, Team]:
    """Map each player to the team that holds him, or has just taken him in an open draft."""
    season = snapshot.league.current
    teams = {team.id: team for team in season.teams}
    owners = {player: team for team in season.teams for player in team.players}
    for pick in season.open_draft.picks if season.open_draft else ():
        if pick.player and pick.team is not None and pick.team in teams:
            owners[pick.player] = teams[pick.team]
    return owners


@once_per_revision
def notability_of(snapshot: Snapshot) -> Callable[[Player], float]:
    """Make the measure of how notable a player is: his projected season, and being rostered."""
    season, owners = snapshot.league.current, owners_of(snapshot)
    # Sleeper's own figures, since a league's imports are not what the answer rests on.
    nfl = NflStore(snapshot.store, snapshot.league.world)
    lines = nfl.projections(season.week_ahead[0]) or nfl.projections(season.year)
    points = lines.points(season.rules.scoring) if lines else {}

    def notability(player: Player) -> float:
        known = max(points.get(player.id, 0), 0) + bool(player.team)
        return known + _ROSTERED_POINTS if player.id in owners else known

    return notability
