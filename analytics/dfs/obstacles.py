"""Why no lineup exists, in words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from analytics.dfs.rules import slots_under
from analytics.dfs.sites import POSITION_NAMES, Slot
from analytics.dfs.slate import Slate, SlatePlayer, Wishes
from analytics.errors import InputError
from analytics.words import count, listing


def check_possible(slate: Slate, wishes: Wishes, pinned: Mapping[int, int]) -> None:
    """Raise InputError, naming the cause, where it is plain that no lineup exists."""
    rules, players = slate.format, slate.players
    if both := sorted(wishes.locked & wishes.banned):
        names = listing([players[index].name for index in both])
        raise InputError(f"You both locked and banned {names}. Choose one.")
    held = wishes.locked | set(pinned.values())
    locked = [players[index] for index in sorted(held - set(pinned.values()))]
    decided = held | wishes.banned
    free = [player for index, player in enumerate(players) if index not in decided]
    slots = [slot for place, slot in enumerate(slots_under(slate, wishes)) if place not in pinned]

    spent = sum(players[index].salary_in(rules.slots[place]) for place, index in pinned.items())
    spent += sum(player.salary for player in locked)
    if spent > rules.cap:
        raise InputError(
            f"The locked players cost ${spent:,}, which is ${spent - rules.cap:,} over the cap."
            " Unlock one."
        )
    if len(locked) > len(slots):
        raise InputError(f"You locked {len(locked)} players for {len(slots)} slots. Unlock some.")
    left = _seat_locked(locked, slots)
    least = spent + _cheapest_fill(free, left)
    if least > rules.cap:
        raise InputError(
            f"The cheapest lineup {'with the locked players ' if held else ''}costs ${least:,},"
            f" which is ${least - rules.cap:,} over the cap. Lock or ban fewer players."
        )
    _check_spread(slate, [players[index] for index in held], free)


def _seat_locked(locked: Sequence[SlatePlayer], slots: Sequence[Slot]) -> list[Slot]:
    left = sorted(slots, key=lambda slot: (len(slot.positions), slot.is_captain))
    for player in locked:
        slot = next((slot for slot in left if player.position in slot.positions), None)
        if slot is None:
            rivals = {p.name: p for p in locked if _compete(p, player, slots)}
            raise InputError(f"A lineup has no room for all of {listing([*rivals])}. Unlock one.")
        left.remove(slot)
    return left


def _compete(one: SlatePlayer, other: SlatePlayer, slots: Sequence[Slot]) -> bool:
    shared = any({one.position, other.position} <= set(slot.positions) for slot in slots)
    return shared or one is other


def _cheapest_fill(free: Sequence[SlatePlayer], slots: Sequence[Slot]) -> int:
    """A lower bound, which takes a captain at his plain salary."""
    cheapest_first = sorted(free, key=lambda player: player.salary)
    total = 0
    for slot in slots:
        player = next((p for p in cheapest_first if p.position in slot.positions), None)
        if player is None:
            anyone = len(slot.positions) == len(POSITION_NAMES)
            names = [POSITION_NAMES[position] for position in slot.positions]
            kind = "player" if anyone else listing(names, "or")
            other = "other " if any(p.position in slot.positions for p in free) else ""
            raise InputError(
                f"There is no {other}{kind} left for the {slot.name} slot."
                " Check the bans, and that the salaries and projections are complete."
            )
        cheapest_first.remove(player)
        total += player.salary
    return total


def _check_spread(slate: Slate, held: Collection[SlatePlayer], free: Sequence[SlatePlayer]) -> None:
    rules = slate.format
    for noun, most, label in (
        ("team", rules.most_per_team, lambda player: player.team),
        ("game", rules.most_per_game, lambda player: "@".join(player.game)),
    ):
        rule = f"{rules.site} allows at most {most} players from one {noun}"
        for name, number in Counter(map(label, held)).items():
            if number > most:
                raise InputError(f"{rule}, and {number} from {name} are locked. Unlock one.")
        pool = Counter(map(label, [*held, *free]))
        if sum(min(number, most) for number in pool.values()) < rules.size:
            raise InputError(
                f"{rule}, and the players left come from only {count(len(pool), noun)}."
                " Ban fewer, or use a slate with more games still to play."
            )


def why_no_more(wishes: Wishes, *, first: bool, too_hard: bool) -> str:
    """Name the user's rules that could have stood in the way of another lineup."""
    rules = {
        "the overlap limit": wishes.overlap is not None and not first,
        "the exposure limit": wishes.appearances is not None and not first,
        "your players' exposures": wishes.exposures,
        "your groups or captains": wishes.groups,
        "the FLEX rule": wishes.flex,
        "the rule on defences": wishes.defence_apart,
        "the stack": wishes.stack,
        "the bring-back": wishes.bring_back,
        "the locks": wishes.locked,
    }
    own = [name for name, applies in rules.items() if applies]
    which = "lineup" if first else "further lineup"
    advice = f" Loosen {listing(own, 'or')}." if own else ""
    if too_hard:
        return f"The search for the best {which} reached its limit of work.{advice}"
    every = listing(["the salary cap", "the site's rules", *own])
    return f"No {which} meets {every}.{advice}"
