"""The small print on how old an answer's data is, and what it owes to imported files."""

from collections.abc import Collection
from datetime import datetime, timedelta

from analytics.league.history import Season
from analytics.words import ago, count
from bot.jobs.freshness import LEAGUE_LASTS, overdue_feeds
from bot.snapshot.view import Snapshot
from storage.store.database import Store
from storage.store.nfl import Period
from storage.store.own_projections import imported, own_projections

# Injuries that are this much older than the league's data get an age of their own.
_INJURIES_LAG = timedelta(hours=1)
_FEEDS_LAG = timedelta(days=1)


def data_age(snapshot: Snapshot) -> str:
    """Write the small print that says what an answer rests on."""
    now, entry = snapshot.now, snapshot.entry
    snapshot.used.fresh_data = True
    own = own_projections_note(snapshot.store, entry.id, snapshot.used.own_projections, now)
    if snapshot.league.world == "demo":
        return f"{own} Demo league: every player and score is invented.".strip()
    if entry.platform == "files":
        return f"{own} {file_league_note(snapshot.league.current, now - entry.synced_at)}".strip()
    if overdue := oldest_overdue_input(snapshot):
        return f"{own} {overdue.capitalize()}.".strip()
    ages = f"League data fetched {ago(now - entry.synced_at)}"
    injuries = snapshot.nfl.last_fetched("players")
    in_season = snapshot.league.current.current_week is not None
    if in_season and injuries and entry.synced_at - injuries > _INJURIES_LAG:
        ages += f", injuries {ago(now - injuries)}"
    return f"{own} {ages}.".strip()


def oldest_overdue_input(snapshot: Snapshot) -> str | None:
    """Name the oldest input that is too old to trust, with its age, or return None."""
    now, league = snapshot.now, snapshot.league
    if league.world == "demo":
        return None
    feeds = overdue_feeds(snapshot.nfl, league.current, now)
    # Kickoff times seldom change.
    ages = {each.name: each.age for each in feeds if each.feed != "games"}
    league_age = now - snapshot.entry.synced_at
    if league.service and league_age > LEAGUE_LASTS:
        # A feed that stopped at about the same time is the lesser news.
        ages = {name: age for name, age in ages.items() if age > league_age + _FEEDS_LAG}
        ages["league data"] = league_age
    oldest = max(ages, key=ages.__getitem__, default=None)
    return oldest and f"{oldest} fetched {ago(ages[oldest])}"


def file_league_note(season: Season, age: timedelta) -> str:
    """Say when a league from files was imported, and whether it lacks standings."""
    level = season.current_week and season.last_scored_week
    caveat = " It has no standings, so any odds start from level records." if level else ""
    return f"League data imported {ago(age)}.{caveat}"


def own_projections_note(store: Store, league: int, used: Collection[Period], now: datetime) -> str:
    """Say which of the league's own projections were used, or return "" if none were."""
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
