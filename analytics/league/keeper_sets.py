"""What keepers count for beside each other, and the exact search for the best legal set."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.slots import STREAMED, fill_slots

# The share of his worth that a position's first backup adds, through byes, injuries and busts.
# In the draft's simulated weeks, a quarterback behind a better one adds about so much.
BACKUP_SHARE = 0.4
# A spare one of these starts often, and whoever was drafted in his place would be a spare too.
_ALWAYS_USED = ("RB", "WR")
# The share of a player who may not be chosen.
_BARRED = -1.0

# Given what each player counts for, this finds the best keepers and gives each one's surplus.
Chooser = Callable[[Mapping[str, float]], Mapping[str, float]]


def backup_shares(situation: Situation, best_first: Sequence[str]) -> dict[str, float]:
    """Find the keepers whom better ones shut out of the lineup, and the share that each adds.

    A second backup at a position adds nothing, nor does a spare kicker or defence.
    """
    players = situation.players
    known = [player for player in best_first if player in players]
    positions = tuple([players[player].position for player in known])
    return {known[at]: share for at, share in _shares(situation.season.rules.slots, positions)}


@lru_cache(maxsize=4096)
def _shares(slots: tuple[str, ...], positions: tuple[str, ...]) -> tuple[tuple[int, float], ...]:
    """Give each backup's place in a list of positions, with his share."""
    if all(positions.count(p) <= slots.count(p) for p in set(positions).difference(_ALWAYS_USED)):
        return ()
    starters = fill_slots(slots, ((str(at), (p,)) for at, p in enumerate(positions)))
    shares, covered = [], set(STREAMED)
    for at, position in enumerate(positions):
        if position not in _ALWAYS_USED and str(at) not in starters:
            shares.append((at, 0.0 if position in covered else BACKUP_SHARE))
            covered.add(position)
    return tuple(shares)


def count_for_best_set(
    situation: Situation,
    worths: Mapping[str, float],
    choose: Chooser,
    without_one_of: Collection[str] = (),
    *,
    may_promote: bool = True,
) -> dict[str, float]:
    """Narrow and lower `worths` until `choose` finds the best legal set, backups at their shares.

    `choose` knows nothing of positions. Where it takes too many at one, one of any limit + 1 must
    go, so each is tried. Where it overrates a backup, either he counts for less or one of those in
    his way must go. No such step raises the surplus, so the first sound set to top the heap is the
    best.

    Without `may_promote`, nobody is let go just so that a backup can start. That may miss a
    better set, but spares a search that grows quickly with the number of keepers.
    """
    heap: list[tuple[float, tuple[tuple[str, float], ...], Mapping[str, float]]] = []
    seen = set()

    def counted(shares: Mapping[str, float]) -> dict[str, float]:
        found = dict(worths)
        for player, share in shares.items():
            if share == _BARRED:
                del found[player]
            else:
                found[player] *= share
        return found

    def consider(shares: Mapping[str, float]) -> None:
        if (key := tuple(sorted(shares.items()))) not in seen:
            seen.add(key)
            chosen = choose(counted(shares))
            heappush(heap, (-sum(chosen.values()), key, chosen))

    for start in [{player: _BARRED} for player in without_one_of] or [{}]:
        consider(start)
    while True:
        _, key, chosen = heappop(heap)
        shares, ranked = dict(key), sorted(chosen, key=lambda p: (-worths[p], p))
        if not (one_must_go := _over_a_limit(situation, ranked)):
            backups = backup_shares(situation, ranked)
            backup = next((p for p in backups if backups[p] < shares.get(p, 1)), None)
            if backup is None:
                return counted(shares)
            consider(shares | {backup: backups[backup]})
            if may_promote:
                # Those who gain most are the last to be let off, which keeps the search short.
                by_gain = sorted(ranked, key=chosen.__getitem__)
                one_must_go = _in_his_way(situation, ranked, backup, by_gain)
        for player in one_must_go:
            consider(shares | {player: _BARRED})


def _over_a_limit(situation: Situation, keepers: Sequence[str]) -> list[str]:
    """List one more keeper than the league allows at some position, or nobody if none is over."""
    limits = situation.season.rules.position_limits
    if not (limits and (found := why_illegal(situation, Move(None, "keep", tuple(keepers))))):
        return []
    position = found[0].position or ""
    return [p for p in keepers if situation.positions([p])[position]][: limits[position] + 1]


def _in_his_way(
    situation: Situation, best_first: Sequence[str], backup: str, let_off: Iterable[str]
) -> list[str]:
    """Find keepers who are enough to hold a backup to his share, dropping the rest in turn."""
    share = backup_shares(situation, best_first)[backup]
    ahead = list(best_first[: best_first.index(backup)])

    def enough(keepers: Sequence[str]) -> bool:
        return backup_shares(situation, [*keepers, backup]).get(backup) == share

    players = situation.players
    alike = [p for p in ahead if p in players and players[p].position == players[backup].position]
    if enough(alike):
        return alike
    for player in let_off:
        if player in ahead and enough(others := [p for p in ahead if p != player]):
            ahead = others
    return ahead
