"""/week matchup."""

from dataclasses import replace

from analytics.charts.names import chart_name
from analytics.charts.outcomes import outcome_histogram
from analytics.league.history import Team
from analytics.season.odds import GameOdds, Odds, season_odds
from analytics.season.state import SeasonState
from analytics.season.warnings import lineup_warnings
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.weekly_advice import weekly_advice
from bot.replies.odds import stake_word
from bot.replies.pictures import picture
from bot.replies.reply import Reply
from bot.replies.small_print import small_print
from bot.replies.survival import own_survival
from bot.snapshot.season import still_wanted

# Within this of even, a game is called close.
_CLOSE = 0.05


@weekly_advice
def matchup(context: Context, state: SeasonState, team: Team) -> Reply:
    """Give a team's chance of winning this week's game, and what is at stake in it."""
    odds = season_odds(state, check=still_wanted(context.snapshot))
    if state.rules.guillotine:
        reply = own_survival(context.snapshot, state, team, odds)
        return replace(reply, facts=[*reply.facts, *_warnings(context, state, team)])
    game = odds.game_of(team.id)
    if game is None:
        return _idle(context, state, team, odds)
    mine, theirs = game.sides
    weeks = state.standings.round_weeks
    when = f"week {weeks[0]}" if len(weeks) == 1 else f"weeks {weeks[0]} and {weeks[-1]}"
    close = abs(mine.win.value - 0.5) <= _CLOSE
    headline = (
        f"{'It is close: ' if close else ''}{team.name} has a {mine.win} chance"
        f" to beat {theirs.team.name} in {when}."
    )
    image = picture(
        "matchup",
        f"The simulated margins of the game. {headline}",
        lambda: outcome_histogram(
            game.margins,
            title=f"{when.capitalize()} against {chart_name(theirs.team)}",
            ahead=f"You win {mine.win}",
            behind=f"You lose {theirs.win}",
            x_label="Your margin in points",
        ),
    )
    facts = [
        f"Expected score: {mine.points:.0f} to {theirs.points:.0f}.",
        *_so_far(state, game),
        *_stakes(state, odds, game),
        *([f"Your chance to beat the median: {mine.beats_median}."] if mine.beats_median else []),
        *_warnings(context, state, team),
    ]
    assumed = [] if state.rules.best_ball else ["Both teams start their best and fill empty slots."]
    return Reply(
        headline,
        images=[image],
        facts=facts,
        notes=[*assumed, *small_print(context.snapshot, state)],
        data={
            "week": state.weeks.start,
            "opponent": {"id": theirs.team.id, "name": theirs.team.name},
            "win_probability": mine.win.value,
            "points": round(mine.points, 2),
            "opponent_points": round(theirs.points, 2),
            "stake": odds.stake,
            "odds": odds.of(team.id).chance_of(odds.stake).value,
            "odds_if_win": mine.if_win and mine.if_win.value,
            "odds_if_loss": mine.if_loss and mine.if_loss.value,
        },
    )


def _so_far(state: SeasonState, game: GameOdds) -> list[str]:
    mine, theirs = (
        state.so_far.points.get(side.team.id, 0)
        + state.standings.carried[state.index[side.team.id]]
        for side in game.sides
    )
    return [f"So far: {mine:.2f} to {theirs:.2f}."] if mine or theirs else []


def _stakes(state: SeasonState, odds: Odds, game: GameOdds) -> list[str]:
    mine = game.sides[0]
    now = odds.of(mine.team.id).chance_of(odds.stake)
    prize = stake_word(odds.stake)
    if now.value == 0:
        return [f"You are out of the {prize} race."]
    if now.value == 1 and odds.stake == "title":
        return ["You have clinched the title."]
    if now.value == 1:
        own = odds.of(mine.team.id)
        bye = f"Bye: {own.bye}. " if state.standings.byes else ""
        return ["You have clinched a playoff place.", f"{bye}Title: {own.title}."]
    cases = [(mine.if_win, "a win"), (mine.if_loss, "a loss")]
    after = listing([f"{chance} with {result}" for chance, result in cases if chance])
    return [f"Your {prize} odds are {now}: {after}."]


def _warnings(context: Context, state: SeasonState, team: Team) -> list[str]:
    """Name the team's starters who will score nothing and can still be replaced."""
    so_far = state.so_far
    if state.rules.best_ball or not so_far.open:
        return []
    starters, players = so_far.starters[team.id], state.players
    teams = {p: code for p in filter(None, starters) if p in players and (code := players[p].team)}
    warnings = lineup_warnings(
        state.rules.slots, starters, players, teams, state.nfl_weeks[0], so_far.left
    )
    mendable = [str(warning) for warning in warnings]
    return [f"{listing(mendable, most=3)}: see {context.spell('week lineup')}."] if mendable else []


def _idle(context: Context, state: SeasonState, team: Team, odds: Odds) -> Reply:
    """Answer for a team that has no game this week."""
    own, week = odds.of(team.id), state.weeks.start
    playoffs = f"Playoffs: {own.playoffs}. " if odds.stake == "playoffs" else ""
    headline = f"{team.name} has no game in week {week}."
    if not odds.games and own.title.value:
        headline = f"The league has not set week {week}'s games yet."
    fact = f"{playoffs}Title: {own.title}." if own.title.value else "You are out of the title race."
    return Reply(
        headline,
        facts=[fact],
        notes=small_print(context.snapshot, state),
        data={"week": week, "opponent": None, "win_probability": None},
    )
