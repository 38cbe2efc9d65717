"""A finished contest's standings, and how they line up with a slate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analytics.dfs.contest import ContestKind
from analytics.dfs.slate import Slate
from analytics.league.names import NameIndex

# In a real contest nearly every pick is on the salary file, and most lineups spend nearly the cap.
_LEAST_MATCHED = 0.97
_MOST_OVER_CAP = 0.03
_LEAST_SPENT = 0.93
# In recorded contests of 600 or more, double-ups have at most half their lineups distinct and
# tournaments at least seven in ten.
_DISTINCT = 0.6


@dataclass(frozen=True, eq=False)
class ContestStandings:
    """A finished contest's scores, lineups and ownership, with no entrant's name."""

    # By player: his name, his share of the lineups, and his points.
    names: list[str]
    owned: NDArray[np.float64]
    scored: NDArray[np.float64]
    # By entry, best first.
    points: NDArray[np.float64]
    # [entry, slot] of players, in the order of the format's slots; -1 where the file shows none.
    lineups: NDArray[np.int16]
    # The entries of the entrant who was asked about.
    own: list[int]
    is_final: bool = True
    # Whether the file went on past the entries that were read.
    is_cut: bool = False
    # Other sheets or packed files of the upload.
    unread_sheets: tuple[str, ...] = ()

    @property
    def is_single_game(self) -> bool:
        """Whether the contest was on one game."""
        return bool(self.lineups.shape[1] < 9)

    @cached_property
    def complete(self) -> NDArray[np.int16]:
        """The lineups in which the file shows every player."""
        return self.lineups[(self.lineups >= 0).all(axis=1)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether the entries are the whole field that the ownership describes."""
        lineups = self.complete
        counted = np.bincount(lineups.ravel(), minlength=len(self.names)) / max(len(lineups), 1)
        return not self.is_cut and bool(np.abs(counted - self.owned).max() < 0.03)

    @cached_property
    def kind(self) -> ContestKind:
        """The kind of contest, going by its copies and favourites, as the file does not say."""
        lineups = self.complete
        if self.is_whole and len(lineups) >= 600 and not self.is_single_game:
            copied = len(np.unique(np.sort(lineups), axis=0)) < _DISTINCT * len(lineups)
        else:
            copied = self.owned.max() > (0.85 if self.is_single_game else 0.6)
        return "double-up" if copied else "tournament"


@dataclass(frozen=True, eq=False)
class Placed:
    """Standings in terms of a slate's players."""

    standings: ContestStandings
    # For each of the standings' players, his index on the slate or -1.
    players: NDArray[np.int64]
    slate: Slate

    def on_slate(self, values: NDArray[np.float64], missing: float = 0.0) -> NDArray[np.float64]:
        """Reorder values for the standings' players into values for the slate's."""
        found = np.full(len(self.slate.players), missing)
        found[self.players[self.players >= 0]] = values[self.players >= 0]
        return found

    @property
    def lineups(self) -> NDArray[np.int64]:
        """The complete lineups whose players are all on the slate, as its indices."""
        rows = self.players[self.standings.complete]
        return rows[(rows >= 0).all(axis=1)]

    @property
    def teams(self) -> set[str]:
        """The contest's teams, which may be fewer than the salary file's."""
        owned: dict[str, float] = {}
        for player, share in zip(
            self.slate.players, self.on_slate(self.standings.owned), strict=True
        ):
            owned[player.team] = max(owned.get(player.team, 0), share)
        picked = {team for team, share in owned.items() if share > 0}
        return picked | {p.opponent for p in self.slate.players if p.team in picked and p.opponent}

    def fits(self) -> bool:
        """Tell whether the slate is this contest's. Another week's has other salaries."""
        standings, rules = self.standings, self.slate.format
        if rules.site != "DraftKings" or rules.has_captain != standings.is_single_game:
            return False
        if standings.owned[self.players >= 0].sum() < _LEAST_MATCHED * standings.owned.sum():
            return False
        spent = self._spent
        return len(spent) > 0 and bool(
            np.mean(spent > 1) <= _MOST_OVER_CAP and np.median(spent) >= _LEAST_SPENT
        )

    @property
    def at_cap(self) -> float:
        """The share of lineups that spend the cap exactly, which the right file makes largest."""
        return float(np.mean(self._spent == 1))

    @cached_property
    def _spent(self) -> NDArray[np.float64]:
        lineups = self.lineups
        sample = lineups[:: len(lineups) // 500 + 1].tolist()
        return np.array([self.slate.salary_of(row) / self.slate.format.cap for row in sample])


def place(standings: ContestStandings, slate: Slate) -> Placed:
    """Find each of the standings' players on a slate."""
    names = NameIndex(slate.players)
    index = {player: number for number, player in enumerate(slate.players)}
    # The file gives no teams, so of two namesakes it is taken to mean the better paid.
    found = (max(names.matches(n), key=lambda p: p.salary, default=None) for n in standings.names)
    return Placed(standings, np.array([index[p] if p else -1 for p in found], np.int64), slate)
