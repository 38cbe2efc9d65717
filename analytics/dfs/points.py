"""Projected points for a slate's players: from stat lines, an upload, or the file's averages."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist

from analytics.dfs.rules_text import RuleBook
from analytics.dfs.sites import BONUS_POINTS, BONUS_YARDS, POINTS_ALLOWED, SCORING, Site
from analytics.dfs.slate import Projection, Slate
from analytics.errors import InputError
from analytics.league.names import NameIndex, team_named
from analytics.league.nfl import team_code
from analytics.league.scoring import StatLines

# How far a game strays from its projection. Yards are near normal after a square root.
_ROOT_YARDS_SD = 2.2
_POINTS_ALLOWED_SD = 9.5
# No player is projected for this much in one game.
_SEASON_TOTAL = 100
# Projected ownership should add up to 100% a slot. Vendors leave out the fringe, or round up.
_PLAUSIBLE_TOTAL = (0.5, 1.5)


def site_points(lines: StatLines, site: Site, *, bonuses: bool = True) -> dict[str, float]:
    """Score projected stats by a site's rules. Bonuses and defences' tiers count by chance."""
    points = lines.points(SCORING[site])
    for stat, needed in BONUS_YARDS.items() if bonuses else ():
        for player, yards in lines.column(stat).items():
            root = NormalDist(math.sqrt(max(yards - _ROOT_YARDS_SD**2, 0)), _ROOT_YARDS_SD)
            points[player] += BONUS_POINTS * (1 - root.cdf(math.sqrt(needed)))
    for defence, expected in lines.column("pts_allow").items():
        allowed = NormalDist(expected, _POINTS_ALLOWED_SD)
        points[defence] += POINTS_ALLOWED[0] + sum(
            (POINTS_ALLOWED[tier] - POINTS_ALLOWED[better]) * (1 - allowed.cdf(tier - 0.5))
            for better, tier in pairwise(POINTS_ALLOWED)
        )
    return {player: round(value, 2) for player, value in points.items()}


@dataclass(frozen=True)
class Matched:
    """Somebody's projections in terms of a slate's players."""

    # By index into the slate's players.
    points: dict[int, float]
    # Rows that fit nobody, best first. Those of other teams or positions are only counted.
    unmatched: list[Projection]
    elsewhere: int
    # Rows that fit several players, or whose player has another row that disagrees.
    unclear: list[Projection]
    # The row that gave each player his points.
    rows: dict[int, Projection]

    @property
    def rules(self) -> dict[int, tuple[str, ...]]:
        """The rules that stand on each player's line."""
        return {index: row.rules for index, row in self.rows.items() if row.rules}


def match_projections(slate: Slate, rows: Sequence[Projection]) -> Matched:
    """Find the slate's player for each row of somebody's projections."""
    names = NameIndex(slate.players)
    place = {player: index for index, player in enumerate(slate.players)}
    teams = {player.team for player in slate.players}
    positions = {player.position for player in slate.players}
    claims: dict[int, list[Projection]] = {}
    unmatched, unclear, elsewhere = [], [], 0
    for row in sorted(rows, key=lambda row: -row.points):
        found = names.matches(row.name, row.team, row.position)
        team = team_named(row.team or row.name) or team_code(row.team or "")
        outside = (team and team not in teams) or (row.position and row.position not in positions)
        if len(found) == 1:
            claims.setdefault(place[found[0]], []).append(row)
        elif found:
            unclear.append(row)
        elif outside and not names.matches(row.name):
            elsewhere += 1
        else:
            unmatched.append(row)
    taken = {}
    for index, claimed in claims.items():
        own = [row for row in claimed if row.position == slate.players[index].position] or claimed
        # Vendors list some players under two positions, with nearly the same points.
        if own[0].points - own[-1].points < 1:
            taken[index] = own[0]
        else:
            unclear.append(own[0])
    points = {index: row.points for index, row in taken.items()}
    return Matched(points, unmatched, elsewhere, unclear, taken)


def checked_projections(slate: Slate, rows: Sequence[Projection]) -> Matched:
    """Match an upload to a slate, or raise InputError if it cannot be for these games."""
    matched = match_projections(slate, rows)
    if len(matched.unclear) > len(matched.points):
        raise InputError(
            "Your projections give most players several different figures. Keep one week's rows."
        )
    if rows and not matched.points:
        raise InputError(
            f'Your projections name nobody on this slate; the first is "{rows[0].name}".'
            " Check that they are for these games."
        )
    agree = [
        row.opponent == slate.players[index].opponent
        for index, row in matched.rows.items()
        if row.opponent and slate.players[index].opponent
    ]
    if 2 * sum(agree) < len(agree):
        raise InputError(
            "The opponents in your projections are not those of this slate. Send this week's."
        )
    if sum(points > _SEASON_TOTAL for points in matched.points.values()) > 5:
        raise InputError("Your projections look like season totals. Send one week's points.")
    # Tried now, so that a file with a rule that cannot be read is not kept.
    if matched.rules:
        trial = RuleBook(slate, 100)
        trial.read_lines(matched.rules)
        trial.wishes()
    return matched


def ownership_shares(slate: Slate, rows: Sequence[Projection]) -> dict[int, float]:
    """Turn projected ownership into shares by player, or raise InputError if it does not add up."""
    shares = {i: min(p / 100, 1) for i, p in match_projections(slate, rows).points.items()}
    total, size = sum(shares.values()), slate.format.size
    if rows and not _PLAUSIBLE_TOTAL[0] <= total / size <= _PLAUSIBLE_TOTAL[1]:
        raise InputError(
            f"Your projected ownership adds up to {total:.0%} on this slate, not {size:.0%}."
            " Check that it is for these games."
        )
    return shares


def choose_sources(
    slate: Slate, sources: Sequence[Mapping[int, float]], needed: Collection[int]
) -> dict[int, int]:
    """Choose which source, the preferred first, projects each player.

    Someone whom a source omits is usually not playing, so he does not fall back on an old average.
    Only the `needed` do, and positions of which the source has too few to be a whole list: fewer
    than one for each game, or than their slots.
    """
    chosen: dict[int, int] = {}
    games = len({player.team for player in slate.players}) // 2
    for position in {player.position for player in slate.players}:
        slots = max(1, sum(slot.positions == (position,) for slot in slate.format.slots))
        covered: dict[int, int] = {}
        for rank, source in enumerate(sources):
            if len(covered) < max(slots, games):
                own = (index for index in source if slate.players[index].position == position)
                covered = dict.fromkeys(own, rank) | covered
        chosen |= covered
    for rank, source in enumerate(sources):
        chosen = {index: rank for index in needed if index in source} | chosen
    return chosen
