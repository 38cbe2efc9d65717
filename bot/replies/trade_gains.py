"""What each team gains from a trade, and on what assumptions, in words and as JSON."""

from collections.abc import Sequence

from analytics.season.compare import OddsChange
from analytics.season.state import SeasonState
from analytics.trades.appraise import NOTICEABLE, Gain, TradePricing
from analytics.trades.deal import Package
from analytics.trades.faab import ENOUGH_BIDS
from analytics.trades.keepers import Keepers
from analytics.words import count, listing, signed, signed_points


def labels(state: SeasonState, package: Package) -> list[str]:
    """Name each player, pick and amount of FAAB in a package."""

    def player(id_: str) -> str:
        known = state.players.get(id_)
        return state.name(id_, known.position if known else None)

    return [
        *map(player, package.players),
        *(pick.label for pick in package.picks),
        *([f"${package.faab:,} of FAAB"] if package.faab else []),
    ]


def contents(state: SeasonState, package: Package) -> str:
    """Word a package as one list, or as "nothing"."""
    return listing(labels(state, package)) or "nothing"


def gain_cells(pricing: TradePricing, gain: Gain) -> list[str]:
    """Word a side's gain as table cells: its points, then the odds that are still open.

    Now and later are shown apart where both count.
    """
    players = gain.side.gives.players or gain.side.gets.players
    apart = pricing.plays and bool((pricing.later and players) or gain.picks)
    points = [f"{signed_points(gain.now)} now", f"{signed(gain.later)} later"]
    odds = ((_first_prize(pricing.state), gain.playoffs), ("title", gain.title))
    return [
        *(points if apart else [signed_points(gain.total)]),
        *(f"{name} {_moved(c)}" for name, c in odds if c and c.before.value not in (0, 1)),
    ]


def cuts(state: SeasonState, gain: Gain) -> str:
    """Name the players whom a side cuts to make room."""
    return listing([state.name(player) for player in gain.drops], most=4)


def shared_fate(gains: Sequence[Gain], subject: str) -> str:
    """Say that a trade helps every side or hurts every side, or return "" if it does neither."""
    everyone = "both teams" if len(gains) == 2 else "every team"
    if all(gain.total >= NOTICEABLE for gain in gains):
        return f"{subject} helps {everyone}"
    if all(gain.total <= -NOTICEABLE for gain in gains):
        return f"{subject} hurts {everyone}"
    return ""


def faab_line(pricing: TradePricing, gains: Sequence[Gain]) -> list[str]:
    """Write the line on what a trade's FAAB is worth, if any changes hands."""
    if not (amount := max(gain.side.gets.faab - gain.side.gives.faab for gain in gains)):
        return []
    if not (rate := pricing.faab_rate):
        return [f"FAAB is not counted: that takes {ENOUGH_BIDS} past winning bids, with lineups."]
    both_ways = any(gain.side.gets.faab and gain.side.gives.faab for gain in gains)
    money = f"The difference of ${amount:,}" if both_ways else f"${amount:,} of FAAB"
    return [
        f"{money} buys about {pricing.faab_points(amount):.1f} points, going by"
        f" {count(rate.bids, 'past winning bid')} here."
    ]


def horizon(pricing: TradePricing, gains: Sequence[Gain]) -> list[str]:
    """Write the notes that say which seasons a trade's points cover."""
    later, state = pricing.later, pricing.state
    picks = any(gain.side.gets.picks for gain in gains)
    players = any(gain.side.gets.players for gain in gains)
    parts = ["the picks"] if picks else []
    if later and players:
        first, last = later.careers.years[0], later.careers.years[-1]
        when = f"{first} to {last}" if last > first else f"{first}"
        keepers = f"keepers in {when}, less the picks they cost"
        parts.insert(
            0, keepers if isinstance(later, Keepers) else f"players in {when}, allowing for age"
        )
    notes = []
    if parts and pricing.plays:
        notes.append(f"Later covers {', and '.join(parts)}. It counts as much as now.")
    elif parts:
        notes.append(f"Points cover {', and '.join(parts)}. There are no odds before the draft.")
    if players and state.rules.kind == "keeper" and not isinstance(later, Keepers):
        notes.append("Keeper value is not counted: that takes confirmed costs in draft rounds.")
    elif players and not later and (state.rules.kind == "dynasty" or not pricing.plays):
        notes.append("Players' later seasons are not counted: I lack a finished season's stats.")
    return notes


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
    return f"still {before}" if before == after else f"{before} → {after}"
