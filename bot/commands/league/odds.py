"""/league odds."""

from analytics.charts.games import PLAYOFFS, TITLE, WIN, Column, TeamRow, games_chart
from analytics.charts.names import chart_name
from analytics.season.odds import Odds, TeamOdds, even_odds
from analytics.season.state import SeasonState, awaits_draft
from analytics.season.warming import compile_kernels
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.odds import chance_cell, win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.replies.small_print import small_print
from bot.replies.survival import survival_reply
from bot.snapshot.odds import current_odds


def odds(context: Context) -> Reply:
    """Give every team's chances of the playoffs, a bye and the title."""
    context.refresh()
    season = context.league.current
    if awaits_draft(season):
        return _before_the_draft(context)
    state, found = current_odds(context.snapshot)
    if season.rules.guillotine:
        return survival_reply(context.snapshot, state, found)
    basis = [f"From {count(found.simulations, 'simulated season')}."] if state.weeks else []
    return Reply(
        _headline(state, found),
        images=[_picture(state, found)],
        tables=[Table("Standings and odds", [_row(state, team) for team in found.teams])],
        notes=[*basis, *small_print(context.snapshot, state)],
        data={
            "week": state.weeks.start if state.weeks else None,
            "simulations": found.simulations,
            "teams": [_data(team) for team in found.teams],
        },
    )


def _picture(state: SeasonState, found: Odds) -> Image:
    standings = state.standings
    prizes = {"playoffs": Column("Playoffs", 0.8, PLAYOFFS)} if standings.places else {}
    if standings.byes:
        prizes["bye"] = Column("Bye", 0.48, WIN)
    prizes["title"] = Column("Title", 0.48, TITLE)
    rows = [
        TeamRow(
            chart_name(odds.team),
            win_loss_record(odds.team),
            [chance_cell(getattr(odds, p)) for p in prizes],
        )
        for odds in found.teams
    ]
    title = f"Odds in week {state.weeks.start}" if state.weeks else f"How {state.season.year} ended"
    first, columns = next(iter(prizes)), list(prizes.values())
    spoken = listing([f"{odds.team.name} {getattr(odds, first)}" for odds in found.teams], most=12)
    alt = f"{title}. {columns[0].heading}: {spoken}."
    return picture("odds", alt, lambda: games_chart(title, columns, [rows]))


def _headline(state: SeasonState, found: Odds) -> str:
    first, *others = sorted(found.teams, key=lambda team: -team.title.value)
    if first.title.value == 1:
        return f"{first.team.name} won the {state.season.year} title."
    close = [team for team in others[:1] if first.title.value - team.title.value < 0.02]
    if close:
        return (
            f"The title race is close: {first.team.name} has {first.title}"
            f" and {close[0].team.name} {close[0].title}."
        )
    return f"{first.team.name} is the title favourite, at {first.title}."


def _row(state: SeasonState, odds: TeamOdds) -> list[str]:
    playoffs = [f"{odds.playoffs} playoffs"] if state.standings.places else []
    return [odds.team.name, win_loss_record(odds.team), *playoffs, f"{odds.title} title"]


def _data(odds: TeamOdds) -> dict[str, object]:
    team = odds.team
    return {
        "id": team.id,
        "name": team.name,
        "points_for": team.points_for,
        "wins": team.wins,
        "losses": team.losses,
        "ties": team.ties,
        "playoffs": odds.playoffs.value,
        "bye": odds.bye.value,
        "title": odds.title.value,
        "expected_wins": round(odds.expected_wins, 2),
        "expected_seed": round(odds.expected_seed, 2),
    }


def _before_the_draft(context: Context) -> Reply:
    season = context.league.current
    even = even_odds(season)
    chances = f"That is {even[0].playoffs} for the playoffs and {even[0].title} for the title."
    return Reply(
        f"Until the {season.year} draft is done, every team has the same chances.",
        facts=[chances] if season.rules.playoffs.teams else [],
        notes=[data_age(context.snapshot)],
        data={"teams": list(map(_data, even))},
    )


def warm_up() -> None:
    """Load the season simulator ahead of the first question."""
    compile_kernels()
