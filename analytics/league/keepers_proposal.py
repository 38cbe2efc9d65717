"""The keeper rules that best explain a league's past drafts."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from statistics import mode
from typing import Any, get_args

from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.league.keepers import (
    Dropped,
    Hand,
    KeeperRules,
    PriceRules,
    Shift,
    Tenure,
    main_drafts,
    paid_for,
    rounds_beyond,
    tenures,
)

_MOST_STEP, _MOST_RISE = 3, 25
_USUAL_PERCENTS = (0, 10, 15, 20, 25, 30, 40, 50, 100)
# Among this many keepers, a kind that never shows up is more likely banned than unwanted.
_PLENTY = 40


@dataclass(frozen=True)
class PastKeeper:
    """A player who was kept in an earlier draft, and what his team paid."""

    year: int
    name: str
    tenure: Tenure
    paid: int
    rounds: int
    # His team's picks that no keeper filled. None in an auction.
    hand: Hand | None

    def fits(self, rules: KeeperRules) -> bool:
        """Say whether these rules give the cost that was paid for him."""
        if self.hand is None:
            return rules.price(self.tenure) == self.paid
        cost = rules.cost(self.tenure, self.rounds)
        home = cost and rules.home_round(cost, self.hand)
        if not home:
            return False
        for round_ in (home, *rounds_beyond(home, self.hand, rules.same_round)):
            if round_ == self.paid or self.hand[round_]:
                return round_ == self.paid
        return False


def past_keepers(league: League, *, auction: bool = False) -> list[PastKeeper]:
    """List the keepers of past auctions or other drafts whose year before is known too."""
    found = []
    for draft in main_drafts(league):
        alike = (draft.style == "auction") == auction
        before = tenures(league, draft.season, auction=auction) if alike else None
        for pick in draft.picks:
            if before is not None and pick.keeper and pick.player:
                tenure, paid = before.get(pick.player, Tenure()), paid_for(draft, pick)
                hand = None if auction else _unkept(draft, pick.team)
                found.append(PastKeeper(draft.season, pick.name, tenure, paid, draft.rounds, hand))
    return found


def propose(league: League, rounds: int) -> KeeperRules:
    """Propose the keeper rules that best explain past drafts, for a draft of that many rounds.

    Where the past is silent, the most common rule stands.
    """
    past, drafts = past_keepers(league), main_drafts(league)
    last_time = Counter(pick.team for draft in drafts[-1:] for pick in draft.picks if pick.keeper)
    most = league.current.rules.keepers or max(last_time.values(), default=0)
    rules = KeeperRules(most, undrafted=rounds)

    steps = sorted(product(range(_MOST_STEP + 1), repeat=2), key=lambda s: (s[0] != s[1], s))
    pickups = sorted({k.paid for k in past if k.tenure.paid is None or k.tenure.dropped})
    questions: list[list[dict[str, Any]]] = [
        [
            *({"earlier": first, "earlier_again": again} for first, again in steps),
            {"flat_round": 1, "same_round": "later", "traded_round": "later"},
            {"flat_round": rounds},
        ],
        [{"dropped": d, "undrafted": r} for d in get_args(Dropped) for r in reversed(pickups)],
        [{"same_round": a, "traded_round": b} for a, b in product(get_args(Shift), repeat=2)],
    ]
    for answers in questions * 2:
        tried = [rules, *(replace(rules, **answer) for answer in answers)]
        rules = max(tried, key=lambda each: sum(keeper.fits(each) for keeper in past))
    return _with_bans(rules, past) if len(past) >= _PLENTY else rules


def propose_prices(league: League, rules: KeeperRules) -> PriceRules:
    """Propose the auction prices that best explain past keepers; by default, last year's."""
    past = past_keepers(league, auction=True)
    pickups = [keeper.paid for keeper in past if keeper.tenure.paid is None]
    tried = (
        PriceRules(percent, dollars, max(mode(pickups or [1]), 1))
        for percent in _USUAL_PERCENTS
        for dollars in range(_MOST_RISE + 1)
    )

    def explained(prices: PriceRules) -> int:
        priced = replace(rules, prices=prices)
        return sum(keeper.fits(priced) for keeper in past)

    return max(tried, key=explained)


def _with_bans(rules: KeeperRules, past: list[PastKeeper]) -> KeeperRules:
    """Add each ban that no past keeper broke. A ban shows only in who was never kept."""
    longest = max(keeper.tenure.times_kept for keeper in past) + 1
    # A limit shows once there were two drafts in which somebody could have passed it.
    limited = len({keeper.year for keeper in past}) >= longest + 2
    bans: list[dict[str, Any]] = [
        {"undrafted": 0},
        {"first_rounders": False},
        {"most_years": longest if limited else 0},
    ]
    for ban in bans:
        strict = replace(rules, **ban)
        if all(strict.cost(k.tenure, k.rounds) == rules.cost(k.tenure, k.rounds) for k in past):
            rules = strict
    return rules


def _unkept(draft: Draft, team: int | None) -> Hand:
    """List by round a team's picks that no keeper filled."""
    picks = [pick for pick in draft.picks if pick.team == team]
    hand: dict[int, tuple[int, ...]] = {draft.round_of(pick.number): () for pick in picks}
    for pick in picks:
        hand[draft.round_of(pick.number)] += () if pick.keeper else (pick.number,)
    return hand
