"""The league's completed trades, and finding one from what somebody typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.league.history import League, Season, Transaction
from analytics.league.nfl import Player
from analytics.words import listing
from bot.commands.context import Context

_LONGEST_LABEL = 100


@dataclass(frozen=True)
class PastTrade:
    season: Season
    move: Transaction

    @property
    def topic(self) -> str:
        """What its verdict is stored under."""
        return f"{self.season.year} {self.move.id}"

    def label(self, players: Mapping[str, Player]) -> str:
        teams = [team.name for team in self.season.teams if team.id in self.move.teams]
        names = [players[player].name for player in self.move.adds if player in players]
        assets = [*names, *["picks"] * bool(self.move.picks), *["FAAB"] * bool(self.move.faab)]
        return f"{self.move.time:%Y-%m-%d} {listing(teams)}: {', '.join(assets)}"


def past_trades(league: League) -> list[PastTrade]:
    """Oldest first. A trade's number is its place here, from 1."""
    trades = [
        PastTrade(season, move)
        for season in league.seasons
        for move in season.transactions
        if move.kind == "trade" and len({t.id for t in season.teams} & {*move.teams}) > 1
    ]
    return sorted(trades, key=lambda trade: (trade.move.time, trade.move.id))


def complete_trade(context: Context, typed: str) -> list[str]:
    return [label[:_LONGEST_LABEL].strip() for label in _matching(context, typed)]


def find_trade(context: Context, text: str | None) -> PastTrade:
    """By its number, the platform's id or words of its label; without any, the latest."""
    trades = past_trades(context.league)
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


def _matching(context: Context, typed: str) -> dict[str, PastTrade]:
    """By label, the latest first."""
    players, words = context.nfl.players(), typed.casefold().replace(",", " ").split()
    numbered = reversed(list(enumerate(past_trades(context.league), 1)))
    labelled = ((f"#{number} {trade.label(players)}", trade) for number, trade in numbered)
    return {label: t for label, t in labelled if all(word in label.casefold() for word in words)}
