"""What changes hands in a trade."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.history import League, Season, Team
from analytics.picks.assets import PickAsset, held_by, narrow_to_team


@dataclass(frozen=True)
class Package:
    """The players, picks and FAAB that move one way in a trade."""

    players: tuple[str, ...] = ()
    picks: tuple[PickAsset, ...] = ()
    faab: int = 0


@dataclass(frozen=True)
class TradeSide:
    """One team's part in a trade."""

    # None where nothing tells who it is.
    team: int | None
    gives: Package
    gets: Package
    # Those whom it is known to have cut as part of the trade.
    cuts: tuple[str, ...] = ()


def owners_of(season: Season) -> dict[str, Team]:
    """Map each rostered player to his team."""
    return {player: team for team in season.teams for player in team.players}


def two_sides(
    league: League, give: Package, get: Package, first: int | None, second: int | None
) -> tuple[TradeSide, TradeSide]:
    """Build the sides of a typed trade. An unnamed team is the one that holds most of its side."""
    givers, getters = _holders(league, give), _holders(league, get)

    def other_than(team: int | None, holders: Iterable[int]) -> int | None:
        return next((holder for holder in holders if holder != team), None)

    if first is None and second is None and len(getters) < len(givers) and getters:
        second = getters[0]
    # Somebody who holds nothing of what they give has probably typed the sides the wrong way round.
    if first is None:
        first = other_than(second, givers if second in (None, *getters) else givers + getters)
    if second is None:
        second = other_than(first, getters if first in (None, *givers) else getters + givers)
    give, get = _narrowed(league, first, give), _narrowed(league, second, get)
    return TradeSide(first, give, get), TradeSide(second, get, give)


def refuse_chopped(season: Season, teams: Sequence[int | None]) -> None:
    """Raise if one of these teams is out of a guillotine league that is still being played."""
    for team in season.teams:
        if team.id in teams and team.eliminated and season.current_week:
            raise InputError(f"{team.name} was chopped in week {team.eliminated}: it can't trade.")


def holds(league: League, team: int, pick: PickAsset) -> bool:
    """Tell whether a team has a pick, or one in its round if the slot is not known."""
    if (held := held_by(league, pick.draft, team)) is not None:
        return not set(held).isdisjoint(pick.numbers)
    moved = {
        traded.original_team: traded.owner
        for traded in league.current.traded_picks
        if (traded.season, traded.round) == (pick.season, pick.round)
    }
    return team not in moved or team in moved.values()


def _holders(league: League, package: Package) -> list[int]:
    """List the teams that hold a package's players, or else its picks, the most first."""
    season, owners = league.current, owners_of(league.current)
    found = [owners[player].id for player in package.players if player in owners] or [
        owner
        for pick in package.picks
        if (owner := pick.draft.owners(season.traded_picks).get(pick.number or 0)) is not None
    ]
    return [team for team, _ in Counter(found).most_common()]


def _narrowed(league: League, team: int | None, package: Package) -> Package:
    if team is None:
        return package
    picks, _ = narrow_to_team(league, team, package.picks, ())
    return Package(package.players, tuple(picks), package.faab)
