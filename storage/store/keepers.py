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
    # Of the draft that it is for. Next year's draft needs its own.
    year: int
    at: datetime
    zone: str


@dataclass(frozen=True)
class KeeperSettings:
    # None until an admin changes or confirms the proposal.
    rules: KeeperRules | None = None
    confirmed: bool = False
    deadline: Deadline | None = None


_SETTINGS = TypeAdapter(KeeperSettings)


def keeper_settings(store: Store, league: int) -> KeeperSettings:
    row = store.db.execute("SELECT body FROM keeper_rules WHERE league = ?", [league]).fetchone()
    return _SETTINGS.validate_json(row[0]) if row else KeeperSettings()


def save_keeper_settings(store: Store, league: int, settings: KeeperSettings) -> None:
    body = _SETTINGS.dump_json(settings).decode()
    store.db.execute("REPLACE INTO keeper_rules VALUES (?, ?)", (league, body))


def cost_overrides(store: Store, league: int, year: int) -> dict[str, int]:
    """Player id to round, or to dollars in an auction: 0 for one who cannot be kept."""
    query = "SELECT player, round FROM keeper_costs WHERE league = ? AND year = ?"
    return dict(store.db.execute(query, (league, year)).fetchall())


def override_cost(store: Store, league: int, year: int, player: str, cost: int | None) -> None:
    """None hands the player back to the rules."""
    key = (league, year, player)
    if cost is None:
        store.db.table("keeper_costs").delete_where("league = ? AND year = ? AND player = ?", key)
    else:
        store.db.execute("REPLACE INTO keeper_costs VALUES (?, ?, ?, ?)", (*key, cost))


def declarations(store: Store, league: int, year: int) -> dict[int, list[str]]:
    """By team. They are secret until the deadline: commands go through `season_and_draft`."""
    query = "SELECT team, player FROM keeper_declarations WHERE league = ? AND year = ? ORDER BY 2"
    declared = defaultdict(list)
    for team, player in store.db.execute(query, (league, year)).fetchall():
        declared[team].append(player)
    return dict(declared)


def save_declaration(
    store: Store, league: int, year: int, team: int, players: Iterable[str]
) -> None:
    key = (league, year, team)
    with store.writing() as db:
        db.table("keeper_declarations").delete_where("league = ? AND year = ? AND team = ?", key)
        for player in players:
            db.execute("INSERT INTO keeper_declarations VALUES (?, ?, ?, ?)", (*key, player))
