"""A league's keeper rules, the costs that an admin set by hand, and what teams have declared."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from analytics.league.keepers import KeeperRules
from storage.store.database import Store


@dataclass(frozen=True)
class Deadline:
    """The time by which teams must declare keepers for one year's draft."""

    # Of the draft that it is for. Next year's draft needs its own.
    year: int
    at: datetime
    zone: str


@dataclass(frozen=True)
class KeeperSettings:
    """A league's keeper rules and deadline, as its admins set them."""

    # None until an admin changes or confirms the proposal.
    rules: KeeperRules | None = None
    confirmed: bool = False
    deadline: Deadline | None = None


_SETTINGS = TypeAdapter(KeeperSettings)


def keeper_settings(store: Store, league: int) -> KeeperSettings:
    """Load a league's keeper settings, or the defaults if it has none."""
    row = store.db.execute("SELECT body FROM keeper_rules WHERE league = ?", [league]).fetchone()
    return _SETTINGS.validate_json(row[0]) if row else KeeperSettings()


def save_keeper_settings(store: Store, league: int, settings: KeeperSettings) -> None:
    """Store a league's keeper settings."""
    body = _SETTINGS.dump_json(settings).decode()
    store.db.table("keeper_rules").upsert({"league": league, "body": body})


def cost_overrides(store: Store, league: int, year: int) -> dict[str, int]:
    """Load the keeper costs that admins set, by player id.

    A cost is a round, or dollars in an auction, and 0 for a player who cannot be kept.
    """
    query = "SELECT player, round FROM keeper_costs WHERE league = ? AND year = ?"
    return dict(store.db.execute(query, (league, year)).fetchall())


def override_cost(store: Store, league: int, year: int, player: str, cost: int | None) -> None:
    """Set what a player costs to keep or, with None, hand him back to the rules."""
    key = (league, year, player)
    if cost is None:
        store.db.table("keeper_costs").delete_where("league = ? AND year = ? AND player = ?", key)
    else:
        store.db.execute("REPLACE INTO keeper_costs VALUES (?, ?, ?, ?)", (*key, cost))


def declarations(store: Store, league: int, year: int) -> dict[int, list[str]]:
    """Load each team's declared keepers.

    They are secret until the deadline, so commands read them through the snapshot.
    """
    query = "SELECT team, player FROM keeper_declarations WHERE league = ? AND year = ? ORDER BY 2"
    declared = defaultdict(list)
    for team, player in store.db.execute(query, (league, year)).fetchall():
        declared[team].append(player)
    return dict(declared)


def save_declaration(
    store: Store, league: int, year: int, team: int, players: Iterable[str]
) -> None:
    """Replace the keepers that a team has declared."""
    key = (league, year, team)
    with store.writing() as db:
        db.table("keeper_declarations").delete_where("league = ? AND year = ? AND team = ?", key)
        for player in players:
            db.execute("INSERT INTO keeper_declarations VALUES (?, ?, ?, ?)", (*key, player))
