"""What carries over, and what ends, when a league moves on a season or a team changes hands."""

from dataclasses import replace
from datetime import datetime

from analytics.league.history import Season, Team
from analytics.picks.drafts import next_draft
from storage.store import keepers, leagues, links, log
from storage.store.database import Store
from storage.store.draft_records import find_record
from storage.store.leagues import LeagueEntry


def carry_over(store: Store, league: int, old: Season, new: Season, now: datetime) -> None:
    """Make links follow their managers from `old` to `new`. All else hangs on the league's row."""
    entry = leagues.league_by_id(store, league)
    assert entry is not None
    changes = _follow_managers(store, entry, old, new, now)
    if new.year > old.year:
        changes.append(f"Moved to the {new.year} season.")
    for change in changes:
        log.record(store, league, log.LogEntry(now, "Front Office", change))


def withdraw_secret_keepers(store: Store, entry: LeagueEntry, team: int, now: datetime) -> None:
    """Delete what a team has declared for the next draft, unless that is public and final."""
    draft = next_draft(leagues.load_league(store, entry))
    deadline = keepers.keeper_settings(store, entry.id).deadline
    is_due = deadline and deadline.year == draft.season and now >= deadline.at
    if draft.status == "pre_draft" and not is_due and not find_record(store, entry.id, draft):
        keepers.save_declaration(store, entry.id, draft.season, team, ())


def _follow_managers(
    store: Store, entry: LeagueEntry, old: Season, new: Season, now: datetime
) -> list[str]:
    """Move or end the links of teams that changed hands, and return lines for the log."""
    changes = []
    linked = links.links_of(store, entry.id)
    for before in old.teams:
        after = _managers_team(before, old, new)
        members = [link for link in linked if link.team == before.id]
        if after is None or after.id != before.id:
            withdraw_secret_keepers(store, entry, before.id, now)
            links.remove_requests_for(store, entry.id, before.id)
        # Nothing says which member was the co-owner who left, so each must claim the team again.
        is_crowded = after and 0 < len(after.accounts) < min(len(before.accounts), len(members))
        for link in members:
            if after is None or is_crowded:
                links.end_link(store, entry.server, link)
                why = "its managers have changed on the platform"
                changes.append(f"Unlinked {link.member_name} from {before.name}: {why}.")
            elif after.id != before.id:
                links.save_link(store, replace(link, team=after.id))
                changes.append(f"Moved {link.member_name}'s link to {after.name} (#{after.id}).")
    return changes


def _managers_team(before: Team, old: Season, new: Season) -> Team | None:
    """Find the team that the owner of `before` has in `new`, or None if he was replaced."""
    same_number = next((team for team in new.teams if team.id == before.id), None)
    # A reply that names no owner at all says nothing about who has left.
    if not all(any(team.accounts for team in season.teams) for season in (old, new)):
        return same_number
    if not before.accounts:
        return None if same_number and same_number.accounts else same_number
    owner = before.accounts[0]
    if same_number and owner in same_number.accounts:
        return same_number
    # A commissioner who hands on a spare team keeps his own, and its links do not follow him.
    had = {team.id for team in old.teams if owner in team.accounts}
    return next((t for t in new.teams if owner in t.accounts and t.id not in had), None)
