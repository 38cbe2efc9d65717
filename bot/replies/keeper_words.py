"""Keeper rules, costs and deadlines in words."""

from analytics.league.draft import Draft
from analytics.league.keepers import KeeperRules, PriceRules, Shift
from analytics.words import count
from bot.replies import when
from storage.store.keepers import Deadline


def cost_words(draft: Draft, cost: int, *, short: bool = False) -> str:
    """Write a keeper's cost: "$12", "round 5" or, if short, "R5"."""
    if draft.style == "auction":
        return f"${cost}"
    return f"R{cost}" if short else f"round {cost}"


def cost_data(draft: Draft, cost: int | None) -> dict[str, int | None]:
    """Give a keeper's cost under the JSON keys for that kind of draft."""
    return {"round": None, "price": cost} if draft.style == "auction" else {"round": cost}


def describe_keeper_rules(rules: KeeperRules, draft: Draft) -> list[tuple[str, str]]:
    """Word each rule that bears on such a draft, as (option that changes it, sentence)."""
    most = "keepers", f"A team may keep {count(rules.most, 'player')}."
    limit = f"for at most {count(rules.most_years, 'year')}"
    years = "years", f"A player may be kept {limit if rules.most_years else 'year after year'}."
    if draft.style == "auction" and rules.prices:
        return [most, *_price_lines(rules, rules.prices), years]
    may = "may" if rules.first_rounders else "cannot"
    return [
        most,
        *_round_lines(rules),
        ("first-rounders", f"First-rounders {may} be kept."),
        years,
        ("same-round", f"A second keeper in one round {_shift(rules.same_round)}."),
        ("traded-round", f"One whose round is traded away {_shift(rules.traded_round)}."),
    ]


def _round_lines(rules: KeeperRules) -> list[tuple[str, str]]:
    if rules.flat_round:
        return [("flat-round", f"Every keeper costs round {rules.flat_round}.")]
    first, again = (f"{_step(n)} the year before" for n in (rules.earlier, rules.earlier_again))
    cost = "earlier", f"A keeper costs {first}."
    if first != again:
        cost = "earlier, earlier-again", f"A new keeper costs {first}; one kept again, {again}."
    pickup = f"round {rules.undrafted}" if rules.undrafted else None
    return [cost, ("undrafted, dropped", _pickups(rules, pickup, "round, whichever is earlier"))]


def _price_lines(rules: KeeperRules, prices: PriceRules) -> list[tuple[str, str]]:
    cost = "A keeper costs his price of the year before"
    if prices.extra_percent:
        cost += f", plus {prices.extra_percent}% (rounded up)"
    if prices.extra_dollars:
        cost += f", plus ${prices.extra_dollars}"
    pickup = f"${prices.undrafted_price}" if prices.undrafted_price else None
    return [
        ("extra-dollars, extra-percent", f"{cost}."),
        ("undrafted-price, dropped", _pickups(rules, pickup, "price, whichever is higher")),
    ]


def _pickups(rules: KeeperRules, cost: str | None, dearer: str) -> str:
    """Word what undrafted and dropped players cost."""
    dropped = {
        "same": "",
        "undrafted": " A player who was dropped counts as undrafted.",
        "earlier": f" One who was dropped costs that or his own {dearer}." if cost else "",
    }[rules.dropped]
    return f"An undrafted player {f'costs {cost}' if cost else 'cannot be kept'}.{dropped}"


def _step(rounds: int) -> str:
    return f"{count(rounds, 'round')} earlier than" if rounds else "the same round as"


def _shift(shift: Shift) -> str:
    return "cannot be kept" if shift == "refuse" else f"takes the nearest {shift} pick"


def deadline_words(deadline: Deadline) -> str:
    """Write a deadline's day, time and zone."""
    return f"{when.moment_words(deadline.at, deadline.zone)}, {when.zone_words(deadline.zone)}"
