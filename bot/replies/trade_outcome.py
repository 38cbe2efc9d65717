"""What trades of picks and of players share: the verdict by value, and the luck in it."""

from collections.abc import Callable, Sequence

from analytics.charts.outcomes import outcome_histogram
from analytics.picks.assets import PickAsset
from analytics.trades.fairness import Asset, Fairness
from analytics.trades.picks import TradeOutcome
from analytics.words import chance, listing, signed
from bot.replies.pictures import picture
from bot.replies.reply import Image, Table, Tone

# Gives a player's name from his id.
Namer = Callable[[str], str]

UNEVEN = {"slight": "Slightly", "clear": "Clearly", "lopsided": "Lopsided,"}
# The share of the decided seasons from which the side with less value is as good as level.
_COIN_FLIP = 0.45


def label(item: str | PickAsset | int, name: Namer = str) -> str:
    """Name a player, a pick or an amount of FAAB."""
    if isinstance(item, PickAsset):
        return item.label
    return f"${item:,} of FAAB" if isinstance(item, int) else name(item)


def verdict(trade: Fairness) -> str:
    """Write a trade check's headline."""
    sums = f"you get {trade.got:,.0f} in value and give {trade.given:,.0f}"
    if trade.degree == "even":
        return f"An even trade: {sums}."
    return f"{UNEVEN[trade.degree]} in {'your' if trade.gap > 0 else 'their'} favour: {sums}."


def tone_of(trade: Fairness) -> Tone:
    """Choose the colour of a trade check."""
    if trade.degree == "even":
        return "even"
    return "good" if trade.gap > 0 else "bad"


def value_table(heading: str, assets: Sequence[Asset], worth: float, name: Namer = str) -> Table:
    """List one side's assets with their values, and what brings their sum to its `worth`."""
    rows = [[label(asset.item, name), f"{asset.value:,.0f}"] for asset in assets]
    keeping = sum(asset.keeper_cost for asset in assets)
    spots = sum(asset.net for asset in assets) - worth
    for what, cost in (("Cost to keep", keeping), ("Roster spots", spots)):
        if round(cost):
            rows.append([what, signed(-cost)])
    return Table("", rows or [["Nothing", "0"]], [heading, "Value"])


def value_tables(trade: Fairness, name: Namer = str) -> list[Table]:
    """List what the asker gets and gives, with values."""
    return [
        value_table("You get", trade.gets, trade.got, name),
        value_table("You give", trade.gives, trade.given, name),
    ]


def evening_line(trade: Fairness, added: Sequence[Asset], name: Namer = str) -> str:
    """Say what would even an uneven trade, given the assets that come nearest."""
    if not added:
        who = "you" if trade.gap > 0 else "they"
        return f"To even it, {who} would add about {abs(trade.gap):,.0f} in value."
    assets = listing([label(asset.item, name) for asset in added])
    aim = "To even it" if trade.with_added(added).degree == "even" else "To bring it close"
    return f"{aim}, {'add' if trade.gap > 0 else 'ask for'} {assets}."


def luck_lines(trade: Fairness, outcome: TradeOutcome) -> list[str]:
    """Say how often luck overturns a verdict, if anything is left to chance."""
    if outcome.is_certain:
        return []
    win, loss, tie = chances(outcome)
    ties = f", and {tie} are ties" if tie else ""
    overturned = outcome.loss if trade.gap > 0 else outcome.win
    if trade.degree == "even" or overturned >= _COIN_FLIP * (outcome.win + outcome.loss):
        return [f"Luck decides: you come out ahead in {win} of seasons, they in {loss}{ties}."]
    who, share = ("they", loss) if trade.gap > 0 else ("you", win)
    return [f"With luck, {who} still come out ahead in {share} of seasons{ties}."]


def what_if(reasons: Sequence[str]) -> list[str]:
    """Write the line that says what keeps a trade from being made, if anything does."""
    return [f"This is a what-if: {'; '.join(reasons)}."] if reasons else []


def chances(trade: TradeOutcome) -> tuple[str, str, str]:
    """Word the chances to win, lose and tie so that they add up. A rare tie is empty."""
    tie = 100 - round(100 * trade.win) - round(100 * trade.loss)
    return chance(trade.win), chance(trade.loss), f"{tie}%" if tie > 0 and trade.tie else ""


def histogram(trade: TradeOutcome, x_label: str = "Value you get, less value you give") -> Image:
    """Draw the asker's gain over the simulated seasons."""
    win, loss, tie = chances(trade)
    return picture(
        "trade",
        f"Histogram of your gain in simulated seasons. You win {win} of them, and lose {loss}.",
        outcome_histogram,
        trade.margins,
        title=f"You win this trade {win} of the time",
        ahead=f"You win {win}",
        behind=f"They win {loss}",
        tied=f"Tie {tie}" if tie else "",
        x_label=x_label,
    )


def fairness_data(trade: Fairness, name: Namer = str) -> dict[str, object]:
    """Give a verdict and the values behind it as JSON."""
    favours = "you" if trade.gap > 0 else "them"
    return {
        "verdict": trade.degree,
        "favours": None if trade.degree == "even" else favours,
        "assets": [
            {"name": label(asset.item, name), "side": side, "value": asset.value}
            for side, assets in (("give", trade.gives), ("get", trade.gets))
            for asset in assets
        ],
    }


def outcome_data(trade: TradeOutcome) -> dict[str, object]:
    """Give a trade's chances and average gain as JSON."""
    return {
        "win_probability": trade.win,
        "loss_probability": trade.loss,
        "tie_probability": round(trade.tie, 9),
        "expected_gain": round(trade.expected_gain, 2),
    }
