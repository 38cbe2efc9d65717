"""Starters who will score nothing."""

from collections.abc import Sequence

from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.names import tagged_name
from analytics.season.warnings import LineupWarning, lineup_warnings
from analytics.season.week import week_so_far
from analytics.words import listing
from bot.posts.weeks import kickoffs
from bot.snapshot.view import Snapshot


def mendable_starters(snapshot: Snapshot) -> dict[int, list[LineupWarning]]:
    """Find each playing team's starters who will score nothing and can still be replaced."""
    season, nfl = snapshot.league.current, snapshot.nfl
    week = season.current_week
    if week is None or why_illegal(Situation(season, {}), Move(None, "lineup")):
        return {}
    nfl_teams, playing = nfl.teams_in(season.year, week), kickoffs(snapshot, week)
    fetched = snapshot.entry.synced_at
    now = fetched if snapshot.league.world == "demo" else snapshot.now
    so_far = week_so_far(season, week, nfl.games(season.year), nfl_teams, now, fetched)
    players, found = nfl.players_in(season.year, week, now), {}
    teams = [entry.team for pair in season.games(week) for entry in pair]
    if season.rules.guillotine:
        teams = [team.id for team in season.survivors(week)]
    for team in teams if so_far.open else ():
        found[team] = lineup_warnings(
            season.rules.slots, so_far.starters[team], players, nfl_teams, playing, so_far.left
        )
    return found


def gap_words(gaps: Sequence[LineupWarning]) -> str:
    """Word a lineup's warnings in one phrase, with the players on bye together."""
    resting = [tagged_name(gap.player) for gap in gaps if gap.player and gap.kind == "bye"]
    if len(resting) < 2:
        return "; ".join(map(str, gaps))
    others = (str(gap) for gap in gaps if gap.kind != "bye")
    return "; ".join([*others, f"{listing(resting)} are on bye"])
