"""Keeper rules, what each player costs under them, and which picks pay for a set of keepers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from math import ceil
from typing import Literal

from analytics.league.draft import USUAL_BUDGET, Draft, Pick
from analytics.league.history import League, Season

# Where a keeper goes when he cannot have a pick in his own round.
Shift = Literal["earlier", "later", "refuse"]
# What a drafted player costs once he has been dropped: his round, the undrafted player's, or
# whichever of the two is dearer.
Dropped = Literal["same", "undrafted", "earlier"]
# A team's open pick numbers by round. A round that it has spent is there, and empty.
Hand = Mapping[int, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Tenure:
    """How a player came out of the last draft."""

    # His round, or in an auction his price. None if he went undrafted.
    paid: int | None = None
    # Drafts in a row in which he was a keeper.
    times_kept: int = 0
    dropped: bool = False


@dataclass(frozen=True)
class PriceRules:
    """What a keeper costs in an auction: last year's price, so many per cent more, and dollars."""

    extra_percent: int = 0
    extra_dollars: int = 0
    # 0 where an undrafted player cannot be kept.
    undrafted_price: int = 1


@dataclass(frozen=True)
class KeeperRules:
    """How many players a team may keep, and what each costs."""

    most: int
    # Rounds earlier than in the last draft: when he is first kept, and each time after that.
    earlier: int = 0
    earlier_again: int = 0
    # What everybody costs, in a league where the last draft plays no part; else 0.
    flat_round: int = 0
    # The round that an undrafted player costs; 0 where he cannot be kept.
    undrafted: int = 0
    dropped: Dropped = "same"
    first_rounders: bool = True
    # Times in a row that a player may be kept; 0 for no limit.
    most_years: int = 0
    same_round: Shift = "earlier"
    traded_round: Shift = "earlier"
    # None unless they were settled for an auction.
    prices: PriceRules | None = None

    def cost(self, tenure: Tenure, rounds: int) -> int | None:
        """Work out a keeper's round in a draft of that many, or None if he cannot be kept."""
        if 0 < self.most_years <= tenure.times_kept:
            return None
        if tenure.paid is None or (tenure.dropped and self.dropped == "undrafted"):
            return min(self.flat_round or self.undrafted, rounds) or None
        step = self.earlier_again if tenure.times_kept else self.earlier
        cost = self.flat_round or tenure.paid - step
        if not self.first_rounders and (tenure.paid == 1 or cost < 1):
            return None
        if tenure.dropped and self.dropped == "earlier" and not self.flat_round:
            cost = min(cost, self.undrafted or cost)
        return min(max(cost, 1), rounds)

    def price(self, tenure: Tenure) -> int | None:
        """Work out a keeper's dollars in an auction, or None if he cannot be kept."""
        if self.prices is None or 0 < self.most_years <= tenure.times_kept:
            return None
        if tenure.paid is None or (tenure.dropped and self.dropped == "undrafted"):
            return self.prices.undrafted_price or None
        price = ceil(tenure.paid * (100 + self.prices.extra_percent) / 100)
        least = self.prices.undrafted_price if tenure.dropped and self.dropped == "earlier" else 1
        return max(price + self.prices.extra_dollars, least, 1)

    def home_round(self, cost: int, hand: Hand) -> int | None:
        """Find the round that pays for `cost`, in a hand that may have traded it away."""
        if cost in hand:
            return cost
        return next(iter(rounds_beyond(cost, hand, self.traded_round)), None)


def rounds_beyond(start: int, hand: Hand, shift: Shift) -> list[int]:
    """List the hand's rounds on that side of `start`, nearest first."""
    if shift == "earlier":
        return sorted((round_ for round_ in hand if round_ < start), reverse=True)
    return sorted(round_ for round_ in hand if round_ > start and shift == "later")


def main_drafts(league: League) -> list[Draft]:
    """List each year's longest finished draft, oldest first."""
    held = (d for s in league.seasons for d in s.drafts if d.status == "complete" and d.picks)
    by_year = {d.season: d for d in sorted(held, key=lambda d: (d.season, len(d.picks)))}
    return list(by_year.values())


def paid_for(draft: Draft, pick: Pick) -> int:
    """Return a pick's round, or in an auction its price."""
    return (pick.price or 0) if draft.style == "auction" else draft.round_of(pick.number)


def has_prices(draft: Draft) -> bool:
    """Say whether an auction's prices are real.

    Some leagues hold their auction elsewhere, and enter its results at token prices.
    """
    spent = sum(pick.price or 0 for pick in draft.picks)
    return spent >= (draft.budget or USUAL_BUDGET) * draft.teams / 4


def tenures(league: League, year: int, *, auction: bool = False) -> dict[str, Tenure] | None:
    """Work out how each player came out of the draft of the year before `year`.

    None if that draft is unknown, or says nothing of rounds or, for an `auction`, of prices.
    """
    drafts = {draft.season: draft for draft in main_drafts(league)}
    last = drafts.get(year - 1)
    if last is None or (last.style == "auction") != auction or (auction and not has_prices(last)):
        return None
    kept = {each: {p.player for p in draft.picks if p.keeper} for each, draft in drafts.items()}
    dropped = {
        player
        for season in league.seasons
        if season.year == last.season
        for move in season.transactions
        if move.kind != "trade" and (last.starts is None or move.time > last.starts)
        for player in move.drops.keys() - move.adds.keys()
    }
    found = {}
    for pick in last.picks:
        if pick.player:
            times = 0
            while pick.player in kept.get(last.season - times, ()):
                times += 1
            found[pick.player] = Tenure(paid_for(last, pick), times, pick.player in dropped)
    return found


def rosters_of(league: League) -> dict[int, tuple[str, ...]]:
    """List whom each team may keep: its roster, or last season's if a renewal emptied all."""
    season = league.current
    rosters = {team.id: team.players for team in season.teams}
    if not any(rosters.values()) and len(league.seasons) > 1:
        for team in league.seasons[-2].teams:
            if successor := season.successor_of(team):
                rosters[successor.id] = team.players
    return {t.id: tuple(dict.fromkeys((*rosters[t.id], *t.keepers))) for t in season.teams}


def rostered_costs(
    league: League, draft: Draft, rules: KeeperRules, by_hand: Mapping[str, int]
) -> dict[str, int]:
    """Work out the round or price of each rostered player who can be kept at the coming draft.

    Costs set `by_hand` come before the rules, and 0 bars a player.
    """
    auction = draft.style == "auction"
    known = tenures(league, draft.season, auction=auction)

    def cost_of(player: str) -> int | None:
        if player in by_hand:
            return by_hand[player] if auction else min(by_hand[player], draft.rounds)
        # Without last year's draft, nobody can be told from an undrafted player.
        if known is None and (auction or not rules.flat_round):
            return None
        tenure = (known or {}).get(player, Tenure())
        return rules.price(tenure) if auction else rules.cost(tenure, draft.rounds)

    rostered = chain.from_iterable(rosters_of(league).values())
    return {player: cost for player in rostered if (cost := cost_of(player))}


def keepers_on_platform(league: League) -> bool:
    """Say whether managers choose their keepers on the platform, and so declare none here."""
    season = league.current
    keeping = bool(season.rules.keepers) or any(team.keepers for team in season.teams)
    return keeping and league.platform != "files"


def hand_of(season: Season, draft: Draft, team: int) -> Hand:
    """List a team's open pick numbers by round. The draft's order must be drawn."""
    made = {pick.number for pick in draft.picks}
    hand: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for number, owner in draft.owners(season.traded_picks).items():
        if owner == team:
            hand[draft.round_of(number)] += () if number in made else (number,)
    return dict(hand)


def seat(rules: KeeperRules, costs: Mapping[str, int], hand: Hand) -> dict[str, int]:
    """Assign each keeper the pick number that pays for him, leaving out any who finds none.

    Of two picks in a round, the later goes first. Whoever can stay in his own round does.
    """
    free = {round_: sorted(numbers) for round_, numbers in hand.items()}
    homes = {p: home for p in sorted(costs) if (home := rules.home_round(costs[p], hand))}
    seated = {}
    for player in sorted(homes, key=lambda player: homes[player] != costs[player]):
        if free[homes[player]]:
            seated[player] = free[homes[player]].pop()
    for player in [player for player in homes if player not in seated]:
        beyond = rounds_beyond(homes[player], hand, rules.same_round)
        if round_ := next((round_ for round_ in beyond if free[round_]), None):
            seated[player] = free[round_].pop()
    return seated
