"""Who can be picked from a slate, and what each is projected to score."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

import numpy as np

from analytics.dfs.independent import independent_points
from analytics.dfs.market import Live, Market
from analytics.dfs.points import Matched, choose_sources
from analytics.dfs.slate import Entry, Slate, Status
from analytics.dfs.timing import Timing
from analytics.errors import InputError
from analytics.league.names import NameIndex
from analytics.league.nfl import Player
from analytics.players.outlook import Line

PointsSource = Literal["upload", "store", "averages"]
# The most preferred first.
SOURCES: tuple[PointsSource, ...] = ("upload", "store", "averages")
# The points a game of a player who has a part in his team.
_REGULAR = 3


@dataclass(frozen=True, eq=False)
class PlayerPool:
    """What is known of a slate's players, who are given by their indices."""

    slate: Slate
    # The asker's projections, and the store's own.
    upload: Matched
    stored: Mapping[int, float]
    # The store's record of each player, where it has one, and what that says of his fitness.
    known: Mapping[int, Player]
    news: Mapping[int, Status]
    started: Set[int]
    live: Mapping[int, Live]
    entries: Sequence[Entry]
    locked: Collection[int]
    # Each player's share of the field by the asker's projected ownership, if he has sent any.
    ownership: Mapping[int, float] = field(default_factory=dict)

    @cached_property
    def statuses(self) -> dict[int, Status]:
        """Who is out or in doubt. Of the salary file, the news and the upload, any can rule out."""
        in_file = {index: player.status for index, player in enumerate(self.slate.players)}
        uploaded = {index: row.status for index, row in self.upload.rows.items()}
        statuses: dict[int, Status] = {}
        for index, status in (*in_file.items(), *self.news.items(), *uploaded.items()):
            if status and status != "started" and statuses.get(index) not in ("out", "postponed"):
                statuses[index] = status
        return statuses

    @cached_property
    def out(self) -> set[int]:
        """The players who will not play."""
        return {index for index, word in self.statuses.items() if word in ("out", "postponed")}

    @cached_property
    def needed(self) -> set[int]:
        """The players who must have a projection, as a rule or a kickoff has locked them in."""
        needed = set(self.locked)
        for entry in self.entries:
            for place, index in enumerate(entry.players):
                if index is not None and (place in entry.locked or index in self.started):
                    needed.add(index)
        return needed

    @cached_property
    def sources(self) -> dict[int, PointsSource]:
        """Where each player's projection comes from, if he has one."""
        ranks = choose_sources(self.slate, [self._offers[each] for each in SOURCES], self.needed)
        if not ranks:
            raise InputError(
                "This salary file has no averages, and I have no projections for its week."
                " Add projections: a table with a name and a points column."
            )
        return {index: SOURCES[rank] for index, rank in ranks.items()}

    @property
    def source(self) -> PointsSource:
        """The most preferred source in use."""
        return min(self.sources.values(), key=SOURCES.index)

    @cached_property
    def points(self) -> list[float]:
        """Each player's projection, or 0."""
        found = {index: self._offers[source][index] for index, source in self.sources.items()}
        return [found.get(index, 0.0) for index in range(len(self.slate.players))]

    @cached_property
    def expected(self) -> list[float]:
        """Each player's points so far, plus his projection for the rest of his game."""
        points = list(self.points)
        for index, (so_far, left) in self.live.items():
            points[index] = so_far + left * points[index]
        return points

    @property
    def unprojected(self) -> set[int]:
        """The players who have no projection."""
        return set(range(len(self.slate.players))) - self.sources.keys()

    @property
    def zeroed(self) -> set[int]:
        """The regular scorers whom the upload gives nothing, as vendors do once they are out."""
        nothing = (index for index, points in self.upload.points.items() if points <= 0)
        return {index for index in nothing if (self.slate.players[index].average or 0) >= _REGULAR}

    def market(self, lines: Mapping[str, Line], last_week: Mapping[str, float]) -> Market:
        """Make the market for a contest, given the betting lines and last week's points by id."""
        points, out = np.maximum(self.points, 0.0), frozenset(self.out)
        points[list(out)] = 0
        scored = {i: last_week[p.id] for i, p in self.known.items() if last_week.get(p.id)}
        injuries = {i: word.title() for i, word in self.statuses.items() if i not in out}
        independent = independent_points(self.slate, self.stored, self.known, out)
        return Market(
            self.slate, points, lines, scored, self.ownership, injuries, independent, out, self.live
        )

    @cached_property
    def _offers(self) -> dict[PointsSource, Mapping[int, float]]:
        averages = {i: p.average for i, p in enumerate(self.slate.players) if p.average is not None}
        return {"upload": self.upload.points, "store": self.stored, "averages": averages}


def match_players(
    slate: Slate, players: Iterable[Player], teams: Mapping[str, str]
) -> dict[int, Player]:
    """Find a slate's players among the NFL's. `teams` gives their teams of that week, by id."""
    names = NameIndex(
        player
        if teams.get(player.id, player.team) == player.team
        else replace(player, team=teams[player.id])
        for player in players
    )
    found = (names.matches(p.name, p.team, p.position, may_have_moved=True) for p in slate.players)
    return {index: fitting[0] for index, fitting in enumerate(found) if len(fitting) == 1}


def injury_news(
    slate: Slate, people: Mapping[int, Player], former_teams: Mapping[str, str]
) -> dict[int, Status]:
    """Find who is out, has left the team that the slate gives him, or is in doubt."""
    news: dict[int, Status] = {}
    for index, person in people.items():
        listed_with = slate.players[index].team
        # A team that he has only just joined may be in the file before it is in the list.
        has_left = person.team != listed_with and former_teams.get(person.id) == listed_with
        if person.is_out or has_left:
            news[index] = "out"
        elif person.injury == "Doubtful":
            news[index] = "doubtful"
        elif person.injury == "Questionable":
            news[index] = "questionable"
    return news


def started_players(slate: Slate, timing: Timing, now: datetime, has_entries: bool) -> set[int]:
    """Find the players whose game has begun. A slate that is wholly over is solved afresh."""
    started = {index for index, player in enumerate(slate.players) if player.status == "started"}
    if timing != "current" and len(started) == len(slate.players) and not has_entries:
        return set()
    if timing == "current" and slate.world != "demo":
        started |= {i for i, p in enumerate(slate.players) if p.kickoff and p.kickoff <= now}
    return started
