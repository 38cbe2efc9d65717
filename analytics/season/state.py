"""Everything that the simulator needs to know, gathered once for a question."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.legal import Situation, draft_is_ahead, is_open, not_free
from analytics.league.names import tagged_name
from analytics.league.nfl import WHOLE_SEASON, Game, Player, weeks_in
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import started_positions
from analytics.players.absence import on_bye
from analytics.players.forecast import Forecast
from analytics.players.levels import estimate_outlooks
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook, betting_lines, opponents_by_week
from analytics.season.standings import Standings
from analytics.season.week import WeekSoFar, week_so_far
from analytics.value.replacement import replacement_levels

AbsenceReason = Literal["no NFL team", "on bye", "out", "not expected to play"]


@dataclass(frozen=True)
class NflKnowledge:
    """What is known of one NFL season at some week."""

    # With their teams and injuries as of that week.
    players: Mapping[str, Player]
    games: Sequence[Game]
    # By week, with WHOLE_SEASON for season projections.
    projections: Mapping[int, StatLines]
    stats: Mapping[int, StatLines]
    last_season: Sequence[StatLines] = ()
    # By player, the week in which the league imported a season's projection of its own.
    imported_in: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class SeasonState:
    """A league's standings, rosters and players' outlooks, from which it is simulated."""

    season: Season
    standings: Standings
    model: PlayerModel
    players: Mapping[str, Player]
    # Of everyone on a roster, and of the free agents who might matter.
    outlooks: Mapping[str, Outlook]
    # The NFL's games in each of `weeks`.
    nfl_weeks: Sequence[Opponents]
    so_far: WeekSoFar
    # Starting positions with no projections of any kind, which rest on recent scoring.
    from_scoring: tuple[str, ...]
    has_weekly_projections: bool
    now: datetime | None = None

    @property
    def rules(self) -> Rules:
        """The season's rules."""
        return self.season.rules

    @property
    def weeks(self) -> range:
        """The weeks still to play, playoffs included. Empty once the season is over."""
        return self.standings.weeks

    @cached_property
    def index(self) -> dict[int, int]:
        """Each team's row in arrays, by its id."""
        return {team.id: row for row, team in enumerate(self.season.teams)}

    @cached_property
    def situation(self) -> Situation:
        """What decides whether a roster move is legal now."""
        lineups = [*self.so_far.starters.values()]
        return Situation(self.season, self.players, self.now, self.so_far.left, lineups)

    @cached_property
    def can_fill_holes(self) -> frozenset[int]:
        """The teams whose empty slots a free agent may still fill this week."""
        teams = [team.id for team in self.season.teams if self.so_far.open]
        # Leagues are often locked between seasons, which says nothing of a past or a first week.
        if self.now and self.season.last_scored_week:
            teams = [team for team in teams if is_open(self.situation, team, "add")]
        return frozenset(teams)

    @cached_property
    def unprojected(self) -> frozenset[str]:
        """Players left out of this week's projections by more than a bye."""
        return frozenset(
            o.id
            for o in self.outlooks.values()
            if o.this_week == 0 and (o.missed or not self.on_bye(o.id))
        )

    @cached_property
    def healthy_free_agents(self) -> tuple[str, ...]:
        """The free agents who are expected to play, best first."""
        passed = self.unprojected | not_free(
            self.season, map(self.players.__getitem__, self.outlooks)
        )
        free = [
            o
            for o in self.outlooks.values()
            if o.id not in passed and o.team and o.level > 0 and not self.players[o.id].is_out
            # One who missed his last game is taken to be out until a projection says otherwise.
            if o.this_week or not o.missed
        ]
        return tuple(o.id for o in sorted(free, key=lambda o: (-o.level, o.id)))

    @cached_property
    def stand_ins(self) -> dict[str, float]:
        """By position, the points a game of the free agent who fills a simulated team's slot.

        That is the league's replacement level, unless nobody so good is really free.
        """
        # The best come first, and so are written last.
        free = (self.outlooks[player] for player in reversed(self.healthy_free_agents))
        best = {outlook.position: outlook.level for outlook in free}
        levels = replacement_levels(self.rules, self.outlooks.values())
        return {p: min(level.free_agent, best.get(p, 0.0)) for p, level in levels.items()}

    @cached_property
    def stand_in_forecast(self) -> Forecast:
        """A single game by each of the `stand_ins`."""
        outlooks = [Outlook(p, p, None, level, level) for p, level in self.stand_ins.items()]
        return Forecast(self.model, outlooks, [{}], self.rules.scoring)

    def forecast(self, players: Iterable[str], weeks: int | None = None) -> Forecast:
        """Forecast players who have outlooks, over the next `weeks` weeks or all that are left."""
        outlooks = [self.outlooks[player] for player in players]
        return Forecast(self.model, outlooks, self.nfl_weeks[:weeks], self.rules.scoring)

    def on_bye(self, player: str) -> bool:
        """Tell whether a player's NFL team has no game this week."""
        return on_bye(self.players[player].team, next(iter(self.nfl_weeks), {}))

    def absence(self, player: str) -> AbsenceReason | None:
        """Say why a player will not play this week, or return None if he should."""
        known = self.players.get(player)
        if known is None or not known.team:
            return "no NFL team"
        if self.on_bye(player):
            return "on bye"
        if known.is_out:
            return "out"
        return "not expected to play" if player in self.unprojected else None

    def name(self, player: str, *details: str | None) -> str:
        """Name a player for people to read, with any details and his injury in brackets."""
        known = self.players.get(player) or Player(player, self.plain_name(player), ())
        return tagged_name(known, *details)

    def plain_name(self, player: str) -> str:
        """Return a player's bare name, for programs to read."""
        return self.players[player].name if player in self.players else f"Player {player}"


def build_state(
    season: Season,
    nfl: NflKnowledge,
    model: PlayerModel,
    now: datetime | None = None,
    fetched: datetime | None = None,
) -> SeasonState:
    """Gather a season's standings and its players' outlooks for the simulator.

    `fetched` is when the league's points were read. Without `now`, the week has not begun.
    """
    standings = Standings.of(season)
    week, rules = standings.weeks.start, season.rules
    positions = started_positions(rules.slots)
    nfl_weeks = opponents_by_week(nfl.games, standings.weeks)

    held = {player for team in season.teams for player in team.players}
    held.update(p for entry in season.team_weeks if entry.week == week for p in entry.player_points)
    sources = [*nfl.projections.values(), *(nfl.stats.values() or nfl.last_season)]
    seen = set[str]().union(*(lines.players for lines in sources))
    relevant = [
        player
        for player in map(nfl.players.get, sorted(held | seen))
        if player and (player.id in held or any(p in positions for p in player.positions))
    ]
    games = weeks_in(season.year) - 1

    def estimate(players: Iterable[Player], skipped: int = 0) -> dict[str, Outlook]:
        return estimate_outlooks(
            model,
            players,
            rules.scoring,
            week - skipped,
            _without_first(nfl.projections, skipped),
            _without_first(nfl.stats, skipped),
            last_season=nfl.last_season,
            games=games,
            lines=betting_lines(nfl.games, week),
        )

    outlooks = estimate(relevant)
    # A file that came in mid-season already knows the weeks before it, so levels start afresh.
    since = {p: min(w, week) for p, w in nfl.imported_in.items() if p in outlooks}
    for first in {w for w in since.values() if w > 1}:
        covered_then = (nfl.players[p] for p, w in since.items() if w == first)
        for id_, fresh in estimate(covered_then, first - 1).items():
            if outlooks[id_].level:
                outlooks[id_] = replace(outlooks[id_], level=fresh.level, doubt=fresh.doubt)
    weekly = _projected_positions(nfl, week, rules)
    covered = set(weekly)
    for earlier in range(WHOLE_SEASON, week):
        if not covered.issuperset(positions):
            covered |= _projected_positions(nfl, earlier, rules)
    nfl_teams = {player.id: player.team for player in relevant if player.team}
    return SeasonState(
        season=season,
        standings=standings,
        model=model,
        players=nfl.players,
        outlooks=outlooks,
        nfl_weeks=nfl_weeks,
        so_far=week_so_far(season, week, nfl.games, nfl_teams, now, fetched),
        from_scoring=tuple(position for position in positions if position not in covered),
        has_weekly_projections=bool(weekly),
        now=now,
    )


def awaits_draft(season: Season) -> bool:
    """Tell whether the rosters say nothing yet of this season. A dynasty's carry over."""
    undrafted = season.status in ("pre_draft", "drafting") and season.rules.kind != "dynasty"
    starters = len(season.rules.slots) * len(season.teams)
    empty = sum(len(team.players) for team in season.teams) < starters / 2
    return undrafted or (empty and season.status != "complete" and not season.last_scored_week)


def fresh_season(
    season: Season, year: int, rosters: Mapping[int, Sequence[str]] | None = None
) -> Season:
    """Set the league before week 1 of `year`, with its present rosters or the given ones."""
    teams = tuple(
        Team(
            team.id,
            team.name,
            managers=team.managers,
            players=tuple(team.players if rosters is None else rosters.get(team.id, ())),
            starters=(None,) * len(season.rules.slots),
            taxi=team.taxi if rosters is None else (),
            division=team.division,
        )
        for team in season.teams
    )
    schedule = tuple(
        replace(entry, points=0.0, starters=(), player_points={})
        for entry in season.team_weeks
        if year == season.year and entry.week in season.rules.regular_weeks
    )
    rules, drafts = season.rules, tuple[Draft, ...]()
    if year > season.year:
        rules = replace(rules, trade_deadline=None)
    # Present rosters have yet to go through that year's draft, and its rookies are not free.
    if rosters is None and (year > season.year or draft_is_ahead(season)):
        drafts = (Draft("", year, "snake", "pre_draft", rules.teams, rules.roster_size),)
    return Season(
        season.id, year, season.name, "in_season", rules, teams, drafts, team_weeks=schedule
    )


def _without_first(lines: Mapping[int, StatLines], weeks: int) -> dict[int, StatLines]:
    """Renumber stat lines as if the season had begun after so many weeks."""
    later = {week - weeks: each for week, each in lines.items() if week > weeks}
    return later | {week: each for week, each in lines.items() if week == WHOLE_SEASON}


def _projected_positions(nfl: NflKnowledge, week: int, rules: Rules) -> set[str]:
    lines = nfl.projections.get(week)
    points = lines.points(rules.scoring) if lines else {}
    return {nfl.players[p].position for p, value in points.items() if value and p in nfl.players}
