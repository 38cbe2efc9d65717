"""What Sleeper knows of the NFL itself: the calendar, players, stats and projections."""

from collections.abc import Mapping
from typing import Any

from analytics.league.nfl import WHOLE_SEASON, Calendar, Player, team_code, weeks_in
from analytics.league.scoring import StatLines
from analytics.league.slots import POSITIONS
from storage.errors import UnavailableError
from storage.sources.sleeper import shapes
from storage.sources.sleeper.api import Sleeper

# Ranks and team totals, which no league scores and which fill most rows.
_UNSCORED = ("pos_rank", "rank_", "pos_adp", "tm_", "gms_active", "fan_pts")
_NO_ADP = 999
_POSITION_QUERY = "&".join(f"position[]={position}" for position in POSITIONS)


async def fetch_calendar(sleeper: Sleeper) -> Calendar:
    state = await sleeper.get("v1/state/nfl", shapes.State)
    if state is None:
        raise UnavailableError("Sleeper did not say which week it is. Try again in a few minutes.")
    match state.season_type:
        case "regular":
            return Calendar(state.season, "regular", min(state.week, weeks_in(state.season)))
        case "post":
            return Calendar(state.season, "post", weeks_in(state.season))
        case "pre":
            return Calendar(state.season, "pre", 0)
        case _:
            return Calendar(state.season, "off", 0)


async def fetch_players(sleeper: Sleeper, season: int) -> dict[str, Player]:
    """Everyone who can fill a fantasy slot."""
    listed = await sleeper.get("v1/players/nfl", dict[shapes.PlayerId, shapes.Player])
    if not listed:
        raise UnavailableError("Sleeper sent no list of players. Try again in a few minutes.")
    players = (_player(player_id, record, season) for player_id, record in listed.items())
    return {player.id: player for player in players if player.positions}


async def fetch_stats(sleeper: Sleeper, season: int, week: int) -> StatLines | None:
    """None for a week that has not been played."""
    listed = await sleeper.get(
        f"v1/stats/nfl/regular/{season}/{week}", dict[shapes.PlayerId, dict[str, Any] | None]
    )
    lines = {
        player: line
        for player, stats in (listed or {}).items()
        if not player.startswith("TEAM_") and (line := _line(stats or {}))
    }
    return StatLines.of(lines) if lines else None


async def fetch_projections(sleeper: Sleeper, season: int, week: int) -> StatLines | None:
    """None where the feed is down, or answers with nothing but stubs."""
    period = str(season) if week == WHOLE_SEASON else f"{season}/{week}"
    rows = await sleeper.get_optional(
        f"projections/nfl/{period}?season_type=regular&{_POSITION_QUERY}",
        list[shapes.ProjectionRow],
    )
    lines = {row.player_id: _line(row.stats) for row in rows or []}
    projected = {player for player, line in lines.items() if any(map(_is_played_stat, line))}
    if not projected:
        return None
    # A season's stub still says where the player is being drafted.
    kept = {p: line for p, line in lines.items() if p in projected or (line and not week)}
    teams = {row.player_id: team_code(row.team) for row in rows or [] if row.team}
    return StatLines.of(kept, teams)


def _is_played_stat(stat: str) -> bool:
    return stat != "gp" and not stat.startswith("adp")


def _line(stats: Mapping[str, Any]) -> dict[str, float]:
    return {
        stat: value
        for stat, value in stats.items()
        if value
        and isinstance(value, int | float)
        and not stat.startswith(_UNSCORED)
        and not (value >= _NO_ADP and stat.startswith("adp"))
    }


def _player(player_id: str, record: shapes.Player, season: int) -> Player:
    eligible = [p for p in record.fantasy_positions or [record.position] if p in POSITIONS]
    rookie_year, birth_year = record.metadata.rookie_year, record.birth_date[:4]
    counted_back = None if record.years_exp is None else season - record.years_exp
    return Player(
        id=player_id,
        name=f"{record.first_name} {record.last_name}".strip() or f"Player {player_id}",
        positions=tuple(sorted(eligible, key=lambda position: position != record.position)),
        team=team_code(record.team) or None,
        injury=record.injury_status or None,
        rookie_season=(int(rookie_year) if rookie_year.isdecimal() else 0) or counted_back,
        birth_year=int(birth_year) if birth_year.isdecimal() else None,
        espn_id=int(record.espn_id) if record.espn_id.isdecimal() else None,
    )
