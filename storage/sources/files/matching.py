"""From the names in a file of projections or rosters to the NFL's players."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.matching import Matcher
from analytics.league.nfl import Player
from analytics.league.own_projections import ADP
from analytics.league.projection_checks import unexplained_share
from analytics.league.projection_span import PlayerLines
from analytics.league.scoring import GIVEN_POINTS
from analytics.words import listing
from storage.sources.files.league_projections import FileProjections
from storage.sources.files.rosters import Rosters
from storage.sources.files.tables import Row

# Stats that leave more of a file's own points unexplained are missing something.
_MOST_UNEXPLAINED = 0.07

# By position: each player's stats, beside the file's points for him if it has any.
_Figures = dict[str, list[Mapping[str, float]]]


@dataclass(frozen=True)
class MatchedProjections:
    """A file's projections by player, and the names that were left out."""

    lines: PlayerLines
    unmatched: list[str]
    # Those with neither points nor the stats that matter at their position.
    statless: list[str]
    figures: _Figures


def match_projections(
    read: FileProjections, players: Collection[Player], active: set[str], year: int
) -> MatchedProjections:
    """Find the player of each row of projections, preferring those `active` that year."""
    matcher, active = Matcher(players), active or {p.id for p in players if p.team}
    lines: dict[Player, list[dict[str, float]]] = {}
    unmatched, statless = [], []
    figures: _Figures = {}
    for row in read.rows:
        named = row.player
        positions = (named.position,) if named.position else row.positions
        found = matcher.candidates(named.name, positions, named.team, year, active)
        if len(found) != 1:
            unmatched.append(named.name)
        elif line := row.line(next(iter(positions), found[0].position)):
            lines.setdefault(found[0], []).append(line)
            if not line.keys() & {GIVEN_POINTS, ADP}:
                figures.setdefault(found[0].position, []).append(row.figures)
        else:
            statless.append(named.name)
    # Two different rows for one player are most likely namesakes, of whom I know only one.
    unmatched += [p.name for p, each in lines.items() if any(line != each[0] for line in each)]
    agreed = {p: each[0] for p, each in lines.items() if all(line == each[0] for line in each)}
    return MatchedProjections(agreed, list(dict.fromkeys(unmatched)), statless, figures)


def check_stats(
    name: str, read: FileProjections, figures: _Figures, scoring: Mapping[str, float]
) -> None:
    """Refuse stats that would undersell their players, for want of a column."""
    step = 'Add what is missing, under a name like "Rec", "Rec Yds", "Rush TD" or "Pass Yds".'
    if unread := [f'"{title[:30]}"' for title in read.reading.unread_columns]:
        step = (
            f"I did not understand {listing(unread, most=12)}. Give stats names like"
            ' "Rec", "Rec Yds", "Rush TD" and "Pass Yds".'
        )
    for position, lines in figures.items():
        pointed = [line for line in lines if GIVEN_POINTS in line]
        # No two sites score a defence alike.
        if position != "DEF" and (share := unexplained_share(pointed)) > _MOST_UNEXPLAINED:
            raise InputError(
                f"The stats that I read in {name} fall {share:.0%} short of its own points at"
                f" {position}, so I stored nothing. {step} Or keep only the players and their"
                " points, if those are in your scoring."
            )
        lacks_catches = any(line.get("rec_yd") and "rec" not in line for line in lines)
        if lacks_catches and scoring.get("rec"):
            raise InputError(
                f"Your league scores receptions, and I found none in {name}, so I stored"
                f" nothing. {step}"
            )


def match_rosters(
    read: Rosters, players: Collection[Player], active: set[str], year: int
) -> tuple[dict[str, list[str]], list[str]]:
    """Return each team's player ids, and the names that match no one player."""
    matcher, active = Matcher(players), active | {p.id for p in players if p.team}
    rosters: dict[str, list[str]] = {team: [] for team in read}
    seen: dict[str, Row] = {}
    unmatched = []
    for team, rows in read.items():
        for row, named in rows:
            positions = (named.position,) if named.position else ()
            found = matcher.candidates(named.name, positions, named.team, year, active)
            if len(found) != 1:
                unmatched.append(named.name)
            elif seen.setdefault(found[0].id, row) is not row:
                raise row.fault(f"{named.name} is also on {seen[found[0].id].place_from(row)}")
            else:
                rosters[team].append(found[0].id)
    return rosters, unmatched
