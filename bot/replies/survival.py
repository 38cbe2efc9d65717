"""A guillotine league's odds, for /league odds, /week matchup and the weekly post."""

from analytics.charts.games import TITLE, WIN, Column, TeamRow, games_chart
from analytics.charts.names import chart_name
from analytics.league.history import Season, Team
from analytics.season.odds import Odds, TeamOdds
from analytics.season.state import SeasonState
from analytics.words import count, listing
from bot.replies.data_age import data_age
from bot.replies.odds import chance_cell
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.view import Snapshot

NO_GAMES = "A guillotine league has no head-to-head games"


def survival_reply(snapshot: Snapshot, state: SeasonState, odds: Odds) -> Reply:
    """Give every survivor's chances of lasting the week and of winning."""
    season, alive = state.season, _survivors(odds)
    data = {
        "week": state.weeks.start if state.weeks else None,
        "simulations": odds.simulations,
        "teams": [_data(each) for each in odds.teams],
    }
    if not state.weeks:
        headline = f"{alive[0].team.name} won the {season.year} title."
        return Reply(headline, facts=_chopped(season), notes=[data_age(snapshot)], data=data)
    favourite, weakest = max(alive, key=lambda each: each.title.value), alive[-1]
    rows = [[e.team.name, f"{e.playoffs} to survive", f"{e.title} title"] for e in alive]
    return Reply(
        f"Week {state.weeks.start}: {weakest.team.name} is in most danger, at"
        f" {weakest.playoffs} to survive.",
        images=[_picture(state, alive)],
        facts=[
            f"{favourite.team.name} is the title favourite, at {favourite.title}.",
            *_chopped(season),
        ],
        tables=[Table(f"{count(len(alive), 'team')} left", rows)],
        notes=_notes(snapshot, state),
        data=data,
    )


def own_survival(snapshot: Snapshot, state: SeasonState, team: Team, odds: Odds) -> Reply:
    """Give one team's chance of lasting the week, where another league would have a game."""
    own, week, alive = odds.of(team.id), state.weeks.start, _survivors(odds)
    rival = [each for each in alive if each is not own][-1]
    return Reply(
        f"{team.name} is {own.playoffs} to survive week {week}.",
        images=[_picture(state, alive, team)],
        facts=[
            f"{NO_GAMES}: the week's lowest score is out.",
            f"Expected score: {own.expected_points:.0f}. The rival in most danger is"
            f" {rival.team.name}, with {rival.expected_points:.0f}.",
            f"Title: {own.title}.",
        ],
        notes=_notes(snapshot, state),
        data={"week": week, "opponent": None, "win_probability": None, **_data(own)},
    )


def _survivors(odds: Odds) -> list[TeamOdds]:
    """List the teams that have not been chopped, the safest first."""
    alive = [each for each in odds.teams if each.team.eliminated is None]
    return sorted(alive, key=lambda each: -each.playoffs.value)


def _chopped(season: Season) -> list[str]:
    gone = [team for team in season.teams if team.eliminated is not None]
    gone.sort(key=lambda team: -(team.eliminated or 0))
    names = [f"{team.name} (week {team.eliminated})" for team in gone]
    return [f"Chopped: {listing(names)}."] if gone else []


def _notes(snapshot: Snapshot, state: SeasonState) -> list[str]:
    notes = []
    if not state.rules.best_ball:
        notes.append("Every team starts its best and fills empty slots.")
    if (chops := state.standings.chops[0]) > 1:
        notes.append(f"To leave one team by week {state.weeks[-1]}, I take it that {chops} go now.")
    if len(state.weeks) > 1:
        notes.append("Title odds can't know who will win the players of teams chopped later.")
    return [*notes, *small_print(snapshot, state)]


def _picture(state: SeasonState, alive: list[TeamOdds], own: Team | None = None) -> Image:
    columns = [Column("Pts", 0.33), Column("Survive", 0.8, WIN), Column("Title", 0.6, TITLE)]
    rows = []
    for each in alive:
        cells = [
            (f"{each.expected_points:.0f}", 0.0),
            chance_cell(each.playoffs),
            chance_cell(each.title),
        ]
        rows.append(TeamRow(chart_name(each.team), "", cells, each.team == own))
    title = f"Who survives week {state.weeks.start}"
    spoken = listing([f"{each.team.name} {each.playoffs}" for each in alive], most=18)
    return picture("odds", f"{title}: {spoken}.", lambda: games_chart(title, columns, [rows]))


def _data(odds: TeamOdds) -> dict[str, object]:
    team = odds.team
    return {
        "id": team.id,
        "name": team.name,
        "points_for": team.points_for,
        "eliminated": team.eliminated,
        "points": None if team.eliminated else round(odds.expected_points, 2),
        "survival": odds.playoffs.value,
        "title": odds.title.value,
    }
