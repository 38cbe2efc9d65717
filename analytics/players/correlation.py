"""Players' normal scores as sums of independent ones, which is valid for any set of players.

Each game has a few factors, which lift both sides or lift one and sink the other; they give the
correlation between opponents. Teammates' own scores are then mixed to give the rest of theirs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.players.calibration import Floats
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook

LINKED = ("QB", "RB", "WR", "TE", "K", "DEF")


@dataclass(frozen=True)
class Mixing:
    # [side, player, factor]
    loadings: Floats
    # Both [week, player].
    games: NDArray[np.int64]
    sides: NDArray[np.int64]
    # Player p takes `weights` of the own scores of `sources`, both at starts[p]:starts[p + 1].
    starts: NDArray[np.int64]
    sources: NDArray[np.int64]
    weights: Floats
    # The player by whose luck each is hurt, rises and fades: himself, unless he is a twin.
    lucks: NDArray[np.int64]

    def correlation(self, week: int) -> Floats:
        """Work out the correlation of players' normal scores in a week, [player, player]."""
        players = np.arange(len(self.starts) - 1)
        own = np.zeros((len(players), len(players)))
        own[np.repeat(players, np.diff(self.starts)), self.sources] = self.weights
        shared = self.loadings[self.sides[week], players]
        same_game = self.games[week][:, None] == self.games[week]
        correlation: Floats = own @ own.T + same_game * (shared @ shared.T)
        return correlation


def involvement(positions: ArrayLike, relative_levels: ArrayLike) -> Floats:
    """A pair's correlation is their positions' times each one's involvement, 1 for a regular."""
    by_level = np.sqrt(np.clip(relative_levels, 0, np.where(np.isin(positions, "QB"), 1, 1.5)))
    return np.where(np.isin(positions, ("K", "DEF")), 1.0, by_level)


def mixing(
    model: PlayerModel,
    outlooks: Sequence[Outlook],
    relative_levels: Floats,
    weeks: Sequence[Opponents],
    twins: Mapping[int, int],
) -> Mixing:
    """Work out how to mix independent draws so that teammates and opponents are correlated.

    Each key of `twins` is added again after the others, with the luck of the player that it names.
    """
    positions = [o.position for o in outlooks]
    linked = np.array([o.position in LINKED and bool(o.team) for o in outlooks], bool)
    kinds = np.array([LINKED.index(p) if p in LINKED else 0 for p in positions], int)
    involved = involvement(positions, relative_levels) * linked
    values, vectors = np.linalg.eigh(_by_position(model.opponents))
    loadings = involved[:, None] * (vectors * np.sqrt(np.abs(values)))[kinds]

    teams: dict[str, list[int]] = {}
    # A player's luck reaches only the teammates after him, so those who exchange theirs come last.
    for player, outlook in sorted(enumerate(outlooks), key=lambda each: each[0] in twins):
        if outlook.team and linked[player]:
            teams.setdefault(outlook.team, []).append(player)
    sources = [[player] for player in range(len(outlooks))]
    weights = [np.ones(1)] * len(outlooks)
    if teams:
        squads = _padded([*teams.values()])
        roots, lengths = _own_mixes(
            _by_position(model.teammates), squads, kinds, involved, loadings
        )
        loadings[squads[squads >= 0]] /= lengths[squads >= 0][:, None]
        for members, root in zip(teams.values(), roots / lengths[:, :, None], strict=True):
            for row, player in enumerate(members):
                sources[player], weights[player] = members[: row + 1], root[row, : row + 1]

    games, sides = np.zeros((2, len(weeks), len(teams) + 1), np.int64)
    for week, opponents in enumerate(weeks):
        numbers: dict[str, int] = {}
        for at, team in enumerate(teams, 1):
            first = min(team, opponents.get(team, team))
            games[week, at] = numbers.setdefault(first, len(numbers))
            sides[week, at] = team != first
    # Column 0 is for those who are linked to nobody.
    columns = np.zeros(len(outlooks), int)
    for at, members in enumerate(teams.values(), 1):
        columns[members] = at
    rows = [*range(len(outlooks)), *twins]
    loadings, columns = loadings[rows], columns[rows]
    sources += [[twins.get(source, source) for source in sources[player]] for player in twins]
    weights += [weights[player] for player in twins]
    return Mixing(
        loadings=np.stack([loadings, loadings * np.where(values < 0, -1, 1)]),
        games=games.take(columns, axis=1),
        sides=sides.take(columns, axis=1),
        starts=np.cumsum([0, *map(len, sources)]),
        sources=np.array([source for row in sources for source in row], np.int64),
        weights=np.concatenate([np.zeros(0), *weights]),
        lucks=np.array([*range(len(outlooks)), *twins.values()], np.int64),
    )


def _by_position(pairs: Mapping[str, float]) -> Floats:
    return np.array(
        [[pairs.get(f"{a}-{b}", pairs.get(f"{b}-{a}", 0.0)) for b in LINKED] for a in LINKED]
    )


def _padded(teams: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Stack teams' players as [team, place], with -1 for nobody."""
    most = max(map(len, teams))
    return np.array([[*members, *[-1] * (most - len(members))] for members in teams], np.int64)


def _own_mixes(
    teammates: Floats,
    squads: NDArray[np.int64],
    kinds: NDArray[np.int64],
    involved: Floats,
    loadings: Floats,
) -> tuple[Floats, Floats]:
    """Find, for all teams at once, the mix of teammates' own scores and each player's spread."""
    kind, share = kinds[squads], involved[squads] * (squads >= 0)
    shared = loadings[squads] * (squads >= 0)[:, :, None]
    wanted = teammates[kind[:, :, None], kind[:, None]] * share[:, :, None] * share[:, None]
    wanted = np.where(np.eye(squads.shape[1], dtype=bool), 1, wanted)
    # A team with more regulars than can really play asks for an impossible covariance.
    values, vectors = np.linalg.eigh(wanted - shared @ shared.swapaxes(1, 2))
    nearest = vectors * np.maximum(values, 1e-3)[:, None] @ vectors.swapaxes(1, 2)
    roots = np.linalg.cholesky(nearest).astype(float)
    return roots, np.sqrt((roots**2).sum(axis=2) + (shared**2).sum(axis=2))
