"""Adding to the coming draft what the platform lacks: keepers, and picks recorded by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.draft.pool import holdings
from analytics.league.draft import Draft, Pick
from analytics.league.history import League, Season, Team
from analytics.league.keepers import KeeperRules, hand_of, keepers_on_platform, rosters_of, seat
from analytics.league.nfl import Player
from analytics.picks.drafts import next_draft


def season_with_keepers(
    league: League, draft: Draft, declared: Mapping[int, Sequence[str]] | None
) -> Season:
    """Return the current season with each team's keepers for the coming draft.

    They are the platform's, unless teams have `declared` theirs. A declared player who has since
    left his team is not kept.
    """
    season = league.current
    if declared is None:
        # Rosters go on naming the keepers of a draft that is over.
        stale = keepers_on_platform(league) and not draft.id and draft.season > season.year
        return season.with_keepers({}) if stale else season
    holders = {}
    if next_draft(league).status == "drafting":
        # The platform may have emptied the rosters as its draft began.
        holders = {player: team for team, players in declared.items() for player in players}
    holders |= {player: team for team, held in rosters_of(league).items() for player in held}
    holders |= {pick.player: pick.team or 0 for pick in draft.picks if pick.player}
    return season.with_keepers(
        {team: [p for p in chosen if holders.get(p) == team] for team, chosen in declared.items()}
    )


def place_keepers(
    season: Season,
    draft: Draft,
    rules: KeeperRules,
    costs: Mapping[str, int],
    players: Mapping[str, Player],
) -> Draft:
    """Put the teams' keepers on the draft's board, at the picks or prices that they cost."""
    placed, auction = {pick.player for pick in draft.picks}, draft.style == "auction"
    if not (draft.order or auction):
        return draft
    last_spots, picks = reversed(draft.open_numbers()), []
    for team in season.teams:
        owed = {p: costs[p] for p in sorted(set(team.keepers) - placed) if p in costs}
        if auction:
            numbers = dict(zip(owed, last_spots, strict=False))
        else:
            numbers = seat(rules, owed, hand_of(season, draft, team.id))
        for id_, number in numbers.items():
            name, position = (p.name, p.position) if (p := players.get(id_)) else ("", "")
            price = owed[id_] if auction else None
            picks.append(Pick(number, team.id, id_, name, position, keeper=True, price=price))
    return draft.with_picks(picks)


def put_in_season(
    season: Season, listed: Draft, merged: Draft, *, recorded: bool
) -> tuple[Season, Draft]:
    """Put the `merged` draft in the season, in place of the one that the platform has `listed`.

    One that is `recorded` by hand ends with its last pick, and fills the rosters. One that nobody
    has set up stays out of the season.
    """
    if listed not in season.drafts and not recorded:
        return season, merged
    if recorded and not merged.open_numbers():
        rosters = holdings(season, merged).by_team
        teams = tuple(replace(team, players=rosters[team.id]) for team in season.teams)
        season, merged = replace(season, teams=teams), replace(merged, status="complete")
    others = (each for each in season.drafts if each != listed)
    return replace(season, drafts=(merged, *others)), merged


def on_the_clock(season: Season, draft: Draft) -> tuple[int, Team] | None:
    """Find the next pick's number and its team, or None in an auction or when none is left."""
    number = next(iter(draft.open_numbers()), 0)
    owner = draft.owners(season.traded_picks).get(number) if draft.style != "auction" else None
    return next(((number, team) for team in season.teams if team.id == owner), None)


def keeper_to_enter(listed: Draft, merged: Draft, before: int) -> Pick | None:
    """Find the keeper, ahead of pick `before`, at whom the platform's clock has stopped.

    The platform's `listed` draft knows nothing of keepers that were declared here.
    """
    latest = max((pick.number for pick in listed.picks if not pick.keeper), default=0)
    unentered = (pick for pick in merged.picks if pick not in listed.picks)
    return next((pick for pick in unentered if latest < pick.number < before), None)
