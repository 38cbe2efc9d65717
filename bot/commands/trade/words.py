"""What trades of picks and of players share: the partner, the verdict and its picture."""

from collections.abc import Sequence

from analytics.charts.outcomes import outcome_histogram
from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.team_names import find_team
from analytics.trades.picks import TradeOutcome
from analytics.words import chance, count
from bot.replies.pictures import picture
from bot.replies.reply import Image


def find_partner(league: League, typed: str | None, first: int | None) -> int | None:
    partner = find_team(league.current.teams, typed).id if typed else None
    if partner is not None and partner == first:
        raise InputError("A team can't trade with itself. Name the other team as partner.")
    return partner


def refuse_chopped(season: Season, teams: Sequence[int | None]) -> None:
    """Raise if one of these teams is out of a guillotine league that is still being played."""
    for team in season.teams:
        if team.id in teams and team.eliminated and season.current_week:
            raise InputError(f"{team.name} was chopped in week {team.eliminated}: it can't trade.")


def verdict(trade: TradeOutcome, opening: str = "") -> str:
    ahead = trade.expected_gain > 0
    favoured = f"This trade favours {'you' if ahead else 'them'}"
    opening = opening or ("A close call" if trade.is_close else favoured)
    if trade.is_certain:
        return f"{opening}: {sure_gain(trade, 'you gain' if ahead else 'they gain')}."
    win, loss, tie = chances(trade)
    rest = f", lose {loss} and tie {tie}" if tie else f" and lose {loss}"
    return f"{opening}: you win {win} of the time{rest}."


def sure_gain(trade: TradeOutcome, who_gains: str) -> str:
    """For a trade that leaves nothing to chance."""
    if trade.is_close:
        return "neither side gains a whole point"
    return f"{who_gains} about {count(round(abs(trade.expected_gain)), 'point')}"


def what_if(reasons: Sequence[str]) -> list[str]:
    """The line that says what keeps a trade from being made as it stands, if anything does."""
    return [f"This is a what-if: {'; '.join(reasons)}."] if reasons else []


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
