"""What the weekly recommendations post says."""

from dataclasses import replace

from analytics.charts.names import chart_name
from analytics.charts.race import stakes_chart
from analytics.season.odds import GameOdds, GameSide, Odds
from analytics.season.state import SeasonState, awaits_draft
from analytics.words import listing
from bot.posts.starters import gap_words, mendable_starters
from bot.replies.odds import stake_word, win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Action, Image, NextQuestion, Reply, Table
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
    snapshot.progress("Writing the post")
    post = (survival_reply if season.rules.guillotine else _games_ahead)(snapshot, state, odds)
    is_deadline = season.rules.trade_deadline_week == season.current_week
    return replace(
        post,
        facts=[*post.facts, *(["This is the last week for trades."] if is_deadline else [])],
        tables=[*post.tables, *([Table("Check your lineup", to_fix)] if to_fix else [])],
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
        title=f"Week {state.weeks.start} preview",
        tone="info",
        images=_pictures(odds, ranked),
        facts=[
            *filter(None, (_stakes(odds, side) for side in ranked[0].sides)),
            *([f"No game this week: {listing(idle)}."] if idle else []),
        ],
        tables=[_table(ranked)],
        notes=small_print(snapshot, state),
        details=["Points are projected as if every team starts its best lineup."],
        questions=[
            NextQuestion("Odds", "league odds"),
            NextQuestion("Standings", "league standings"),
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


def _table(ranked: list[GameOdds]) -> Table:
    """List each game's two teams with their projected points and chances, the favourite first."""
    rows: list[list[str]] = []
    for game in ranked:
        if rows:
            rows.append([])
        rows += [
            [side.team.name, win_loss_record(side.team), f"{side.points:.0f}", str(side.win)]
            for side in _favourite_first(game)
        ]
    return Table("The games", rows, ["Team", "W-L", "Proj", "Win"])


def _pictures(odds: Odds, ranked: list[GameOdds]) -> list[Image]:
    """Draw what a win and a loss do to each team's odds, unless no game matters."""
    if ranked[0].importance < _MATTERS:
        return []
    stakes = [
        (side.team, side.if_loss, side.if_win)
        for game in ranked
        for side in game.sides
        if side.if_loss and side.if_win and side.if_win.value
    ]
    stakes.sort(key=lambda each: -each[1].value - each[2].value)
    title = f"{stake_word(odds.stake).capitalize()} odds riding on this week"
    rows = [(chart_name(team), loss.value, win.value) for team, loss, win in stakes]
    spoken = "; ".join(f"{team.name} {loss} or {win}" for team, loss, win in stakes)
    alt = f"{title}, with a loss or a win. {spoken}."
    return [picture("week", alt, stakes_chart, title, rows)]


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
