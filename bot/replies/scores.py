"""The week's scoreboard, for /league scores and the live post."""

from dataclasses import replace

from analytics.league.history import Season, Team
from analytics.season.odds import GameSide, Odds
from analytics.season.recap import Result, week_results, without_game
from analytics.season.scores import TeamScore, has_begun, team_score
from analytics.season.state import SeasonState, awaits_draft
from analytics.words import listing
from bot.replies.needs import FEW_TO_PLAY, needs_words
from bot.replies.reply import NextQuestion, Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot

# With more teams than this, players' names would not fit in one message.
_MOST_TEAMS_WITH_NAMES = 20


def scores_reply(snapshot: Snapshot) -> Reply:
    """Give this week's scores and chances, or the last week's scores once the season is over."""
    season = snapshot.league.current
    if awaits_draft(season):
        return _no_games(f"There are no games until the {season.year} draft is done.")
    state, odds = current_odds(snapshot)
    if not state.weeks:
        played = [entry.week for entry in season.team_weeks if entry.points]
        over = f"The {season.year} season is over."
        if not played:
            return _no_games(over)
        final = final_scores(season, max(played))
        return replace(final, headline=f"{over} {final.headline}")
    if not (odds.games or season.rules.guillotine):
        return _no_games(f"The league has not set week {state.weeks.start}'s games yet.")
    reply = _chopping_block(state, odds) if season.rules.guillotine else _games(state, odds)
    assumed = "Chances take it that each team starts its best and fills its empty slots."
    return replace(
        reply,
        title=f"Week {state.weeks.start} scores",
        tone="info",
        notes=small_print(snapshot, state),
        details=[] if season.rules.best_ball else [assumed],
        questions=[NextQuestion("My matchup", "week matchup")],
    )


def final_scores(season: Season, week: int) -> Reply:
    """Give the scores of a week that the platform has closed."""
    results = week_results(season, week)
    if season.rules.guillotine or not results:
        return _final_without_games(season, week)
    rows: list[list[str]] = []
    for result in results:
        first, second = result.sides
        mark = "W" if result.has_winner else ""
        rows += [[first.team.name, f"{first.total:.2f}", mark]]
        rows += [[second.team.name, f"{second.total:.2f}", ""], []]
    games = [_final_data(result) for result in results]
    return Reply(
        _final_headline(week, results),
        title=f"Week {week} scores",
        tone="info",
        tables=[Table("Final", rows[:-1], ["Team", "Pts", ""])],
        questions=[NextQuestion("Standings", "league standings")],
        data={"week": week, "final": True, "games": games},
    )


def _no_games(headline: str) -> Reply:
    return Reply(headline, data={"week": None, "final": False, "games": []})


def _games(state: SeasonState, odds: Odds) -> Reply:
    """List every game with its favourite first, under a word on the closest."""
    games = [sorted(game.sides, key=lambda side: -side.win.value) for game in odds.games]
    rows: list[list[str]] = []
    data = []
    for sides in games:
        scores = [team_score(state, side.team) for side in sides]
        for side, score in zip(sides, scores, strict=True):
            rows.append(_row(state, score, side.points, str(side.win)))
        if _names_fit(state) and (needs := needs_words(state, scores[0], scores[1])):
            rows[-2:] = [rows[-2][:-1], [*rows[-1][:-1], needs]]
        rows.append([])
        pairs = zip(sides, scores, strict=True)
        teams = [_data(state, score, s.points, win_probability=s.win.value) for s, score in pairs]
        data.append({"teams": teams})
    idle = [team.name for team in state.season.teams if not odds.game_of(team.id)]
    weeks = state.standings.round_weeks
    facts = [f"No game: {listing(idle, most=6)}."] if idle else []
    if len(weeks) > 1:
        facts.append(f"These games last weeks {weeks[0]} and {weeks[-1]}.")
    return Reply(
        _headline(state, min(games, key=lambda sides: sides[0].win.value)),
        facts=facts,
        tables=[Table("Games", rows[:-1], _header(state, "Win"))],
        data={"week": state.weeks.start, "final": False, "games": data},
    )


def _headline(state: SeasonState, closest: list[GameSide]) -> str:
    week, (first, second) = state.weeks.start, closest
    game = f"{first.team.name} ({first.win}) against {second.team.name} ({second.win})"
    if not has_begun(state):
        return f"Week {week} has not kicked off. The closest game is {game}."
    if not any(team_score(state, team).to_play for team in state.season.teams):
        return f"Week {week}: everybody has played, but the scores are not final yet."
    return f"Week {week}: the closest game is {game}."


def _chopping_block(state: SeasonState, odds: Odds) -> Reply:
    """List a guillotine league's survivors, the one in most danger last."""
    alive = [each for each in odds.teams if each.team.eliminated is None]
    alive.sort(key=lambda each: -each.playoffs.value)
    rows, teams = [], []
    scores = [team_score(state, each.team) for each in alive]
    for each, score in zip(alive, scores, strict=True):
        rows.append(_row(state, score, each.expected_points, str(each.playoffs)))
        teams.append(_data(state, score, each.expected_points, survival=each.playoffs.value))
    needs = None
    if has_begun(state) and len(scores) > 1:
        needs = needs_words(state, scores[-2], scores[-1])
    week, last = state.weeks.start, alive[-1]
    return Reply(
        f"Week {week}: {last.team.name} is in most danger, at {last.playoffs} to survive.",
        facts=[f"Between the two in most danger: {needs}"] if needs else [],
        tables=[Table("The lowest score is out", rows, _header(state, "Safe"))],
        data={"week": week, "final": False, "games": [], "teams": teams},
    )


def _names_fit(state: SeasonState) -> bool:
    """Tell whether to name those left to play: once the week is on, if one message holds them."""
    return has_begun(state) and len(state.season.teams) <= _MOST_TEAMS_WITH_NAMES


def _header(state: SeasonState, chance: str) -> list[str]:
    return ["Team", "Pts", "Proj", chance] if has_begun(state) else ["Team", "Proj", chance]


def _row(state: SeasonState, score: TeamScore, projected: float, chance: str) -> list[str]:
    if not has_begun(state):
        return [score.team.name, f"{projected:.0f}", chance]
    left = ""
    if score.to_play:
        left = f"{len(score.to_play)} to play"
        if _names_fit(state) and len(score.to_play) <= FEW_TO_PLAY:
            left = f"To play: {listing([*map(state.name, score.to_play)])}"
    return [score.team.name, f"{score.points:.2f}", f"{projected:.0f}", chance, left]


def _data(
    state: SeasonState, score: TeamScore, projected: float, **chance: float
) -> dict[str, object]:
    to_play = [{"id": player, "name": state.plain_name(player)} for player in score.to_play]
    known = _team_data(score.team, score.points)
    return known | {"projected": round(projected, 2), "to_play": to_play, **chance}


def _team_data(team: Team, points: float) -> dict[str, object]:
    return {"id": team.id, "name": team.name, "points": points}


def _final_data(result: Result) -> dict[str, object]:
    chances: tuple[float | None, ...] = (1.0, 0.0) if result.has_winner else (0.0, 0.0)
    if not result.is_over:
        chances = (None, None)
    pairs = zip(result.sides, chances, strict=True)
    return {"teams": [_team_data(s.team, s.total) | {"win_probability": p} for s, p in pairs]}


def _final_headline(week: int, results: list[Result]) -> str:
    for result in results:
        if result.place == 1 and result.has_winner:
            return f"Week {week} is final: {result.sides[0].team.name} won the title."
    best = max((side for r in results for side in r.sides), key=lambda side: side.entry.points)
    return f"Week {week} is final: {best.team.name} scored most, with {best.entry.points:.2f}."


def _final_without_games(season: Season, week: int) -> Reply:
    scores = without_game(season, week)
    chopped = [team.name for team in season.teams if team.eliminated == week]
    rows = [[score.team.name, f"{score.total:.2f}"] for score in scores]
    teams = [_team_data(score.team, score.total) for score in scores]
    return Reply(
        f"Week {week} is final." + (f" Chopped: {listing(chopped)}." if chopped else ""),
        title=f"Week {week} scores",
        tone="info",
        tables=[Table("Final", rows, ["Team", "Pts"])],
        data={"week": week, "final": True, "games": [], "teams": teams},
    )
