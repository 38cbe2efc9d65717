"""What changes hands in a trade."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.history import League, Season, Team
from analytics.league.legal import Move, Situation, why_illegal
from analytics.picks.assets import PickAsset, held_by, narrow_to_team, picks_held, picks_in


@dataclass(frozen=True)
class Package:
    """The players, picks and FAAB that move one way in a trade."""

    players: tuple[str, ...] = ()
    picks: tuple[PickAsset, ...] = ()
    faab: int = 0

    @classmethod
    def of(cls, items: Iterable[str | PickAsset | int]) -> "Package":
        """Sort players' ids, picks and dollars into a package."""
        listed = list(items)
        return cls(
            tuple(item for item in listed if isinstance(item, str)),
            tuple(item for item in listed if isinstance(item, PickAsset)),
            sum(item for item in listed if isinstance(item, int)),
        )

    @property
    def items(self) -> tuple[str | PickAsset | int, ...]:
        """Its players' ids, its picks and any dollars."""
        if self.faab:
            return *self.players, *self.picks, self.faab
        return *self.players, *self.picks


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
    rounds = [each for each in picks_in(league, pick.draft, team) if each.round == pick.round]
    return any(pick.origin in (None, each.origin) for each in rounds)


def holder_of(league: League, pick: PickAsset) -> int | None:
    """Find the team that holds a pick, if its slot or the team that it comes from is known."""
    if pick.origin is None:
        return pick.draft.owners(league.current.traded_picks).get(pick.number or 0)
    return next((team.id for team in league.current.teams if holds(league, team.id, pick)), None)


def picks_on_offer(league: League, team: int) -> list[PickAsset]:
    """List the picks that a team might be asked for: none where nobody trades them."""
    rules = league.current.rules
    usual = rules.kind == "dynasty" or any(season.traded_picks for season in league.seasons[-2:])
    obstacles = why_illegal(Situation(league.current, {}), Move(team, "trade", has_picks=True))
    return picks_held(league, team) if usual and not obstacles else []


def _holders(league: League, package: Package) -> list[int]:
    """List the teams that hold a package's players, or else its picks, the most first."""
    owners = owners_of(league.current)
    found = [owners[player].id for player in package.players if player in owners] or [
        holder for pick in package.picks if (holder := holder_of(league, pick)) is not None
    ]
    return [team for team, _ in Counter(found).most_common()]


def _narrowed(league: League, team: int | None, package: Package) -> Package:
    if team is None:
        return package
    picks, _ = narrow_to_team(league, team, package.picks, ())
    return Package(package.players, tuple(picks), package.faab)
