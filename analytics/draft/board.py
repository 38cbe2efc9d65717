"""A draft as it stands, in the arrays that the engine plays on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.draft.kernel import NOBODY, OPEN
from analytics.draft.pool import Holdings, holdings, rosters_stay, with_order
from analytics.draft.prospects import Prospects
from analytics.draft.seats import Flags, Integers
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.legal import position_limits

_NO_LIMIT = 10_000


@dataclass(frozen=True, eq=False)
class Board:
    """A draft's picks and their owners, as arrays.

    Entry n is pick number n + 1. Players held without a pick follow the last of them.
    """

    # Team ids; `owners` are indices into these, or -1.
    teams: tuple[int, ...]
    owners: Integers
    # Rows of the prospects, else OPEN or NOBODY.
    picks: Integers
    # Entries that were settled before the draft.
    kept: Flags
    # For each prospect, whether this draft is open to him.
    eligible: Flags
    # Whether it is open to rookies alone.
    rookies: bool
    # [team, position]: the most that it may hold, counting those on reserve or its taxi squad.
    limits: Integers

    @cached_property
    def row(self) -> dict[int, int]:
        """Each team's index in `teams`, by its id."""
        return {team: row for row, team in enumerate(self.teams)}

    @cached_property
    def available(self) -> Flags:
        """For each prospect, whether he can still be drafted."""
        available = self.eligible.copy()
        available[self.picks[self.picks >= 0]] = False
        return available

    @property
    def on_the_clock(self) -> int | None:
        """The id of the team that picks next."""
        waiting = self.owners[(self.picks == OPEN) & (self.owners >= 0)]
        return self.teams[waiting[0]] if len(waiting) else None

    def turns(self, row: int) -> Integers:
        """List the entries that a team has still to fill."""
        return np.flatnonzero((self.picks == OPEN) & (self.owners == row))

    def roster(self, row: int) -> Integers:
        """List the prospects whom a team holds."""
        roster: Integers = self.picks[(self.picks >= 0) & (self.owners == row)]
        return roster

    def open_to(self, row: int, kinds: Integers) -> Flags:
        """Mark the prospects, of these positions, who are available and within a team's limits."""
        held = np.bincount(kinds[self.roster(row)], minlength=self.limits.shape[1])
        allowed: Flags = self.available & (held < self.limits[row])[kinds]
        return allowed


def board_of(prospects: Prospects, season: Season, draft: Draft, team: int | None = None) -> Board:
    """Lay out a draft's picks, owners and held players for the engine.

    `team` is whose advice it is for, which matters only until the order is drawn.
    """
    index, rows = prospects.index, {each.id: row for row, each in enumerate(season.teams)}
    held, over = holdings(season, draft), draft.status == "complete"
    holders = with_order(season, draft, team).owners(season.traded_picks)
    owners = [rows.get(holders.get(number, -1), -1) for number in range(1, draft.size + 1)]
    picks, kept = [NOBODY if over else OPEN] * draft.size, [False] * draft.size
    placed: set[str | None] = set()
    for pick in () if over else draft.picks:
        if 0 < pick.number <= draft.size:
            known = pick.player not in placed
            picks[pick.number - 1] = index.get(pick.player or "", NOBODY) if known else NOBODY
            kept[pick.number - 1] = pick.keeper
            placed.add(pick.player)
    for team_id, roster in held.by_team.items():
        row, unplaced = rows[team_id], [player for player in roster if player not in placed]
        if not (over or draft.rookies):
            # A keeper whose cost is not known still takes a place on the roster: the last one.
            turns = [n for n in range(draft.size) if owners[n] == row and picks[n] == OPEN]
            too_many = len(turns) + len(roster) - max(season.rules.roster_size, draft.rounds)
            for turn in turns[::-1][: max(min(too_many, len(unplaced)), 0)]:
                picks[turn] = NOBODY
        for player in filter(index.__contains__, unplaced):
            owners, picks, kept = [*owners, row], [*picks, index[player]], [*kept, True]
    rookies_only = draft.rookies and not over
    eligible = [
        not (over and player.id in held.taken)
        and (not rookies_only or player.rookie_season == draft.season)
        for player in prospects.players
    ]
    return Board(
        tuple(rows),
        np.array(owners, np.int64),
        np.array(picks, np.int64),
        np.array(kept, bool),
        np.array(eligible, bool),
        rookies_only,
        _limits(prospects, season, draft, held),
    )


def _limits(prospects: Prospects, season: Season, draft: Draft, held: Holdings) -> Integers:
    """Work out the most that each team may hold at each position."""
    most = position_limits(season.rules, draft)
    row = [most.get(position, _NO_LIMIT) for position in prospects.seats.positions]
    limits = np.tile(np.array(row, np.int64), (len(season.teams), 1))
    if rosters_stay(season, draft):
        for at, team in enumerate(season.teams):
            for player in {*team.reserve, *team.taxi} & {*held.by_team[team.id]}:
                if player in prospects.index:
                    limits[at, prospects.kinds[prospects.index[player]]] += 1
    return limits
