"""How one league drafts, from its own past: when each position goes, and who favours which."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from analytics.draft.seats import Floats, Seats
from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.league.names import position_code
from analytics.league.nfl import Player
from analytics.picks.drafts import held_drafts, kind_of

_RECENT = 4
# A manager is first taken to have made this many picks at each position just as the league does.
_USUAL_PICKS = 4


@dataclass(frozen=True, eq=False)
class PastDraft:
    """When each position went in an earlier draft, keepers aside, scaled to today's teams."""

    size: float
    # By position, how many picks had been made when each of its players went.
    places: Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class DraftHabits:
    """How a league has drafted before, and which positions each manager favours."""

    drafts: tuple[PastDraft, ...] = ()
    # By team id and position, a factor on the pull of its players.
    leanings: Mapping[tuple[int, str], float] = field(default_factory=dict)


def habits_of(league: League, coming: Draft, players: Mapping[str, Player]) -> DraftHabits:
    """Learn a league's habits from its latest drafts of the same kind and a like lineup."""
    seasons = {season.year: season for season in league.seasons}
    current = seasons.get(coming.season, league.current)
    seats = Seats.of(current.rules.slots)

    def alike(draft: Draft) -> bool:
        if draft.style == "auction" or draft.season not in seasons or not draft.picks:
            return False
        then = Seats.of(seasons[draft.season].rules.slots)
        return then.positions == seats.positions and np.abs(then.shares - seats.shares).max() < 1

    earlier = [d for d in held_drafts(league, kind_of(league, coming)) if d.season < coming.season]
    drafts = []
    early: Counter[tuple[int, str]] = Counter()
    for draft in [draft for draft in earlier if alike(draft)][-_RECENT:]:
        made = sorted((p for p in draft.picks if not p.keeper), key=lambda pick: pick.number)
        positions = [
            known.position if (known := players.get(p.player or "")) else position_code(p.position)
            for p in made
        ]
        scale = coming.teams / draft.teams
        numbers = scale * np.arange(1, len(made) + 1, dtype=float)
        places = {p: numbers[np.array(positions) == p] for p in set(positions)}
        drafts.append(PastDraft(scale * len(made), places))
        heirs = {team.id: current.successor_of(team) for team in seasons[draft.season].teams}
        # Everyone ends with much the same roster, so taste shows in the first half.
        for pick, position in zip(made[: len(made) // 2], positions, strict=False):
            if heir := heirs.get(pick.team or 0):
                early[heir.id, position] += 1
    leanings = {}
    for team in current.teams if early else ():
        share = sum(early[team.id, position] for position in seats.positions) / early.total()
        for position in seats.positions:
            usual = share * sum(early[each.id, position] for each in current.teams)
            leanings[team.id, position] = (early[team.id, position] + _USUAL_PICKS) / (
                usual + _USUAL_PICKS
            )
    return DraftHabits(tuple(drafts), leanings)
