"""/week matchup."""

from dataclasses import replace

from analytics.charts.names import chart_name
from analytics.charts.outcomes import outcome_histogram
from analytics.league.history import Team
from analytics.league.slots import slot_label
from analytics.season.odds import GameOdds, GameSide, Odds
from analytics.season.scores import has_begun, team_score
from analytics.season.state import SeasonState
from analytics.season.warnings import lineup_warnings
from analytics.words import listing, with_article
from bot.commands.context import Context
from bot.commands.weekly_advice import weekly_advice
from bot.posts.starters import gap_words
from bot.replies.needs import needs_words
from bot.replies.odds import stake_word
from bot.replies.pictures import picture
from bot.replies.reply import Image, NextQuestion, Reply, Table, Tone
from bot.replies.small_print import small_print
from bot.replies.survival import own_survival
from bot.snapshot.lineups import lineup_advice
from bot.snapshot.odds import current_odds
from bot.snapshot.values import league_values

# Within this of even, a game is called close.
_CLOSE = 0.05


@weekly_advice
def matchup(context: Context, state: SeasonState, team: Team) -> Reply:
    """Give a team's chance of winning this week's game, and what is at stake in it."""
    _, odds = current_odds(context.snapshot)
    if state.rules.guillotine:
        reply = own_survival(context.snapshot, state, team, odds)
        facts = [*reply.facts, *_as_set(context, state, team)]
        return replace(reply, facts=facts, tables=_lineups(context, state, team))
    game = odds.game_of(team.id)
    if game is None:
        return _idle(context, state, team, odds)
    mine, theirs = game.sides
    weeks = state.standings.round_weeks
    when = f"week {weeks[0]}" if len(weeks) == 1 else f"weeks {weeks[0]} and {weeks[-1]}"
    chance = with_article(f"{mine.win} chance to beat {theirs.team.name} in {when}")
    headline = f"{team.name} has {chance}."
    own, other = team_score(state, team), team_score(state, theirs.team)
    needs = needs_words(state, own, other, you=team.id) if has_begun(state) else None
    if needs:
        headline = f"{needs} You have {chance}."
    elif _tone(mine) == "even":
        headline = f"It is close: {headline}"
    facts = [f"Projected: you {mine.points:.0f}, {theirs.team.name} {theirs.points:.0f}."]
    if own.points or other.points:
        facts[0] = f"So far: {own.points:.2f} to {other.points:.2f}. {facts[0]}"
    facts += _stakes(state, odds, game)
    if mine.beats_median:
        facts.append(f"Your chance to beat the median: {mine.beats_median}.")
    assumed = [] if state.rules.best_ball else ["Both teams start their best and fill empty slots."]
    return Reply(
        headline,
        title=f"{when.capitalize()} against {theirs.team.name}",
        tone=_tone(mine),
        avatar=team.avatar,
        images=[] if needs else [_margins(game, when, headline)],
        facts=[*facts, *_as_set(context, state, team)],
        tables=_lineups(context, state, team, theirs.team),
        notes=[" ".join([*assumed, *small_print(context.snapshot, state)])],
        questions=[NextQuestion("My lineup", "week lineup")],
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


def _tone(side: GameSide) -> Tone:
    if abs(side.win.value - 0.5) <= _CLOSE:
        return "even"
    return "good" if side.win.value > 0.5 else "bad"


def _margins(game: GameOdds, when: str, headline: str) -> Image:
    mine, theirs = game.sides
    return picture(
        "matchup",
        f"The simulated margins of the game. {headline}",
        outcome_histogram,
        game.margins,
        title=f"{when.capitalize()} against {chart_name(theirs.team)}",
        ahead=f"You win {mine.win}",
        behind=f"You lose {theirs.win}",
        x_label="Your margin in points",
    )


def _lineups(context: Context, state: SeasonState, *teams: Team) -> list[Table]:
    """Show each team's lineup as it is set, with the points so far and those still to come."""
    values, so_far, tables = league_values(context.snapshot), state.so_far, []
    header = ["Slot", "Player", "Pts", "Proj"] if has_begun(state) else ["Slot", "Player", "Proj"]
    for team in teams:
        rows = []
        for slot, player in zip(state.rules.slots, so_far.starters[team.id], strict=False):
            cells = {"Slot": slot_label(slot), "Player": "(empty)"}
            if player:
                scored, left = so_far.scored.get(player, 0.0), so_far.left.get(player, 1.0)
                to_come = left * values.points_by_week(player).get(state.weeks.start, 0.0)
                cells["Player"] = state.name(player)
                if player in so_far.left:
                    cells["Pts"] = f"{scored:.1f}"
                if state.absence(player) == "on bye":
                    cells["Proj"] = "bye"
                elif left:
                    cells["Proj"] = f"{scored + to_come:.1f}"
            rows.append([cells.get(column, "") for column in header])
        if any(so_far.starters[team.id]):
            tables.append(Table(f"{team.name}, as set", rows, header, player_column=1))
    return tables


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


def _as_set(context: Context, state: SeasonState, team: Team) -> list[str]:
    """Name the starters who will score nothing, and the team's chance if it changes nothing."""
    so_far = state.so_far
    if state.rules.best_ball or not so_far.open:
        return []
    starters, players = so_far.starters[team.id], state.players
    teams = {p: code for p in filter(None, starters) if p in players and (code := players[p].team)}
    warnings = lineup_warnings(
        state.rules.slots, starters, players, teams, state.nfl_weeks[0], so_far.left
    )
    advice = lineup_advice(context.snapshot, team.id)
    told = [f"{gap_words(warnings)}."] if warnings else []
    if str(advice.present.win) != str(advice.best.win):
        told.append(f"With your lineup as set, your chance is {advice.present.win}.")
    return [f"{' '.join(told)} See {context.spell('week lineup')}."] if told else []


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
