"""What carries over when a league moves to its next season."""

from dataclasses import replace
from datetime import datetime

from analytics.league.history import Season
from storage.store import links, log
from storage.store.database import Store


def carry_over(store: Store, league: int, old: Season, new: Season, now: datetime) -> None:
    """Links follow their managers. All else hangs on the league's row, and needs no moving."""
    for link in links.links_of(store, league):
        before = next((team for team in old.teams if team.id == link.team), None)
        if after := before and new.successor_of(before):
            links.save_link(store, replace(link, team=after.id))
        else:
            links.remove_link(store, league, link.member)
    log.record(store, league, log.Change(now, "Front Office", f"Moved to the {new.year} season."))
