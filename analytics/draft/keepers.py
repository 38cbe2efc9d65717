"""The keepers with the most surplus whom a team can pay for, found exactly."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from analytics.league.keepers import Hand, KeeperRules, seat


@dataclass(frozen=True)
class DraftWorth:
    """The values of players and picks for one draft's season."""

    # By player id. Anyone who is missing is worth 0.
    players: Mapping[str, float]
    # Entry n is for pick number n + 1.
    picks: tuple[float, ...]

    def surplus(self, player: str, number: int) -> float:
        """Work out what is gained by keeping a player at the cost of that pick."""
        return self.players.get(player, 0.0) - self.picks[min(number, len(self.picks)) - 1]


def best_bargains(
    most: int, prices: Mapping[str, int], spare: int, going: Mapping[str, float]
) -> dict[str, int]:
    """Choose the auction keepers who save the most on the `going` prices, with their prices.

    `spare` is the team's money beyond a dollar for each spot.
    """
    # By (players kept, spare money spent): the most surplus, and with whom.
    best: dict[tuple[int, int], tuple[float, tuple[str, ...]]] = {(0, 0): (0.0, ())}
    for player, price in sorted(prices.items()):
        gain = going.get(player, 0) - price
        for (kept, spent), (surplus, players) in list(best.items()) if gain > 0 else ():
            state = kept + 1, spent + price - 1
            if kept < most and state[1] <= spare and surplus + gain > best.get(state, (0,))[0]:
                best[state] = surplus + gain, (*players, player)
    return {player: prices[player] for player in max(best.values())[1]}


def best_keepers(
    rules: KeeperRules, costs: Mapping[str, int], hand: Hand, worth: DraftWorth
) -> dict[str, int]:
    """Choose the keepers with the most surplus, each with the pick that pays for him.

    Players of one round differ only in worth, so the choice is how many of each round to keep.
    Rounds are visited in the direction that crowded keepers move, carrying those still unseated.
    Of equal sets, the smaller wins.
    """
    by_round: dict[int | None, list[str]] = defaultdict(list)
    for player in sorted(costs, key=lambda player: (-worth.players.get(player, 0), player)):
        by_round[rules.home_round(costs[player], hand)].append(player)

    # By (players kept, players without a pick yet): the most surplus, and with whom.
    best: dict[tuple[int, int], tuple[float, tuple[str, ...]]] = {(0, 0): (0.0, ())}
    for round_ in sorted(hand, reverse=rules.same_round == "earlier"):
        prices = [worth.picks[number - 1] for number in sorted(hand[round_], reverse=True)]
        before, best = best, {}
        for (kept, waiting), (surplus, players) in before.items():
            for more in range(min(len(by_round[round_]), rules.most - kept) + 1):
                added, spent = by_round[round_][:more], prices[: waiting + more]
                state = kept + more, waiting + more - len(spent)
                if state[1] and rules.same_round == "refuse":
                    continue
                total = surplus + sum(worth.players.get(p, 0) for p in added) - sum(spent)
                if state not in best or total > best[state][0]:
                    best[state] = total, (*players, *added)
    seated = [best[state] for state in sorted(best) if not state[1]]
    _, players = max(seated, key=lambda option: option[0])
    return seat(rules, {player: costs[player] for player in players}, hand)
