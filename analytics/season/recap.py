"""What happened in a finished week."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from analytics.league.history import BracketGame, Outcome, Season, Team, TeamWeek


@dataclass(frozen=True)
class Score:
    """What a team scored in a week."""

    team: Team
    entry: TeamWeek
    # With the first week of a two-week round.
    total: float


@dataclass(frozen=True)
class Result:
    """How a game stood at the end of a week."""

    # The winner or leader first.
    sides: tuple[Score, Score]
    # Not after the first week of two.
    is_over: bool
    is_tie: bool
    # Consolation games too.
    is_playoff: bool
    # The place that the winner takes: 1 in the final.
    place: int | None = None
    # A playoff game that cannot lead to the title. Without a bracket, none is known to be.
    is_consolation: bool = False

    @property
    def has_winner(self) -> bool:
        """Whether the game is over and was no tie."""
        return self.is_over and not self.is_tie

    @property
    def margin(self) -> float:
        """The first side's lead, which is negative where the league has overruled the points."""
        return round(self.sides[0].total - self.sides[1].total, 2)


def outcome(named: Outcome | None, points: float, against: float) -> Outcome:
    """Return the result that the platform has named, or else the one that the points give."""
    if named:
        return named
    if points == against:
        return "T"
    return "W" if points > against else "L"


def round_of(season: Season, week: int) -> tuple[int, range]:
    """Find a week's playoff round, or 0 in the regular season, and the weeks that it lasts."""
    start = season.rules.playoffs.first_week
    for number, length in enumerate(season.rules.playoffs.round_weeks, 1):
        if start <= week < start + length:
            return number, range(start, start + length)
        start += length
    return 0, range(week, week + 1)


def game_weeks(season: Season, week: int) -> range:
    """Find all the weeks that a week's games last."""
    for weeks in season.rules.long_games:
        if week in weeks:
            return range(weeks[0], weeks[-1] + 1)
    return round_of(season, week)[1]


def title_games(bracket: Sequence[BracketGame]) -> tuple[BracketGame, ...]:
    """Keep the bracket's games that lead to the title, without those for lower places."""
    beaten: set[int | None] = set()
    kept = []
    for game in sorted(bracket, key=lambda game: game.round):
        if game.place in (None, 1) and beaten.isdisjoint(game.teams):
            kept.append(game)
            if game.winner is not None:
                beaten |= set(game.teams) - {game.winner, None}
    return tuple(kept)


def week_results(season: Season, week: int) -> list[Result]:
    """List a week's games, each with its winner or leader first."""
    round_, weeks = round_of(season, week)[0], game_weeks(season, week)
    is_over = week == weeks[-1]
    bracket = {frozenset(game.teams): game for game in season.bracket if game.round == round_}
    for_title = [set(game.teams) for game in title_games(season.bracket) if game.round == round_]
    so_far = [entry for entry in season.team_weeks if weeks[0] <= entry.week <= week]

    def score(entry: TeamWeek) -> Score:
        own = (each for each in so_far if each.team == entry.team)
        return Score(season.team(entry.team), entry, round(sum(e.points for e in own), 2))

    results = []
    for pair in season.games(week):
        listed = bracket.get(frozenset(entry.team for entry in pair))
        # The platform's bracket has the last word, since it knows the tiebreak.
        winner = listed.winner if listed and is_over else None
        if winner is None:
            winner = next((entry.team for entry in pair if entry.outcome == "W"), None)
        first, second = sorted(map(score, pair), key=lambda s: (s.team.id != winner, -s.total))
        is_tie = winner is None and outcome(first.entry.outcome, first.total, second.total) == "T"
        place = listed.place if listed else None
        is_consolation = bool(for_title) and {entry.team for entry in pair} not in for_title
        results.append(
            Result((first, second), is_over, is_tie, bool(round_), place, is_consolation)
        )
    return results


def through_on_bye(season: Season, week: int) -> list[Team]:
    """List the teams that skip that week's playoff round, and wait in the next."""
    round_, games = round_of(season, week)[0], title_games(season.bracket)
    played = {team for game in games if game.round <= round_ for team in game.teams}
    waiting = {team for game in games if game.round == round_ + 1 for team in game.teams}
    return [team for team in season.teams if round_ and played and team.id in waiting - played]


def without_game(season: Season, week: int) -> list[Score]:
    """List the teams still in the league that had no opponent that week, best score first."""
    playing = {entry.team for pair in season.games(week) for entry in pair}
    entries = {entry.team: entry for entry in season.team_weeks if entry.week == week}
    scores = []
    for team in season.survivors(week):
        if team.id not in playing:
            entry = entries.get(team.id, TeamWeek(week, team.id, None))
            scores.append(Score(team, entry, entry.points))
    return sorted(scores, key=lambda score: -score.total)


def released_players(season: Season, chopped: list[Score]) -> list[str]:
    """List the chopped teams' players who are still free, the season's top scorers first."""
    held = {player for team in season.teams for player in team.players}
    free = [p for score in chopped for p in score.entry.player_points if p not in held]
    return sorted(free, key=lambda p: -sum(e.player_points.get(p, 0) for e in season.team_weeks))


def median_score(season: Season, week: int) -> float | None:
    """Return the week's median score, or None unless the league plays a game against it."""
    points = [entry.points for pair in season.games(week) for entry in pair]
    is_played = season.rules.median_game and week in season.rules.regular_weeks
    return round(median(points), 3) if is_played and points else None


def scoreboard(season: Season, week: int) -> dict[int, tuple[float, str]]:
    """Map each team to its points and results: W, L, T or - for its game, then for the median.

    In a guillotine league, a team that was chopped has L, and one that survived W.
    """
    if season.rules.guillotine:
        return {
            score.team.id: (score.total, "L" if score.team.eliminated == week else "W")
            for score in without_game(season, week)
        }
    bar, board = median_score(season, week), {}
    for result in week_results(season, week):
        letters = "TT" if result.is_tie else "WL"
        if not result.is_over:
            letters = "--"
        for side, letter in zip(result.sides, letters, strict=True):
            extra = "" if bar is None else outcome(side.entry.median_outcome, side.total, bar)
            board[side.team.id] = (side.total, letter + extra)
    return board


def outscored(results: list[Result], score: Score) -> int:
    """Count the week's other teams that this score would have beaten."""
    return sum(side.total < score.total for result in results for side in result.sides)


def luck(results: list[Result]) -> tuple[Score | None, Score | None]:
    """Find the winner who would have lost to most teams, and the loser who would have beaten most.

    Not in the playoffs: some teams have stopped trying, and some totals carry earlier weeks.
    """
    decided = [result.sides for result in results if result.has_winner and not result.is_playoff]
    if not decided:
        return None, None
    half = len(results) - 0.5
    lucky = min((winner for winner, _ in decided), key=lambda score: score.total)
    unlucky = max((loser for _, loser in decided), key=lambda score: score.total)
    return (
        lucky if outscored(results, lucky) < half else None,
        unlucky if outscored(results, unlucky) > half else None,
    )
