"""A league's completed trades."""

from dataclasses import dataclass

from analytics.league.history import League, Season, Transaction


@dataclass(frozen=True)
class CompletedTrade:
    """A trade that was made, with the season that it was made in."""

    season: Season
    move: Transaction

    @property
    def topic(self) -> str:
        """The key that its verdict is stored under."""
        return f"{self.season.year} {self.move.id}"


def completed_trades(league: League) -> list[CompletedTrade]:
    """List a league's trades, oldest first. A trade's number is its place here, from 1."""
    trades = [
        CompletedTrade(season, move)
        for season in league.seasons
        for move in season.transactions
        if move.kind == "trade" and len({t.id for t in season.teams} & {*move.teams}) > 1
    ]
    return sorted(trades, key=lambda trade: (trade.move.time, trade.move.id))
