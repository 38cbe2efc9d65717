"""A guillotine league's odds, for /league odds, /week matchup and the weekly post."""

from analytics.league.history import Season, Team
from analytics.season.odds import Odds, TeamOdds
from analytics.season.state import SeasonState
from analytics.words import count, listing
from bot.replies.data_age import data_age
from bot.replies.reply import Reply, Table
from bot.replies.small_print import small_print
from bot.snapshot.view import Snapshot

NO_GAMES = "A guillotine league has no head-to-head games"
_IN_DANGER = 3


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
        notes = [data_age(snapshot)]
        return Reply(headline, facts=_chopped(season), notes=notes, data=data, tone="gold")
    favourite, weakest = max(alive, key=lambda each: each.title.value), alive[-1]
    return Reply(
        f"Week {state.weeks.start}: {weakest.team.name} is in most danger, at"
        f" {weakest.playoffs} to survive.",
        title=f"Who survives week {state.weeks.start}",
        tone="info",
        facts=[
            f"{favourite.team.name} is the title favourite, at {favourite.title}.",
            *_chopped(season),
        ],
        tables=[_table(alive)],
        notes=small_print(snapshot, state),
        details=_assumptions(state),
        data=data,
    )


def own_survival(snapshot: Snapshot, state: SeasonState, team: Team, odds: Odds) -> Reply:
    """Give one team's chance of lasting the week, where another league would have a game."""
    own, week, alive = odds.of(team.id), state.weeks.start, _survivors(odds)
    rival = [each for each in alive if each is not own][-1]
    return Reply(
        f"{team.name} is {own.playoffs} to survive week {week}.",
        title=f"Who survives week {week}",
        tone="caution" if own in alive[-_IN_DANGER:] else "good",
        avatar=team.avatar,
        facts=[
            f"{NO_GAMES}: the week's lowest score is out.",
            f"You project for {own.expected_points:.0f}. The rival in most danger is"
            f" {rival.team.name}, with {rival.expected_points:.0f}.",
            f"Title: {own.title}.",
        ],
        tables=[_table(alive)],
        notes=small_print(snapshot, state),
        details=_assumptions(state),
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


def _assumptions(state: SeasonState) -> list[str]:
    notes = []
    if not state.rules.best_ball:
        notes.append("Every team starts its best and fills empty slots.")
    if (chops := state.standings.chops[0]) > 1:
        notes.append(f"To leave one team by week {state.weeks[-1]}, I take it that {chops} go now.")
    if len(state.weeks) > 1:
        notes.append("Title odds can't know who will win the players of teams chopped later.")
    return notes


def _table(alive: list[TeamOdds]) -> Table:
    rows = [[e.team.name, f"{e.expected_points:.0f}", str(e.playoffs), str(e.title)] for e in alive]
    return Table(f"{count(len(alive), 'team')} left", rows, ["Team", "Pts", "Safe", "Title"])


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
