"""What the weekly recommendations post says."""

from dataclasses import replace

from analytics.charts import games
from analytics.charts.games import Column, TeamRow, games_chart
from analytics.charts.names import chart_name
from analytics.season.odds import GameOdds, GameSide, Odds, TeamOdds
from analytics.season.state import SeasonState, awaits_draft
from analytics.words import listing
from bot.posts.starters import gap_words, mendable_starters
from bot.replies.odds import chance_cell, stake_word, win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Action, Image, Reply, Table
from bot.replies.small_print import small_print
from bot.replies.survival import survival_reply
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot

# A game that moves its two teams' odds by less than this, together, decides nothing.
_MATTERS = 0.02


def weekly_post(snapshot: Snapshot) -> Reply | None:
    """Write the week's post, or return None if there are no games to play."""
    season = snapshot.league.current
    if season.current_week is None or awaits_draft(season):
        return None
    state, odds = current_odds(snapshot)
    if not (odds.games or season.rules.guillotine):
        return None
    to_fix = [
        [season.team(team).name, gap_words(gaps)]
        for team, gaps in mendable_starters(snapshot).items()
        if gaps
    ]
    snapshot.progress("Drawing the chart")
    post = (survival_reply if season.rules.guillotine else _games_ahead)(snapshot, state, odds)
    is_deadline = season.rules.trade_deadline_week == season.current_week
    return replace(
        post,
        facts=[*post.facts, *(["This is the last week for trades."] if is_deadline else [])],
        tables=[Table("Check your lineup", to_fix)] if to_fix else [],
        actions=[Action("my-advice", "My advice", str(snapshot.entry.id))],
    )


def _games_ahead(snapshot: Snapshot, state: SeasonState, odds: Odds) -> Reply:
    """Preview the week's games, leading with the one that matters most, or else the closest."""
    ranked = sorted(odds.games, key=lambda game: (-game.importance, _gap(game)))
    if ranked[0].importance < _MATTERS:
        ranked.sort(key=_gap)
    idle = [team.name for team in state.season.teams if not odds.game_of(team.id)]
    return Reply(
        _headline(state, ranked[0]),
        images=[_picture(state, odds, ranked)],
        facts=[
            *filter(None, (_stakes(odds, side) for side in ranked[0].sides)),
            *([f"No game this week: {listing(idle)}."] if idle else []),
        ],
        notes=[
            " ".join(["Projected with each team's best lineup.", *small_print(snapshot, state)])
        ],
        data={
            "week": state.weeks.start,
            "games": [[_data(odds, side) for side in game.sides] for game in ranked],
        },
    )


def _gap(game: GameOdds) -> float:
    return abs(game.sides[0].win.value - game.sides[1].win.value)


def _favourite_first(game: GameOdds) -> list[GameSide]:
    return sorted(game.sides, key=lambda side: -side.win.value)


def _headline(state: SeasonState, game: GameOdds) -> str:
    first, second = _favourite_first(game)
    why = "the game that matters most" if game.importance >= _MATTERS else "the closest game"
    return (
        f"Week {state.weeks.start}: {why} is {first.team.name} ({first.win})"
        f" against {second.team.name} ({second.win})."
    )


def _stakes(odds: Odds, side: GameSide) -> str | None:
    """Say what a win and a loss do to a team's odds, or return None if they hardly matter."""
    if side.swing < _MATTERS / 2:
        return None
    prize = stake_word(odds.stake)
    return (
        f"{side.team.name}: {prize} odds of {side.if_win} with a win, {side.if_loss} with a loss."
    )


def _picture(state: SeasonState, odds: Odds, ranked: list[GameOdds]) -> Image:
    in_race = odds.stake == "playoffs"
    columns = [
        Column("Pts", 0.33),
        Column("Win", 0.5 if in_race else 0.7, games.WIN),
        *([Column("Playoffs", 0.56, games.PLAYOFFS)] if in_race else []),
        Column("Title", 0.46 if in_race else 0.7, games.TITLE),
    ]

    def row(team: TeamOdds, side: GameSide | None = None, bold: bool = False) -> TeamRow:
        prizes = (team.playoffs, team.title) if in_race else (team.title,)
        cells = [
            (f"{side.points:.0f}", 0.0) if side else ("idle", 0.0),
            chance_cell(side.win) if side else None,
            *map(chance_cell, prizes),
        ]
        return TeamRow(chart_name(team.team), win_loss_record(team.team), cells, bold)

    pairs = [
        [row(odds.of(side.team.id), side, game is ranked[0]) for side in _favourite_first(game)]
        for game in ranked
    ]
    idle = [
        row(team)
        for team in odds.teams
        if not odds.game_of(team.team.id) and (in_race or team.title.value)
    ]
    title = f"Week {state.weeks.start}: projected points and chances"
    spoken = "; ".join(
        " against ".join(f"{s.team.name} {s.points:.0f}, {s.win}" for s in _favourite_first(game))
        for game in ranked
    )
    groups = [*pairs, *filter(None, [idle])]
    return picture("week", f"{title}. {spoken}.", lambda: games_chart(title, columns, groups))


def _data(odds: Odds, side: GameSide) -> dict[str, object]:
    own = odds.of(side.team.id)
    return {
        "id": side.team.id,
        "name": side.team.name,
        "points": round(side.points, 2),
        "win_probability": side.win.value,
        "playoffs": own.playoffs.value,
        "title": own.title.value,
    }
