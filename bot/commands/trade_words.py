"""How often a trade is won, in words and as a picture."""

from analytics.charts.outcomes import outcome_histogram
from analytics.trades.picks import TradeOutcome
from analytics.words import chance
from bot.commands.pictures import picture
from bot.reply import Image

# The gap between the chances of winning and losing below which a trade is a close call.
_CLOSE = 0.1


def is_close(trade: TradeOutcome) -> bool:
    edge = trade.win - trade.loss
    # Often a little ahead but behind on average, or the reverse, is no clear verdict either.
    return not edge or abs(edge) < _CLOSE * (1 - trade.tie) or edge * trade.expected_gain < 0


def verdict(trade: TradeOutcome, opening: str = "") -> str:
    favoured = "This trade favours you" if trade.win > trade.loss else "This trade favours them"
    opening = opening or ("A close call" if is_close(trade) else favoured)
    win, loss, tie = chances(trade)
    rest = f", lose {loss} and tie {tie}" if tie else f" and lose {loss}"
    return f"{opening}: you win {win} of the time{rest}."


def chances(trade: TradeOutcome) -> tuple[str, str, str]:
    """Win, loss and tie, which add up as shown. A tie too rare to show is empty."""
    tie = 100 - round(100 * trade.win) - round(100 * trade.loss)
    return chance(trade.win), chance(trade.loss), f"{tie}%" if tie > 0 and trade.tie else ""


def histogram(trade: TradeOutcome, headline: str, x_label: str) -> Image:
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
    return {
        "win_probability": trade.win,
        "loss_probability": trade.loss,
        "tie_probability": round(trade.tie, 9),
        "expected_gain": round(trade.expected_gain, 2),
    }
