"""What trades of picks and of players share: the verdict and its picture."""

from collections.abc import Sequence

from analytics.charts.outcomes import outcome_histogram
from analytics.trades.picks import TradeOutcome
from analytics.words import chance, count
from bot.replies.pictures import picture
from bot.replies.reply import Image


def verdict(trade: TradeOutcome, opening: str = "") -> str:
    """Write a trade check's headline, which starts with `opening` or with whom it favours."""
    ahead = trade.expected_gain > 0
    if not opening:
        favoured = "you" if ahead else "them"
        opening = "A close call" if trade.is_close else f"This trade favours {favoured}"
    if trade.is_certain:
        return f"{opening}: {sure_gain(trade, 'you gain' if ahead else 'they gain')}."
    win, loss, tie = chances(trade)
    rest = f", lose {loss} and tie {tie}" if tie else f" and lose {loss}"
    return f"{opening}: you win {win} of the time{rest}."


def sure_gain(trade: TradeOutcome, who_gains: str) -> str:
    """Word the gain of a trade that leaves nothing to chance."""
    if trade.is_close:
        return "neither side gains a whole point"
    return f"{who_gains} about {count(round(abs(trade.expected_gain)), 'point')}"


def what_if(reasons: Sequence[str]) -> list[str]:
    """Write the line that says what keeps a trade from being made, if anything does."""
    return [f"This is a what-if: {'; '.join(reasons)}."] if reasons else []


def chances(trade: TradeOutcome) -> tuple[str, str, str]:
    """Word the chances to win, lose and tie so that they add up. A rare tie is empty."""
    tie = 100 - round(100 * trade.win) - round(100 * trade.loss)
    return chance(trade.win), chance(trade.loss), f"{tie}%" if tie > 0 and trade.tie else ""


def histogram(trade: TradeOutcome, headline: str, x_label: str) -> Image:
    """Draw the asker's gain over the simulated seasons."""
    win, loss, tie = chances(trade)
    return picture(
        "trade",
        f"Histogram of your gain in simulated seasons, coloured by who wins. {headline}",
        lambda: outcome_histogram(
            trade.margins,
            title=f"You win this trade {win} of the time",
            ahead=f"You win {win}",
            behind=f"They win {loss}",
            tied=f"Tie {tie}" if tie else "",
            x_label=x_label,
        ),
    )


def outcome_data(trade: TradeOutcome) -> dict[str, object]:
    """Give a trade's chances and average gain as JSON."""
    return {
        "win_probability": trade.win,
        "loss_probability": trade.loss,
        "tie_probability": round(trade.tie, 9),
        "expected_gain": round(trade.expected_gain, 2),
    }
