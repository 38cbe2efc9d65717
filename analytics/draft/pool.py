"""Where each team picks, whom it already has, and who is taken. Nothing here needs the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from analytics.league.draft import Draft
from analytics.league.history import Season


@dataclass(frozen=True)
class Holdings:
    """The players whom each team holds during a draft, and all who cannot be picked."""

    by_team: Mapping[int, tuple[str, ...]]
    taken: frozenset[str]


def with_order(season: Season, draft: Draft, team: int | None = None) -> Draft:
    """Fill the undrawn columns of a draft's order, with `team` in the middle one of those."""
    columns = [column for column in range(1, draft.teams + 1) if column not in draft.order]
    waiting = [each.id for each in season.teams if each.id not in draft.order.values()]
    if team in waiting:
        waiting.remove(team)
        waiting.insert(len(waiting) // 2, team)
    return replace(draft, order={**draft.order, **dict(zip(columns, waiting, strict=False))})


def rosters_stay(season: Season, draft: Draft) -> bool:
    """Say whether teams hold their whole rosters through a draft, and not only their keepers."""
    return draft.status == "complete" or season.rules.kind == "dynasty" or draft.rookies


def holdings(season: Season, draft: Draft) -> Holdings:
    """Work out whom each team holds at this point of a draft."""
    over = draft.status == "complete"
    picks = [(pick.team, pick.player) for pick in draft.picks if pick.player]
    by_team = {}
    for team in season.teams:
        held = team.players if rosters_stay(season, draft) else team.keepers
        drafted = () if over else (player for picker, player in picks if picker == team.id)
        by_team[team.id] = tuple(dict.fromkeys((*held, *drafted)))
    taken = {player for roster in by_team.values() for player in roster}
    return Holdings(by_team, frozenset(taken | {player for _, player in picks}))


def released(season: Season, draft: Draft, team: int) -> tuple[Season, Draft]:
    """Undo a team's choice of keepers, and put it in mid-order until the order is drawn."""
    teams = tuple(replace(each, keepers=()) if each.id == team else each for each in season.teams)
    picks = tuple(pick for pick in draft.picks if not (pick.keeper and pick.team == team))
    return replace(season, teams=teams), replace(with_order(season, draft, team), picks=picks)
