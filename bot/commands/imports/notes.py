"""The small print on what an answer owes to imported files."""

from collections.abc import Collection
from datetime import datetime, timedelta

from analytics.league.history import Season
from analytics.words import ago, count
from storage.store.database import Store
from storage.store.nfl import Period
from storage.store.own_projections import imported, own_projections


def file_league_note(season: Season, age: timedelta) -> str:
    level = season.current_week and season.last_scored_week
    caveat = " It has no standings, so any odds start from level records." if level else ""
    return f"League data imported {ago(age)}.{caveat}"


def own_projections_note(store: Store, league: int, used: Collection[Period], now: datetime) -> str:
    """Empty where none were used."""
    times = {period: at for period, at in imported(store, league).items() if period in used}
    held = [own for period in times if (own := own_projections(store, league, *period))]
    if not held:
        return ""
    covered = {
        "projections": {player for own in held for player in own.lines},
        "ADP": {player for own in held for player in own.adp},
    }
    what = " and ".join(f"{k} for {count(len(v), 'player')}" for k, v in covered.items() if v)
    age = ago(now - max(times.values()))
    return f"In place of Sleeper's: this league's own {what}, imported {age}."
