"""From ESPN's schedule to weekly scores and a bracket."""

from collections.abc import Iterator, Mapping, Sequence

from analytics.league.history import BracketGame, Outcome, TeamWeek
from analytics.league.rules import Rules
from storage.sources.espn import shapes

Periods = Mapping[int, Sequence[int]]

_UNDECIDED = "UNDECIDED"


def last_scored_week(
    schedule: Sequence[shapes.EspnMatchup], periods: Periods, this_week: int
) -> int:
    """Find the last week whose games are settled.

    ESPN's week can turn before it names the winners, which is when records change.
    """
    scored = 0
    for period, weeks in periods.items():
        games = [g for g in schedule if g.matchup_period_id == period and len(g.sides) == 2]
        decided = bool(games) and all(game.winner != _UNDECIDED for game in games)
        for week in weeks:
            awaits_winners = bool(games) and week == weeks[-1]
            if decided or week + awaits_winners < this_week:
                scored = week
    return scored


def team_weeks(schedule: Sequence[shapes.EspnMatchup], periods: Periods) -> Iterator[TeamWeek]:
    """Yield each team's points and outcome in each week, without lineups."""
    for game in schedule:
        weeks = periods.get(game.matchup_period_id, ())
        # A game's number must not be taken for "no game".
        number = game.id + 1 if len(game.sides) == 2 else None
        for side in game.sides if weeks else ():
            for week, points in _points(side, weeks, game.winner != _UNDECIDED).items():
                named = _outcome(game, side) if number and week == weeks[-1] else None
                yield TeamWeek(week, side.team_id, number, round(points, 2), outcome=named)


def _outcome(game: shapes.EspnMatchup, side: shapes.EspnSide) -> Outcome | None:
    if game.winner == "TIE":
        return "T"
    if (winner := _advances(game)) is None:
        return None
    return "W" if winner == side.team_id else "L"


def _points(side: shapes.EspnSide, weeks: Sequence[int], decided: bool) -> dict[int, float]:
    """Spread a side's total over the weeks of its matchup period."""
    by_week = {week: side.points_by_scoring_period.get(week, 0.0) for week in weeks}
    scored, total = sum(by_week.values()), side.total_points
    if not decided:
        total = side.total_points_live or total or scored
    # Some seasons' totals leave out the commissioner's adjustment.
    if not scored or abs(scored + side.adjustment - total) > 0.005:
        total += side.adjustment
    if not side.points_by_scoring_period and decided:
        return dict.fromkeys(weeks, total / len(weeks))
    latest = max((week for week in weeks if by_week[week]), default=weeks[0])
    by_week[latest] += total - scored
    return by_week


def bracket(
    schedule: Sequence[shapes.EspnMatchup], periods: Periods, rules: Rules
) -> tuple[BracketGame, ...]:
    """Build the winners' bracket from ESPN's schedule."""
    rounds = [period for period, weeks in periods.items() if weeks[0] >= rules.playoffs.first_week]
    games: list[BracketGame] = []
    latest: list[shapes.EspnMatchup] = []
    for number, period in enumerate(rounds[: len(rules.playoffs.round_weeks)], 1):
        drawn = [
            game
            for game in schedule
            if (game.matchup_period_id, game.playoff_tier_type) == (period, "WINNERS_BRACKET")
            and game.sides
        ]
        place = 1 if number == len(rules.playoffs.round_weeks) else None
        if pairs := [game for game in drawn if len(game.sides) == 2]:
            games += [
                BracketGame(number, (g.sides[0].team_id, g.sides[1].team_id), _advances(g), place)
                for g in pairs
            ]
        elif any(len(game.sides) == 1 for game in latest):
            # Teams with a bye belong in the round that ESPN has yet to draw. Neighbours meet there.
            games += [
                BracketGame(number, (_advances(upper), _advances(lower)), None, place)
                for upper, lower in zip(latest[::2], latest[1::2], strict=False)
            ]
        latest = drawn if pairs else []
    return tuple(games)


def _advances(game: shapes.EspnMatchup) -> int | None:
    sides = {"HOME": game.home, "AWAY": game.away}
    side = game.sides[0] if len(game.sides) == 1 else sides.get(game.winner)
    return side.team_id if side else None
