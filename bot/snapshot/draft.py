"""The draft as one caller may see it. Every draft command reads drafts through this."""

from collections.abc import Iterable
from dataclasses import replace

from analytics.draft.pool import holdings
from analytics.league.draft import Draft, Pick
from analytics.league.history import Season, Team
from analytics.league.keepers import hand_of, rosters_of, seat
from analytics.picks.drafts import next_draft
from bot.snapshot.keepers import (
    confirmed_rules,
    keeper_deadline,
    keepers_on_platform,
    rounds_or_dollars,
)
from bot.snapshot.view import Snapshot
from storage.store.draft_records import DraftRecord, find_record
from storage.store.keepers import declarations


def season_and_draft(snapshot: Snapshot) -> tuple[Season, Draft]:
    """The current season and the next draft, with all that the platform lacks merged into them.

    That is a draft held elsewhere, picks recorded by hand, and keepers, who are in their team's
    `keepers` and also on the board where their cost is known. Declared keepers are there only for
    their own team until the deadline. The season lacks the draft until somebody sets it up.
    """
    season, listed = snapshot.league.current, next_draft(snapshot.league)
    record = find_record(snapshot.store, snapshot.entry.id, listed)
    draft = _with_record(listed, record) if record else listed
    season = replace(season, teams=_with_keepers(snapshot, draft))
    # Once the platform runs the draft, its board alone says where its keepers are.
    if listed.status == "pre_draft" or not keepers_on_platform(snapshot.league):
        draft = place_keepers(snapshot, season, draft)
    if listed not in season.drafts and not record:
        return season, draft
    if record and not draft.open_numbers():
        rosters = holdings(season, draft).by_team
        teams = tuple(replace(team, players=rosters[team.id]) for team in season.teams)
        season, draft = replace(season, teams=teams), replace(draft, status="complete")
    others = (each for each in season.drafts if each != listed)
    return replace(season, drafts=(draft, *others)), draft


def keepers_are_final(snapshot: Snapshot, draft: Draft) -> bool:
    """From then on declarations cannot change, and everybody sees them."""
    deadline = keeper_deadline(snapshot)
    return draft.status != "pre_draft" or (deadline is not None and snapshot.now >= deadline)


def on_the_clock(season: Season, draft: Draft) -> tuple[int, Team] | None:
    """The next pick's number and its team. An auction has no turns."""
    number = next(iter(draft.open_numbers()), 0)
    owner = draft.owners(season.traded_picks).get(number) if draft.style != "auction" else None
    return next(((number, team) for team in season.teams if team.id == owner), None)


def place_keepers(snapshot: Snapshot, season: Season, draft: Draft) -> Draft:
    """Put the teams' keepers on the board, where the rules say what each costs."""
    placed, auction = {pick.player for pick in draft.picks}, draft.style == "auction"
    waiting = {team.id: sorted(set(team.keepers) - placed) for team in season.teams}
    rules = confirmed_rules(snapshot)
    if not (any(waiting.values()) and (draft.order or auction) and rules):
        return draft
    costs = rounds_or_dollars(snapshot, draft) or {}
    players, last_spots, picks = snapshot.nfl.players(), reversed(draft.open_numbers()), []
    for team, kept in waiting.items():
        owed = {player: costs[player] for player in kept if player in costs}
        if auction:
            numbers = dict(zip(owed, last_spots, strict=False))
        else:
            numbers = seat(rules, owed, hand_of(season, draft, team))
        for id_, number in numbers.items():
            name, position = (p.name, p.position) if (p := players.get(id_)) else ("", "")
            price = owed[id_] if auction else None
            picks.append(Pick(number, team, id_, name, position, keeper=True, price=price))
    return _adding(draft, picks)


def _with_record(draft: Draft, record: DraftRecord) -> Draft:
    if record.setup and draft.status == "pre_draft":
        draft = replace(draft, **vars(record.setup))
    return replace(_adding(draft, record.ahead_of(draft)), status="drafting")


def _with_keepers(snapshot: Snapshot, draft: Draft) -> tuple[Team, ...]:
    season = snapshot.league.current
    if keepers_on_platform(snapshot.league):
        # Rosters go on naming the keepers of a draft that is over.
        stale = not draft.id and draft.season > season.year
        return tuple(replace(team, keepers=()) if stale else team for team in season.teams)
    declared = declarations(snapshot.store, snapshot.entry.id, draft.season)
    if not declared or not confirmed_rules(snapshot):
        return season.teams
    mine, final = snapshot.find_my_team(), keepers_are_final(snapshot, draft)
    snapshot.used.secret |= bool(mine and mine.id in declared and not final)
    holders = {
        player: team for team, roster in rosters_of(snapshot.league).items() for player in roster
    }
    if next_draft(snapshot.league).status == "drafting":
        # The platform may have emptied the rosters as its draft began.
        holders = {
            player: team for team, players in declared.items() for player in players
        } | holders
    holders |= {pick.player: pick.team or 0 for pick in draft.picks if pick.player}

    def kept(team: Team) -> tuple[str, ...]:
        chosen = declared.get(team.id, ()) if final or team == mine else ()
        return tuple(player for player in chosen if holders.get(player) == team.id)

    return tuple(replace(team, keepers=kept(team)) for team in season.teams)


def _adding(draft: Draft, picks: Iterable[Pick]) -> Draft:
    return replace(draft, picks=tuple(sorted((*draft.picks, *picks), key=lambda p: p.number)))


def has_secret_keepers(snapshot: Snapshot) -> bool:
    """Tell whether any team has declared keepers that the others cannot yet see."""
    year = next_draft(snapshot.league).season
    if not declarations(snapshot.store, snapshot.entry.id, year):
        return False
    return not keepers_are_final(snapshot, season_and_draft(snapshot)[1])
