"""What the weekly recommendations post says."""

from analytics.league.history import Team
from analytics.season.warnings import lineup_warnings
from analytics.words import count
from bot.commands.context import Context
from bot.commands.projections import projected_points
from bot.reply import Reply, Table


def weekly_post(context: Context) -> Reply | None:
    """None out of season."""
    context.refresh()
    season, nfl = context.league.current, context.nfl
    week = season.current_week
    if week is None or not season.games(week):
        return None
    projected = projected_points(nfl, season.rules, season.year, week)
    teams = nfl.teams_in(season.year, week)
    playing = {t for g in nfl.games(season.year) if g.week == week for t in (g.home, g.away)}
    pairs = [[season.team(side.team) for side in game] for game in season.games(week)]
    warnings = {
        team.id: lineup_warnings(season.rules.slots, team.starters, nfl.players(), teams, playing)
        for pair in pairs
        for team in pair
    }

    def score(team: Team) -> str:
        idle = {warning.player.id for warning in warnings[team.id] if warning.player}
        total = sum(projected.points.get(p, 0) for p in team.starters if p and p not in idle)
        return f"{team.name} {total:.0f}"

    to_fix = [
        (season.team(team).name, "; ".join(map(str, found)))
        for team, found in warnings.items()
        if found
    ]
    tables = [
        Table("Projected scores", [[" v ".join(map(score, pair))] for pair in pairs]),
        Table("Check your lineup", to_fix),
    ]
    return Reply(
        f"Week {week}: {count(len(pairs), 'game')}, and {count(len(to_fix), 'lineup')} to fix.",
        tables=[table for table in tables if table.rows],
        notes=[projected.source, context.data_age()],
    )
