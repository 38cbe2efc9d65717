"""Finding a completed trade from what somebody typed."""

import re
from collections.abc import Mapping

from analytics.errors import InputError
from analytics.league.nfl import Player
from analytics.trades.completed import CompletedTrade, completed_trades
from analytics.words import listing
from bot.commands.context import Context

_LONGEST_LABEL = 100


def complete_trade(context: Context, typed: str) -> list[str]:
    """Suggest the completed trades that fit what has been typed, the latest first."""
    return [label[:_LONGEST_LABEL].strip() for label in _matching(context, typed)]


def find_trade(context: Context, text: str | None) -> CompletedTrade:
    """Find a trade by its number, its platform's id or words of its label; else the latest."""
    trades = completed_trades(context.league)
    if not trades:
        raise InputError(
            "I know of no completed trade here. Type a proposed one with give and get."
        )
    if not text:
        return trades[-1]
    if by_id := [trade for trade in trades if trade.move.id == text]:
        return by_id[-1]
    number = re.match(r"#([0-9]{1,6})\b|([0-9]{1,6})$", text)
    if number and 1 <= (place := int(number[1] or number[2])) <= len(trades):
        return trades[place - 1]
    found = _matching(context, text)
    if len(found) == 1:
        return next(iter(found.values()))
    problem = "fits several trades" if found else "fits no trade"
    options = listing([*(found or _matching(context, ""))], "or", most=3)
    raise InputError(f'"{text[:60]}" {problem}. Give the number of one, such as {options}.')


def _matching(context: Context, typed: str) -> dict[str, CompletedTrade]:
    """Map the labels that hold every typed word to their trades, the latest first."""
    players, words = context.nfl.players(), typed.casefold().replace(",", " ").split()
    numbered = reversed(list(enumerate(completed_trades(context.league), 1)))
    labelled = ((f"#{number} {_label(trade, players)}", trade) for number, trade in numbered)
    return {label: t for label, t in labelled if all(word in label.casefold() for word in words)}


def _label(trade: CompletedTrade, players: Mapping[str, Player]) -> str:
    move = trade.move
    teams = [team.name for team in trade.season.teams if team.id in move.teams]
    assets = [players[player].name for player in move.adds if player in players]
    assets += [name for name, held in (("picks", move.picks), ("FAAB", move.faab)) if held]
    return f"{move.time:%Y-%m-%d} {listing(teams)}: {', '.join(assets)}"
