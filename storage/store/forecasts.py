"""Each week's forecast, as it was made. Suggested lineups are for their own manager's eyes."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from storage.store.database import Store


@dataclass(frozen=True)
class TeamForecast:
    """One team's chances and lineups, as forecast before a week."""

    playoffs: float
    title: float
    # None without a game.
    win: float | None
    # Empty where there is no lineup to set.
    present: tuple[str | None, ...] = ()
    suggested: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class WeekForecast:
    """Every team's forecast for one week, by roster number."""

    year: int
    week: int
    made_at: datetime
    teams: dict[int, TeamForecast]


_BODY = TypeAdapter(WeekForecast)


def save_forecast(store: Store, league: int, forecast: WeekForecast) -> None:
    """Store a week's forecast, unless that week has one already."""
    store.db.execute(
        "INSERT OR IGNORE INTO forecasts VALUES (?, ?, ?, ?)",
        (league, forecast.year, forecast.week, _BODY.dump_json(forecast).decode()),
    )


def delete_forecasts(store: Store, league: int, year: int) -> None:
    """Delete a season's forecasts."""
    store.db.table("forecasts").delete_where("league = ? AND year = ?", [league, year])


def find_forecast(store: Store, league: int, year: int, week: int) -> WeekForecast | None:
    """Load the forecast that was made for a week."""
    found = _read(store, "league = ? AND year = ? AND week = ?", league, year, week)
    return found[0] if found else None


def forecasts_of(store: Store, league: int) -> list[WeekForecast]:
    """Load all of a league's forecasts, oldest first."""
    return _read(store, "league = ? ORDER BY year, week", league)


def _read(store: Store, where: str, *values: int) -> list[WeekForecast]:
    rows = store.db.execute(f"SELECT body FROM forecasts WHERE {where}", values)
    return [_BODY.validate_json(body) for (body,) in rows]
