"""What the recap says, and its correction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analytics.charts import games
from analytics.charts.games import Column, TeamRow, games_chart
from analytics.charts.names import chart_name
from analytics.history.games import finalists
from analytics.history.highlights import highlights
from analytics.history.managers import careers, manager_key
from analytics.league.history import Season, Team
from analytics.season import recap
from analytics.season.certainty import Chance
from analytics.season.odds import Stake
from analytics.season.recap import Result, Score
from analytics.words import listing, ordinal
from bot.posts.chop import chop_recap
from bot.posts.highlights import highlight_words
from bot.replies.data_age import data_age
from bot.replies.history_words import round_name
from bot.replies.odds import chance_cell, stake_word, win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Image, NextQuestion, Reply, Table
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot
from storage.store.forecasts import find_forecast
from storage.store.outbox import Scores

_WORTH_TELLING = 0.03
_MOST_NAMED = 3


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
    results.sort(key=lambda r: (r.place != 1, r.is_consolation, -r.sides[0].total))
    main = [result for result in results if not result.is_consolation] or results
    race, byes = _race(snapshot, season, week), recap.through_on_bye(season, week)
    lines = [_line(result) for result in main]
    if byes:
        lines.append(f"Bye: {listing([team.name for team in byes])}")
    # In the playoffs, a team without a game is on a bye or done for the year.
    named = idle if week in season.rules.regular_weeks else []
    if named:
        lines.append(f"No game: {listing([score.team.name for score in named])}")
    tables = [Table("Results", [[line] for line in lines])]
    if consolation := [[_line(result)] for result in results if result not in main]:
        tables.append(Table("Consolation games", consolation))
    is_final = main[0].place == 1 and main[0].has_winner
    questions = [NextQuestion("Standings", "league standings")]
    if race:
        questions.append(NextQuestion("Odds", "league odds"))
    if is_final:
        questions = [NextQuestion("Season wrapped", "league wrapped", {"season": season.year})]
    snapshot.progress("Drawing the chart")
    return Reply(
        _headline(season, week, main),
        # Without odds, the chart would only repeat the results.
        images=[_picture(season, week, main, named, race, lines)] if race else [],
        facts=[
            *(_crown(snapshot, season, main[0].sides[0].team) if is_final else []),
            *_awards(snapshot, season, week, main),
            *(_odds_news(season, main, race) if race else []),
        ],
        tables=tables,
        notes=[data_age(snapshot)],
        data=data | {"no_game": [score.team.id for score in idle]},
        title=f"Week {week} recap",
        tone="gold" if is_final else "info",
        avatar=main[0].sides[0].team.avatar,
        questions=questions,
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
        tone="caution",
    )


_MEDIAN_WORDS = {"W": "beat", "L": "lost to", "T": "tied"}
_CHOP_WORDS = {"W": "survived", "L": "was chopped"}


def _race(snapshot: Snapshot, season: Season, week: int) -> _Race | None:
    """Work out the odds after the latest week, or return None for an earlier week."""
    is_latest = (season.year, week) == (snapshot.league.current.year, season.last_scored_week)
    if not is_latest or season.current_week is None:
        return None
    _, odds = current_odds(snapshot)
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
    round_ = recap.round_of(season, week)[0]
    if round_ and any(game.round == round_ for game in season.bracket):
        through = [result.sides[0].team.name for result in results if result.has_winner]
        next_round = round_name(season.rules, round_ + 1)
        if through and round_ < len(season.rules.playoffs.round_weeks):
            return f"Week {week} is final: {listing(through)} advanced to the {next_round}."
    top = max(side.entry.points for side in _scores(results))
    best = [side.team.name for side in _scores(results) if side.entry.points == top]
    return f"Week {week} is final: {listing(best, most=3)} had the top score, {top:.2f}."


def _awards(snapshot: Snapshot, season: Season, week: int, results: list[Result]) -> Iterator[str]:
    """Yield who beat the median, the week's few remarkable things, and its best player."""
    if (median := recap.median_score(season, week)) is not None:
        above = [
            side.team.name
            for side in _scores(results)
            if recap.outcome(side.entry.median_outcome, side.total, median) == "W"
        ]
        yield f"Beat the median of {median:.2f}: {listing(above) or 'nobody'}."
    kept = find_forecast(snapshot.store, snapshot.entry.id, season.year, week)
    chances = {id_: t.win for id_, t in kept.teams.items() if t.win is not None} if kept else {}
    seasons = _up_to(snapshot, season)
    for each in highlights(seasons, week, results, snapshot.nfl.players(), chances):
        yield highlight_words(each, len(_scores(results)) - 1)
    yield from _best_player(snapshot, _scores(results))


def _up_to(snapshot: Snapshot, season: Season) -> list[Season]:
    return [*(each for each in snapshot.league.seasons if each.year < season.year), season]


def _crown(snapshot: Snapshot, season: Season, champion: Team) -> list[str]:
    """Say where a title stands among its manager's, in a league with earlier champions."""
    league = replace(snapshot.league, seasons=tuple(_up_to(snapshot, season)))
    everyone = careers(league)
    career = next(each for each in everyone if each.key == manager_key(champion))
    earlier = [str(year) for year in career.titles if year < season.year]
    if earlier:
        nth = ordinal(len(earlier) + 1)
        return [f"That is {career.name}'s {nth} title, after {listing(earlier)}."]
    if len(career.teams) > 1 and all(finalists(each)[0] for each, _ in career.teams):
        return [f"That is {career.name}'s first title in {len(career.teams)} seasons."]
    return []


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


def _odds_news(season: Season, results: list[Result], race: _Race) -> list[str]:
    """Say whose odds moved most, or else who is on the bubble or favoured for the title."""
    if movers := _movers(season, results, race):
        return movers
    now = race.now
    teams = sorted((team for team in now if 0 < now[team].value < 1), key=lambda t: -now[t].value)
    label = "Title odds"
    if race.stake == "playoffs":
        label = "Playoff odds on the bubble"
        bubble = sorted(teams, key=lambda team: abs(now[team].value - 0.5))[:_MOST_NAMED]
        teams = [team for team in teams if team in bubble]
    named = [f"{season.team(team).name} {now[team]}" for team in teams[:_MOST_NAMED]]
    return [f"{label}: {listing(named)}."] if named else []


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
    race: _Race,
    lines: list[str],
) -> Image:
    top = max(1.0, *(side.total for side in _scores(results)))
    prize = Column("Playoffs", 0.62, games.PLAYOFFS)
    if race.stake == "title":
        prize = Column("Title", 0.62, games.TITLE)
    columns = [Column("Points", 0.8, games.WIN), prize]
    if race.before:
        columns.append(Column("", 0.33))
    has_records = week in season.rules.regular_weeks

    def row(side: Score, won: bool) -> TeamRow:
        points = (f"{side.total:.2f}", max(side.total, 0) / top)
        cells = [("no game", 0.0) if side in idle else points]
        cells.append(chance_cell(race.now[side.team.id]))
        if race.before:
            moved = round(100 * race.gain(side.team.id))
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
    return picture("recap", alt, games_chart, title, columns, pairs)
