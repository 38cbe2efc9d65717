"""Who is still there to be drafted, and whom each team already has."""

from collections.abc import Mapping
from dataclasses import dataclass

from analytics.league.draft import Draft
from analytics.league.history import Season


@dataclass(frozen=True)
class Holdings:
    by_team: Mapping[int, tuple[str, ...]]
    taken: frozenset[str]


def holdings(season: Season, draft: Draft | None) -> Holdings:
    """For that draft or, with none, for the season after this one."""
    over = draft is not None and draft.status == "complete"
    # Elsewhere, last year's rosters stand until the draft, but only their keepers stay.
    rosters_stay = over or season.rules.kind == "dynasty" or bool(draft and draft.rookies)
    picks = [(pick.team, pick.player) for pick in (draft.picks if draft else ()) if pick.player]
    by_team = {}
    for team in season.teams:
        held = team.players if rosters_stay else team.keepers if draft else ()
        drafted = () if over else (player for picker, player in picks if picker == team.id)
        by_team[team.id] = tuple(dict.fromkeys((*held, *drafted)))
    taken = {player for roster in by_team.values() for player in roster}
    return Holdings(by_team, frozenset(taken | {player for _, player in picks}))
