"""Keeper rules and deadlines, in words and from words."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from dateutil import parser

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.keepers import KeeperRules, PriceRules, Shift
from analytics.words import count
from bot.replies import when
from storage.store.keepers import Deadline

# Nobody writes the day between the year and the month.
_YEAR_FIRST = re.compile(r"\d{4}[-/. ]\d\d?[-/. ]\d|\d{8}")
_DAY_FIRST = re.compile(r"(?<![\d/.:-])(1[3-9]|[23]\d)[/-]\d")
# With its half of the day, or on the 24-hour clock.
_PLAIN_TIME = re.compile(r"\d ?[AP]M?\b|(?<![\d:])0\d:?\d\d")
_END_OF_DAY = time(23, 59)


def cost_words(draft: Draft, cost: int, *, short: bool = False) -> str:
    return f"${cost}" if draft.style == "auction" else f"R{cost}" if short else f"round {cost}"


def cost_data(draft: Draft, cost: int | None) -> dict[str, int | None]:
    return {"round": None, "price": cost} if draft.style == "auction" else {"round": cost}


def describe_keeper_rules(rules: KeeperRules, draft: Draft) -> list[tuple[str, str]]:
    """Each rule that bears on such a draft, beside the option that changes it."""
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
    extras = [f"{prices.extra_percent}% (rounded up)"] * bool(prices.extra_percent)
    extras += [f"${prices.extra_dollars}"] * bool(prices.extra_dollars)
    cost = ", plus ".join(["A keeper costs his price of the year before", *extras])
    pickup = f"${prices.undrafted_price}" if prices.undrafted_price else None
    return [
        ("extra-dollars, extra-percent", f"{cost}."),
        ("undrafted-price, dropped", _pickups(rules, pickup, "price, whichever is higher")),
    ]


def _pickups(rules: KeeperRules, cost: str | None, dearer: str) -> str:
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
    return f"{when.moment_words(deadline.at, deadline.zone)}, {when.zone_words(deadline.zone)}"


def parse_deadline(text: str, zone: str, year: int, now: datetime) -> Deadline:
    """Read a deadline for the draft of `year`, or raise InputError if it has two meanings.

    A day without a time lasts to its end.
    """
    if text.casefold() == "now":
        return Deadline(year, now, zone)

    # The parser knows a zone only by its capitals, and then takes the M of "P.M." for one.
    shouted = text.upper().replace(".M.", "M")
    is_day_first = bool(_DAY_FIRST.search(text))

    def read(default: datetime, day_first: bool = is_day_first) -> datetime:
        def zone_named(name: str | None, offset: int | None) -> ZoneInfo | int | None:
            return ZoneInfo(when.parse_zone(name)) if name else offset

        return parser.parse(shouted, default=default, dayfirst=day_first, tzinfos=zone_named)

    advice = 'Give a date and a time, such as "Aug 25 8pm".'
    midnight = datetime(year, 1, 1, tzinfo=ZoneInfo(zone))
    try:
        # Whatever differs between two readings is a part that the text leaves out.
        moment, other = read(midnight), read(midnight.replace(month=3, day=15, hour=1))
        swapped = read(midnight, day_first=not _YEAR_FIRST.search(text))
    except (ValueError, OverflowError):
        raise InputError(f'I can\'t read "{text}" as a deadline. {advice}') from None
    if moment.date() != other.date():
        raise InputError(f'"{text}" does not say which day. {advice}')
    if moment.date() != swapped.date():
        first, second = (f"{day:%B} {day.day}" for day in (moment, swapped))
        raise InputError(f'Is "{text}" {first} or {second}? Write the month as a word.')
    if moment.hour == other.hour and 0 < moment.hour < 10 and not _PLAIN_TIME.search(shouted):
        raise InputError(f"Is that {moment.hour}am or {moment.hour}pm? Add one or the other.")
    if moment.hour != other.hour:
        moment = datetime.combine(moment, _END_OF_DAY, moment.tzinfo or midnight.tzinfo)
    if not year - 1 <= moment.year <= max(year, now.year) + 1:
        raise InputError(
            f"That is in {moment.year}, and the next draft is the {year} one. {advice}"
        )
    named = getattr(moment.tzinfo, "key", zone)
    return Deadline(
        year, moment.replace(tzinfo=moment.tzinfo or midnight.tzinfo).astimezone(UTC), named
    )
