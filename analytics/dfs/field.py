"""Opponents' lineups, drawn to match a contest's ownership.

Most entrants pick slot by slot, some of them around their quarterback, and try again until the
lineup is legal and spends nearly the cap. The rest enter one of a few favourites, which are drawn
the same way but lean harder on popular players.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.dfs.field_kernel import Picks, draw_lineups
from analytics.dfs.market import Market
from analytics.dfs.ownership import Ownership
from analytics.errors import InputError
from analytics.players.calibration import Floats

# Whom an entrant may want with his quarterback: a position, and whether on the same team.
LINKS = (("WR", True), ("TE", True), ("WR", False))
# Favourites take the players' weights to this power.
_CHALK = 1.6
# Roughly how many favourites share most of the copies.
_FAVOURITES = 60


@dataclass(frozen=True, eq=False)
class OpponentField:
    """The lineups of a contest's other entrants."""

    # [lineup, slot] of picks, and how many entries have each lineup.
    lineups: Picks
    counts: NDArray[np.int64]

    @property
    def size(self) -> int:
        """How many entries it has."""
        return int(self.counts.sum())

    def owned(self, picks: int) -> Floats:
        """Count each pick's share of the entries."""
        weights = np.repeat(self.counts, self.lineups.shape[1])
        return np.bincount(self.lineups.ravel(), weights, picks) / self.size

    def distinct_share(self) -> float:
        """Count the different lineups, as a share of the entries."""
        return len(np.unique(np.sort(self.lineups), axis=0)) / self.size

    def mean_of(self, values: NDArray[np.generic]) -> float:
        """Average a value for each lineup over the entries."""
        return float(self.counts @ values.astype(float)) / self.size


def link_table(market: Market) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Number each pick's team, and mark by [link, team, pick] whether he is that team's link."""
    players = [market.slate.players[index] for index in market.person]
    names, teams = np.unique([player.team for player in players], return_inverse=True)
    opponents = np.array([player.opponent or "" for player in players])
    own, other = names[teams] == names[:, None], opponents == names[:, None]
    positions = market.positions[market.person]
    if market.slate.format.has_captain:
        # The captain stands in for the quarterback, and takes one of his team's passing game.
        flex = np.arange(len(players)) < len(market.points)
        return teams, (own & flex & np.isin(positions, ("QB", "WR", "TE")))[None]
    return teams, np.array([(own if same else other) & (positions == p) for p, same in LINKS])


class FieldSampler:
    """Draws fields of opponents that match a forecast of ownership."""

    def __init__(self, ownership: Ownership, rng: np.random.Generator) -> None:
        self.ownership, self._rng = ownership, rng
        market = ownership.market
        rules, players = market.slate.format, market.slate.players
        positions = market.positions[market.person]
        is_captain = np.arange(len(positions)) >= len(players)
        self._fits = np.array(
            [np.isin(positions, s.positions) & (is_captain == s.is_captain) for s in rules.slots]
        )
        teams, self._linked = link_table(market)
        games = np.unique(["@".join(player.game) for player in players], return_inverse=True)[1]
        self._facts = np.array([market.person, market.salaries, teams, games[market.person]])
        open_slots = list(range(1, rules.size))
        self._links = np.full(rules.size, -1)
        for link, (position, _) in enumerate(LINKS[: len(self._linked)]):
            slot = next(s for s in open_slots if position in rules.slots[s].positions)
            self._links[slot] = link
            open_slots.remove(slot)
        closer = max(open_slots, key=lambda slot: self._fits[slot].sum())
        self._limits = np.array([rules.cap, rules.most_per_team, rules.most_per_game, closer])
        expected = ownership.expected()
        # Every contest's correction starts from the one for the expected ownership.
        self._shift = self._weights(expected, _odds(expected), 10) / (_odds(expected) + 1e-12)

    def spawn(self, number: int) -> list["FieldSampler"]:
        """Make samplers like this one, each with luck of its own, for use on other threads."""
        samplers = [copy(self) for _ in range(number)]
        for sampler, rng in zip(samplers, self._rng.spawn(number), strict=True):
            sampler._rng = rng
        return samplers

    def draw(self, size: int, owned: Floats | None = None) -> OpponentField:
        """Draw one contest's field, with a fresh draw of ownership unless it is given."""
        owned = self.ownership.draw(self._rng) if owned is None else owned
        weights = self._weights(owned, self._shift * _odds(owned), 3)
        copiers = self._rng.binomial(size, self.ownership.habits.copying)
        # Stick-breaking: a few favourites have very many copies, and a long tail has a few.
        breaks = self._rng.beta(1, _FAVOURITES, 10 * _FAVOURITES)
        shares = breaks * np.cumprod(1 - breaks) / (1 - breaks)
        copies = self._rng.multinomial(copiers, shares / shares.sum())
        copies = copies[copies > 0]
        own, favourites = size - copiers, len(copies)
        return OpponentField(
            np.vstack([self._lineups(weights, own), self._lineups(weights**_CHALK, favourites)]),
            np.concatenate([np.ones(own, np.int64), copies]),
        )

    def _weights(self, owned: Floats, weights: Floats, rounds: int) -> Floats:
        """Rejection favours some players, so weights are adjusted until lineups match `owned`."""
        copying = self.ownership.habits.copying
        step = 0.8 / (1 + copying * (_CHALK - 1))
        # Copies make a field's ownership rough whatever the weights, so fewer trials will do.
        trials = round(1400 - 1200 * copying)
        for _ in range(rounds):
            got = np.zeros(len(owned))
            for share, power in ((1 - copying, 1.0), (copying, _CHALK)):
                if count := round(share * trials):
                    lineups = self._lineups(weights**power, count)
                    got += np.bincount(lineups.ravel(), minlength=len(owned)) / trials
            # A few lineups' worth on both sides keeps chance from swinging the rarely picked.
            ratio = (_odds(owned) + 2 / trials) / (_odds(got) + 2 / trials)
            weights = weights * np.clip(ratio, 0.25, 4) ** step
        return weights

    def _lineups(self, weights: Floats, count: int) -> Picks:
        lineups = np.empty((count, len(self._links)), np.int16)
        links = (self._links, self._linked, np.array(self.ownership.habits.links, float))
        rules = (self._fits, self._facts, self._limits)
        unspent = self.ownership.unspent
        # An extreme draw of ownership can favour players who do not fit in one lineup.
        for power in (1, 0.7, 0.4, 0.1):
            luck = np.uint64(self._rng.integers(2**63))
            if draw_lineups(luck, weights**power, *rules, *links, unspent, lineups):
                return lineups
        raise InputError(
            "So few lineups are legal on this slate that I can't simulate the other entrants."
            " Check the salary file, and upload projections for the whole slate."
        )


def _odds(owned: Floats) -> Floats:
    """Softened, so that a player in every lineup has a finite weight."""
    return owned / (1 - 0.9 * owned)
