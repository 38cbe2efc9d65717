"""What the recap says, and its correction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analytics.charts import games
from analytics.charts.games import Column, TeamRow, games_chart
from analytics.charts.names import chart_name
from analytics.league.history import Season
from analytics.season import recap
from analytics.season.certainty import Chance
from analytics.season.odds import Stake, season_odds
from analytics.season.recap import Result, Score
from analytics.words import listing
from bot.posts.chop import chop_recap
from bot.replies.data_age import data_age
from bot.replies.odds import chance_cell, stake_word, win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.snapshot.season import league_state, still_wanted
from bot.snapshot.view import Snapshot
from storage.store.forecasts import find_forecast
from storage.store.outbox import Scores

_WORTH_TELLING = 0.03


@dataclass(frozen=True)
class _Race:
    """The odds that a week was played for, by team."""

    stake: Stake
    now: dict[int, Chance]
    # Empty if no forecast was kept.
    before: dict[int, Chance]

    def gain(self, team: int) -> float:
        """Return how far a team's odds have risen since the week's forecast."""
        return self.now[team].value - self.before[team].value if team in self.before else 0.0


def recap_post(snapshot: Snapshot, season: Season, week: int) -> Reply | None:
    """Write a week's recap, or return None if the week is not final or had no games."""
    if week > season.last_scored_week:
        return None
    results, idle = recap.week_results(season, week), recap.without_game(season, week)
    data = {"season": season.year, "week": week, "scores": recap.scoreboard(season, week)}
    if season.rules.guillotine and any(score.total for score in idle):
        post = chop_recap(snapshot, season, week, idle)
        return replace(post, facts=[*post.facts, *_best_player(snapshot, idle)], data=data)
    if not results:
        return None
    results.sort(key=lambda result: (result.place != 1, -result.sides[0].total))
    race = _race(snapshot, season, week)
    lines = [_line(result) for result in results]
    if idle:
        lines.append(f"No game: {listing([score.team.name for score in idle])}")
    snapshot.progress("Drawing the chart")
    return Reply(
        _headline(season, week, results),
        images=[_picture(season, week, results, idle, race, lines)],
        facts=[
            *_awards(snapshot, season, week, results),
            *(_movers(season, results, race) if race else []),
        ],
        tables=[Table("Results", [[line] for line in lines])],
        notes=[data_age(snapshot)],
        data=data | {"no_game": [score.team.id for score in idle]},
    )


def correction(snapshot: Snapshot, week: int, told: Scores) -> Reply:
    """Say which of a week's results have changed since its recap `told` them."""
    season = snapshot.league.current
    board = recap.scoreboard(season, week)
    changed = [team for team in board if team in told and told[team][1] != board[team][1]]
    turned = [
        _line(result)
        for result in recap.week_results(season, week)
        if (team := result.sides[0].team.id) in changed and told[team][1][0] != board[team][1][0]
    ]
    if season.rules.guillotine:
        turned = [f"{season.team(team).name} {_CHOP_WORDS[board[team][1]]}" for team in changed]
    turned += [
        f"{season.team(team).name} {_MEDIAN_WORDS[board[team][1][1:]]} the median"
        for team in changed
        if told[team][1][1:] != board[team][1][1:] != ""
    ]
    race = _race(snapshot, season, season.last_scored_week)

    def standing(team: int) -> str:
        (was, _), (points, _), own = told[team], board[team], season.team(team)
        score = [f"{points:.2f}, not {was:.2f}"] if points != was else []
        has_record = week in season.rules.regular_weeks and not season.rules.guillotine
        wins = [f"now {win_loss_record(own)}"] if has_record else []
        odds = [f"{stake_word(race.stake)} odds {race.now[team]}"] if race else []
        parts = [*score, *wins, *odds]
        return f"{own.name}: {'; '.join(parts)}." if parts else ""

    return Reply(
        f"Correction to week {week}: {listing(turned) or 'a result has changed'}.",
        facts=list(filter(None, map(standing, changed))),
        data={"scores": board},
    )


_MEDIAN_WORDS = {"W": "beat", "L": "lost to", "T": "tied"}
_CHOP_WORDS = {"W": "survived", "L": "was chopped"}


def _race(snapshot: Snapshot, season: Season, week: int) -> _Race | None:
    """Work out the odds after the latest week, or return None for an earlier week."""
    if week != season.last_scored_week or season.current_week is None:
        return None
    odds = season_odds(league_state(snapshot, season), check=still_wanted(snapshot))
    is_regular = week in season.rules.regular_weeks and season.rules.playoffs.teams
    stake: Stake = "playoffs" if is_regular else "title"
    kept = find_forecast(snapshot.store, snapshot.entry.id, season.year, week)
    return _Race(
        stake,
        {each.team.id: each.chance_of(stake) for each in odds.teams},
        {team: Chance(getattr(was, stake)) for team, was in kept.teams.items()} if kept else {},
    )


def _line(result: Result) -> str:
    """Word one game's result."""
    first, second = result.sides
    if result.is_over:
        verb = "tied" if result.is_tie else "beat"
    else:
        verb = "is level with" if result.is_tie else "leads"
    line = f"{first.team.name} {verb} {second.team.name}, {first.total:.2f} to {second.total:.2f}"
    if result.has_winner and result.margin == 0:
        return f"{line}, on the tiebreak"
    if result.margin < 0 or (result.is_tie and result.margin):
        return f"{line}, by the league's ruling"
    return line


def _scores(results: list[Result]) -> list[Score]:
    return [side for result in results for side in result.sides]


def _headline(season: Season, week: int, results: list[Result]) -> str:
    if results[0].place == 1 and results[0].has_winner:
        champion, runner_up = results[0].sides
        return f"{champion.team.name} won the {season.year} title, beating {runner_up.team.name}."
    if not results[0].is_over:
        return f"Week {week} is final, and its games have a week still to play."
    top = max(side.entry.points for side in _scores(results))
    best = [side.team.name for side in _scores(results) if side.entry.points == top]
    return f"Week {week} is final: {listing(best, most=3)} had the top score, {top:.2f}."


def _awards(snapshot: Snapshot, season: Season, week: int, results: list[Result]) -> Iterator[str]:
    """Yield the week's honours: the median, the best player, the narrowest win and luck."""
    if (median := recap.median_score(season, week)) is not None:
        above = [
            side.team.name
            for side in _scores(results)
            if recap.outcome(side.entry.median_outcome, side.total, median) == "W"
        ]
        yield f"Beat the median of {median:.2f}: {listing(above) or 'nobody'}."
    yield from _best_player(snapshot, _scores(results))
    decided = [result for result in results if result.has_winner and result.margin >= 0]
    if len(decided) > 1:
        closest = min(decided, key=lambda result: result.margin)
        how = f"by {closest.margin:.2f}" if closest.margin else "on the tiebreak"
        yield f"Narrowest win: {closest.sides[0].team.name}, {how}."
    others = len(_scores(results)) - 1
    for score, words in zip(recap.luck(results), _LUCK, strict=True):
        if score:
            yield words.format(score.team.name, recap.outscored(results, score), others)


def _best_player(snapshot: Snapshot, scores: list[Score]) -> Iterator[str]:
    players = snapshot.nfl.players()
    started = [
        (side.entry.player_points[player], players[player].name, side.team.name)
        for side in scores
        for player in side.entry.starters
        if player and player in players and player in side.entry.player_points
    ]
    if started:
        points, player, team = max(started)
        yield f"Player of the week: {player}, with {points:.1f} for {team}."


_LUCK = (
    "Lucky: {} won, but outscored only {} of {} teams.",
    "Unlucky: {} lost, but outscored {} of {} teams.",
)


def _movers(season: Season, results: list[Result], race: _Race) -> list[str]:
    """Name the teams whose odds rose and fell the most."""
    played = [side.team.id for side in _scores(results)]
    moves = [
        f"{season.team(team).name} {verb} from {race.before[team]} to {race.now[team]}"
        for team, verb, sign in (
            (max(played, key=race.gain), "rose", 1),
            (min(played, key=race.gain), "fell", -1),
        )
        if sign * race.gain(team) >= _WORTH_TELLING
    ]
    return [f"{stake_word(race.stake).capitalize()} odds: {'; '.join(moves)}."] if moves else []


def _picture(
    season: Season,
    week: int,
    results: list[Result],
    idle: list[Score],
    race: _Race | None,
    lines: list[str],
) -> Image:
    top = max(1.0, *(side.total for side in _scores(results)))
    columns = [Column("Points", 0.8 if race else 1.6, games.WIN)]
    if race:
        is_title = race.stake == "title"
        heading, colour = ("Title", games.TITLE) if is_title else ("Playoffs", games.PLAYOFFS)
        columns += [Column(heading, 0.62, colour), *([Column("", 0.33)] if race.before else [])]
    # The platform gives only today's records.
    has_records = week == season.last_scored_week and week in season.rules.regular_weeks

    def row(side: Score, won: bool) -> TeamRow:
        points = (f"{side.total:.2f}", max(side.total, 0) / top)
        cells = [("no game", 0.0) if side in idle else points]
        if race:
            now, moved = race.now[side.team.id], round(100 * race.gain(side.team.id))
            cells.append(chance_cell(now))
            if race.before:
                arrow = "▲" if moved > 0 else "▼"
                cells.append((f"{arrow}{abs(moved)}" if moved else "", 0.0))
        return TeamRow(
            chart_name(side.team), win_loss_record(side.team) if has_records else "", cells, won
        )

    pairs = [[row(r.sides[0], r.has_winner), row(r.sides[1], False)] for r in results]
    if idle:
        pairs.append([row(score, False) for score in idle])
    title = f"Week {week} of {season.year}"
    alt = f"{title}. {'; '.join(lines)}."
    return picture("recap", alt, lambda: games_chart(title, columns, pairs))
