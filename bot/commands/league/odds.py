"""/league odds."""

from analytics.charts.names import chart_name
from analytics.charts.race import seeds_chart
from analytics.season.odds import Odds, TeamOdds, even_odds
from analytics.season.state import SeasonState, awaits_draft
from analytics.season.warming import compile_kernels
from analytics.words import count, listing, ordinal
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.odds import win_loss_record
from bot.replies.pictures import picture
from bot.replies.reply import Image, NextQuestion, Reply, Table
from bot.replies.small_print import small_print
from bot.replies.survival import survival_reply
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot

_IN_THE_RUNNING = 0.05


def odds(context: Context) -> Reply:
    """Give every team's chances of the playoffs, a bye and the title."""
    context.refresh()
    season = context.league.current
    if awaits_draft(season):
        return _before_the_draft(context)
    state, found = current_odds(context.snapshot)
    if season.rules.guillotine:
        return survival_reply(context.snapshot, state, found)
    basis = f"I played out the rest of the season {count(found.simulations, 'time')}."
    return Reply(
        _headline(state, found),
        title=f"Odds in week {state.weeks.start}" if state.weeks else f"How {season.year} ended",
        tone="info" if state.weeks else "gold",
        images=[_picture(state, found)] if len(state.standings.opponents) else [],
        facts=_byes(state, found),
        tables=[_table(state, found)],
        notes=small_print(context.snapshot, state),
        details=[basis] if state.weeks else [],
        questions=[
            NextQuestion("Standings", "league standings"),
            *([NextQuestion("My matchup", "week matchup")] if state.weeks else []),
        ],
        data={
            "week": state.weeks.start if state.weeks else None,
            "simulations": found.simulations,
            "teams": [_data(team) for team in found.teams],
        },
    )


def _picture(state: SeasonState, found: Odds) -> Image:
    """Draw each team's chance of each seed."""
    teams = sorted(found.teams, key=lambda odds: odds.expected_seed)
    names, seeds = [chart_name(odds.team) for odds in teams], [odds.seeds for odds in teams]
    spoken = [
        f"{odds.team.name} {ordinal(odds.seeds.index(max(odds.seeds)) + 1)}" for odds in teams
    ]
    return picture(
        "odds",
        f"Each team's chance of each seed. Likeliest: {listing(spoken, most=12)}.",
        seeds_chart,
        names,
        seeds,
        state.standings.places,
    )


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


def _byes(state: SeasonState, found: Odds) -> list[str]:
    """Name the teams in the running for a first-round bye, while it is still to be won."""
    if not (state.standings.byes and len(state.standings.opponents)):
        return []
    ranked = sorted(found.teams, key=lambda odds: -odds.bye.value)
    running = [f"{o.team.name} {o.bye}" for o in ranked if o.bye.value >= _IN_THE_RUNNING]
    return [f"For a bye: {listing(running, most=state.standings.byes + 2)}."] if running else []


def _table(state: SeasonState, found: Odds) -> Table:
    """List every team's record and title odds, and its playoff odds while places are open."""
    teams = [(odds, odds.team.name, win_loss_record(odds.team)) for odds in found.teams]
    if state.standings.places and len(state.standings.opponents):
        rows = [[name, record, str(o.playoffs), str(o.title)] for o, name, record in teams]
        return Table("To get in the playoffs, and win it all", rows, ["Team", "W-L", "In", "Title"])
    if not state.weeks:
        rows = [[name, record, _finish(odds)] for odds, name, record in teams]
        return Table("", rows, ["Team", "W-L", "Finish"])
    rows = [[name, record, str(odds.title)] for odds, name, record in teams]
    return Table("To win it all", rows, ["Team", "W-L", "Title"])


def _finish(odds: TeamOdds) -> str:
    if odds.title.value == 1:
        return "Champion"
    return "Playoffs" if odds.playoffs.value == 1 else ""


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
        questions=[NextQuestion("Draft board", "draft board")],
        data={"teams": list(map(_data, even))},
    )


def prepare(snapshot: Snapshot) -> None:
    """Simulate the season and draw its odds before anybody asks."""
    if awaits_draft(snapshot.league.current):
        return
    state, found = current_odds(snapshot)
    if len(state.standings.opponents):
        _picture(state, found)


def warm_up() -> None:
    """Load the season simulator ahead of the first question."""
    compile_kernels()
