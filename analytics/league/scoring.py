"""Stat lines, and the points that a league's scoring gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

# A projection that came as bare points, which count as they are under any scoring.
GIVEN_POINTS = "given_points"


@dataclass(frozen=True, eq=False)
class StatLines:
    """Real or projected stats of many players for a week or a season, as a sparse table."""

    players: tuple[str, ...]
    stats: tuple[str, ...]
    rows: NDArray[np.uint16]
    columns: NDArray[np.uint16]
    values: NDArray[np.float32]
    # Each player's NFL team at the time, where the source gives it.
    teams: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, lines: Mapping[str, Mapping[str, float]], teams: Mapping[str, str] | None = None
    ) -> Self:
        """Pack each player's stats, by his id, into a table."""
        stats = sorted({stat for line in lines.values() for stat in line})
        column = {stat: index for index, stat in enumerate(stats)}
        return cls(
            players=tuple(lines),
            stats=tuple(stats),
            rows=np.repeat(np.arange(len(lines), dtype=np.uint16), [*map(len, lines.values())]),
            columns=np.array([column[s] for line in lines.values() for s in line], np.uint16),
            values=np.array([v for line in lines.values() for v in line.values()], np.float32),
            teams=dict(teams or {}),
        )

    def __len__(self) -> int:
        return len(self.players)

    def totals(self, scoring: Mapping[str, float]) -> NDArray[np.float64]:
        """Score each player in order, to the hundredth. A stat without a weight counts 0."""
        weights = np.array([scoring.get(stat, float(stat == GIVEN_POINTS)) for stat in self.stats])
        totals = np.bincount(self.rows, self.values * weights[self.columns], len(self))
        return totals.round(2).astype(float, copy=False)

    def points(self, scoring: Mapping[str, float]) -> dict[str, float]:
        """Score each player, by his id."""
        return dict(zip(self.players, self.totals(scoring).tolist(), strict=True))

    def by_player(self) -> dict[str, dict[str, float]]:
        """Unpack the table into each player's own line."""
        lines: dict[str, dict[str, float]] = {player: {} for player in self.players}
        cells = zip(self.rows.tolist(), self.columns.tolist(), self.values.tolist(), strict=True)
        for row, column, value in cells:
            lines[self.players[row]][self.stats[column]] = value
        return lines

    def column(self, stat: str) -> dict[str, float]:
        """Return one stat, such as `gp` or `adp_ppr`, of the players who have it."""
        if stat not in self.stats:
            return {}
        chosen = self.columns == self.stats.index(stat)
        return {
            self.players[row]: value
            for row, value in zip(
                self.rows[chosen].tolist(), self.values[chosen].tolist(), strict=True
            )
        }
