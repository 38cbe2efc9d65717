"""What Sleeper knows of the NFL itself: the calendar, players, stats and projections."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from analytics.league.nfl import WHOLE_SEASON, Calendar, Player, team_code, weeks_in
from analytics.league.scoring import StatLines
from analytics.league.slots import POSITIONS
from storage.errors import OddReplyError
from storage.sources.calls import OPTIONAL_ATTEMPTS
from storage.sources.sleeper import shapes
from storage.sources.sleeper.api import Sleeper

# Ranks and team totals, which no league scores and which fill most rows.
_UNSCORED = ("pos_rank", "rank_", "pos_adp", "tm_", "gms_active", "fan_pts")
_NO_ADP = 999
_POSITION_QUERY = "&".join(f"position[]={position}" for position in POSITIONS)
_PLAYER_FIELDS = frozenset(shapes.SleeperPlayer.model_fields)
_ROW_FIELDS = frozenset(shapes.ProjectionRow.model_fields)
_RECORDS = TypeAdapter[dict[str, Any] | None](dict[shapes.PlayerId, Any] | None)
_STATS = TypeAdapter[dict[str, dict[str, Any] | None] | None](
    dict[shapes.PlayerId, dict[str, Any] | None] | None
)
_ROWS = TypeAdapter[list[Any] | None](list[Any] | None)


async def fetch_calendar(sleeper: Sleeper) -> Calendar:
    """Fetch where the NFL's year stands."""
    state = await sleeper.get("v1/state/nfl", shapes.State)
    if state is None:
        raise OddReplyError("Sleeper", "no word on which week it is")
    match state.season_type:
        case "regular":
            return Calendar(state.season, "regular", min(state.week, weeks_in(state.season)))
        case "post":
            return Calendar(state.season, "post", weeks_in(state.season))
        case "pre":
            return Calendar(state.season, "pre", 0)
        case "off":
            return Calendar(state.season, "off", 0)
        case _:
            raise OddReplyError("Sleeper", "a season_type other than pre, regular, post or off")


async def fetch_players(sleeper: Sleeper, season: int) -> dict[str, Player]:
    """Fetch every player who can fill a fantasy slot, by id."""
    async with sleeper.large_reply:
        players = await sleeper.read("v1/players/nfl", partial(_read_players, season=season))
    if not players:
        raise OddReplyError("Sleeper", "nobody with a position")
    return players


async def fetch_stats(sleeper: Sleeper, season: int, week: int) -> StatLines | None:
    """Fetch a week's stats, or return None if it has not been played."""
    return await sleeper.read(f"v1/stats/nfl/regular/{season}/{week}", _read_stats)


async def fetch_projections(sleeper: Sleeper, season: int, week: int) -> StatLines | None:
    """Fetch a week's or season's projections; None if there are none, or only stubs."""
    period = str(season) if week == WHOLE_SEASON else f"{season}/{week}"
    path = f"projections/nfl/{period}?season_type=regular&{_POSITION_QUERY}"
    async with sleeper.large_reply:
        return await sleeper.read(path, partial(_read_projections, week=week), OPTIONAL_ATTEMPTS)


def _slimmed(body: bytes, marker: str, fields: frozenset[str]) -> object:
    """Each record, known by its `marker`, is cut to `fields` as soon as it has been read.

    Parsed whole, these replies take ten times their size in memory.
    """

    def slim(found: dict[str, Any]) -> dict[str, Any]:
        return {key: found[key] for key in fields & found.keys()} if marker in found else found

    return json.loads(body, object_hook=slim)


def _read_players(body: bytes, season: int) -> dict[str, Player]:
    records = _RECORDS.validate_python(_slimmed(body, "last_name", _PLAYER_FIELDS)) or {}
    players = (
        _player(player_id, shapes.SleeperPlayer.model_validate(record), season)
        for player_id, record in records.items()
    )
    return {player.id: player for player in players if player.positions}


def _read_stats(body: bytes) -> StatLines | None:
    lines = {
        player: line
        for player, stats in (_STATS.validate_json(body) or {}).items()
        if not player.startswith("TEAM_") and (line := _line(stats or {}))
    }
    return StatLines.of(lines) if lines else None


def _read_projections(body: bytes, week: int) -> StatLines | None:
    lines, teams = {}, {}
    for found in _ROWS.validate_python(_slimmed(body, "player_id", _ROW_FIELDS)) or []:
        row = shapes.ProjectionRow.model_validate(found)
        lines[row.player_id] = _line(row.stats)
        if row.team:
            teams[row.player_id] = team_code(row.team)
    projected = {player for player, line in lines.items() if any(map(_is_played_stat, line))}
    if not projected:
        return None
    # A season's stub still says where the player is being drafted.
    kept = {p: line for p, line in lines.items() if p in projected or (line and not week)}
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


def _player(player_id: str, record: shapes.SleeperPlayer, season: int) -> Player:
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
