"""Whether a trade helps each team, and on what assumptions, in words and as JSON."""

from collections.abc import Sequence
from functools import partial

from analytics.season.compare import OddsChange
from analytics.season.state import SeasonState
from analytics.trades.appraise import Gain
from analytics.trades.deal import Package
from analytics.trades.faab import ENOUGH_BIDS
from analytics.trades.pricing import TradePricing
from analytics.words import count, listing, signed
from bot.replies.reply import Table
from bot.replies.trade_outcome import label


def player_label(state: SeasonState, player: str) -> str:
    """Name a player with his position and any injury."""
    known = state.players.get(player)
    return state.name(player, known.position if known else None)


def labels(state: SeasonState, package: Package) -> list[str]:
    """Name each player, pick and amount of FAAB in a package."""
    return [label(item, partial(player_label, state)) for item in package.items]


def contents(state: SeasonState, package: Package) -> str:
    """Word a package as one list, or as "nothing"."""
    return listing(labels(state, package)) or "nothing"


def a_week(state: SeasonState, gain: Gain) -> float:
    """Find the points a week that a side's lineup gains."""
    return gain.lineups / max(len(state.weeks), 1)


def fit_tables(state: SeasonState, gains: Sequence[tuple[str, Gain]]) -> list[Table]:
    """Tabulate what a trade does to each named side's lineup and odds, if it was simulated."""
    rows = [
        [name, signed(a_week(state, gain), 1), _moved(gain.playoffs), _moved(gain.title)]
        for name, gain in gains
        if gain.playoffs and gain.title
    ]
    header = ["", "Pts/wk", _first_prize(state).capitalize(), "Title"]
    return [Table("What it does this season", rows, header)] if rows else []


def fit_list(state: SeasonState, gains: Sequence[tuple[str, Gain]]) -> list[Table]:
    """List the same as `fit_tables`, for teams whose names are too long for its columns."""
    prize = _first_prize(state)
    return [
        Table(
            table.title,
            [
                [name, f"{weekly} pts a week", f"{prize} {first}", f"title {title}"]
                for name, weekly, first, title in table.rows
            ],
        )
        for table in fit_tables(state, gains)
    ]


def cuts(state: SeasonState, gain: Gain) -> str:
    """Name the players whom a side cuts to make room."""
    return listing([state.name(player) for player in gain.drops], most=4)


def faab_line(pricing: TradePricing, gains: Sequence[Gain]) -> list[str]:
    """Write the line on what a trade's FAAB is worth, if any changes hands."""
    amount, rate = max(g.side.gets.faab - g.side.gives.faab for g in gains), pricing.faab_rate
    if not (amount and rate):
        return []
    both_ways = any(gain.side.gets.faab and gain.side.gives.faab for gain in gains)
    money = f"The difference of ${amount:,}" if both_ways else f"${amount:,} of FAAB"
    return [
        f"{money} buys about {pricing.faab_points(amount):.1f} points, going by"
        f" {count(rate.bids, 'past winning bid')} here."
    ]


def value_details(pricing: TradePricing, gains: Sequence[Gain]) -> list[str]:
    """Write the small print on what a trade's values mean."""
    lines = ["Value is the points over a free agent that reach a starting lineup."]
    picks = any(gain.side.gets.picks for gain in gains)
    if picks or pricing.state.rules.kind != "redraft":
        lines.append(f"Each later season counts {pricing.values.discount:.0%} of the one before.")
    if any(len(gain.side.gets.items) > 1 for gain in gains):
        lines.append("Each extra player or pick costs the value of the player whom it displaces.")
    return [*lines, *faab_line(pricing, gains)]


def value_warnings(pricing: TradePricing, gains: Sequence[Gain]) -> list[str]:
    """Warn of what the values of a trade's players and FAAB leave out."""
    kind, lines = pricing.state.rules.kind, []
    if any(gain.side.gets.players for gain in gains):
        if kind != "redraft" and pricing.values.sources.dynasty is None:
            lines.append("I have no market values, so later seasons rest on rank and age.")
        if kind == "keeper" and not pricing.plays and pricing.surpluses is None:
            lines.append("What keepers cost is not counted: that takes confirmed keeper rules.")
    if not pricing.faab_rate and any(gain.side.gets.faab for gain in gains):
        lines.append(f"FAAB is not counted: that takes {ENOUGH_BIDS} past winning bids.")
    return lines


def gain_data(state: SeasonState, gain: Gain) -> dict[str, object]:
    """Give one side's gain as JSON."""

    def odds(change: OddsChange | None) -> dict[str, float] | None:
        if change is None:
            return None
        return {"before": change.before.value, "after": change.after.value, "error": change.error}

    team, parts = gain.side.team, ("total", "now", "later", "lineups", "faab", "careers", "picks")
    return {
        "id": team,
        "name": None if team is None else state.season.team(team).name,
        "gives": labels(state, gain.side.gives),
        "gets": labels(state, gain.side.gets),
        "drops": [{"id": player, "name": state.plain_name(player)} for player in gain.drops],
        "points": {part: round(getattr(gain, part), 2) for part in parts},
        _first_prize(state): odds(gain.playoffs),
        "title": odds(gain.title),
    }


def _first_prize(state: SeasonState) -> str:
    return "survival" if state.rules.guillotine else "playoffs"


def _moved(change: OddsChange) -> str:
    before, after = str(change.before), str(change.after)
    return after if before == after else f"{before.removesuffix('%')}→{after}"
