"""The plain way to draft: value over replacement, for the slots still open."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.league.slots import fill_slots, started_positions

# A backup starts about a quarter of the weeks, through byes and injuries.
_BACKUP_SHARE = 0.25
# Free agents here are as good as anyone's backup.
_NEVER_BACKED_UP = ("K", "DEF")


@dataclass(frozen=True)
class Suggestion:
    player: Player
    points: float
    over_replacement: float
    # The empty starting slot that his coming fills, if any.
    fills: str | None


def rank_by_need(
    rules: Rules,
    players: Mapping[str, Player],
    points: Mapping[str, float],
    available: Collection[str],
    roster: Sequence[str],
    picks_left: int,
) -> list[Suggestion]:
    """The available players, best first."""

    def lineup(slots: Sequence[str], ids: Iterable[str]) -> list[str | None]:
        return fill_slots(slots, ((i, players[i].positions) for i in ids if i in players))

    def best_outside(chosen: Collection[str | None]) -> dict[str, float]:
        rest = (i for i in reversed(ranked) if i not in chosen)
        return {position: points[i] for i in rest for position in players[i].positions}

    positions = set(started_positions(rules.slots))
    ranked = [i for i in points if i in players and positions.intersection(players[i].positions)]
    ranked.sort(key=lambda i: (-points[i], i))
    # The best player whom no team would start, and the best whom none would even hold.
    replacement = best_outside(set(lineup(rules.slots * rules.teams, ranked)))
    held = round(rules.teams * rules.roster_size / len(rules.slots))
    free_agent = best_outside(set(lineup(rules.slots * held, ranked)))

    starters = lineup(rules.slots, roster)
    fills: dict[tuple[str, ...], str | None] = {}
    for kind in {players[i].positions for i in ranked}:
        newcomer = next(i for i in ranked if players[i].positions == kind)
        after = fill_slots(
            rules.slots, [*((i, players[i].positions) for i in starters if i), (newcomer, kind)]
        )
        opened = zip(rules.slots, starters, after, strict=True)
        fills[kind] = next((slot for slot, old, new in opened if new and not old), None)

    def worth(suggestion: Suggestion) -> tuple[bool, float]:
        position = suggestion.player.position
        as_backup = suggestion.points - free_agent.get(position, 0)
        as_backup = 0 if position in _NEVER_BACKED_UP else _BACKUP_SHARE * as_backup
        if suggestion.fills is None:
            return False, as_backup
        return picks_left <= starters.count(None), max(suggestion.over_replacement, 0) + as_backup

    suggestions = [
        Suggestion(
            players[i],
            points[i],
            points[i] - replacement.get(players[i].position, 0),
            fills[players[i].positions],
        )
        for i in ranked
        if i in available
    ]
    return sorted(suggestions, key=worth, reverse=True)
