"""Stored verdicts on completed trades, beside what those trades have brought since."""

from dataclasses import dataclass
from datetime import datetime

from analytics.league.history import League
from analytics.trades.faab import starts_in
from analytics.trades.past import main_draft
from bot.commands.context import Context
from bot.commands.trade.completed import PastTrade, past_trades
from storage.store.verdicts import Details, details_of


@dataclass(frozen=True)
class SideSince:
    team: int
    name: str
    gets: tuple[str, ...]
    # The verdict's gain in points, over all the seasons that it counted.
    expected: float
    # What its new players have scored as its starters, over a free agent, less the same for those
    # it gave away. A pick counts through the player taken with it.
    so_far: float


@dataclass(frozen=True)
class Hindsight:
    year: int
    week: int
    traded_at: datetime
    # The side that the verdict favoured comes first.
    sides: tuple[SideSince, ...]
    # Weeks played since, in the seasons that count.
    weeks: int

    @property
    def has_held(self) -> bool | None:
        """Whether the favoured side is ahead. None while nothing parts the sides."""
        first, *others = (side.so_far for side in self.sides)
        return None if first == max(others) else first > max(others)


def verdicts_in_hindsight(context: Context) -> list[Hindsight]:
    """The latest trade first. Proposals, and trades that could not be weighed, are left out."""
    league, stored = context.league, details_of(context.store, context.entry.id)
    positions = {id_: player.position for id_, player in context.nfl.players().items()}
    starts = {season.year: starts_in(season) for season in league.seasons}

    def since(trade: PastTrade, details: Details) -> Hindsight:
        brought = dict.fromkeys(details.teams, 0.0)
        weeks = set[tuple[int, int]]()
        for player, giver, getter, first_year in _movements(league, trade):
            free = details.free_agents.get(positions.get(player, ""), 0.0)
            # Only a dynasty's players, and those who were kept, outlast their season.
            for season in (s for s in league.seasons if s.year >= first_year):
                draft = main_draft(season)
                kept = draft and any(p.player == player and p.keeper for p in draft.picks)
                if season.year > first_year and season.rules.kind != "dynasty" and not kept:
                    break
                first = details.week if season.year == details.year else season.rules.first_week
                weeks |= {
                    (season.year, w)
                    for w in season.rules.weeks
                    if first <= w <= season.last_scored_week
                }
                scored = starts[season.year].get((getter, player), {})
                gain = sum(points - free for week, points in scored.items() if week >= first)
                brought[getter] += gain
                brought[giver] = brought.get(giver, 0.0) - gain
        sides = [
            SideSince(told["id"], told["name"], tuple(told["gets"]), gain, round(brought[team], 2))
            for team, gain, told in zip(
                details.teams, details.gains, details.data["teams"], strict=True
            )
        ]
        ranked = tuple(sorted(sides, key=lambda side: -side.expected))
        return Hindsight(details.year, details.week, trade.move.time, ranked, len(weeks))

    judged = ((trade, stored.get(trade.topic)) for trade in reversed(past_trades(league)))
    return [since(trade, details) for trade, details in judged if details and details.gains]


def _movements(league: League, trade: PastTrade) -> list[tuple[str, int | None, int, int]]:
    """(player, from, to, his first season there), with picks as the players taken with them."""
    move = trade.move
    found = [(p, move.drops.get(p), team, trade.season.year) for p, team in move.adds.items()]
    drafts = {season.year: main_draft(season) for season in league.seasons}
    for pick in move.picks:
        if draft := drafts.get(pick.season):
            numbers = [
                draft.number_of(pick.round, c)
                for c, t in draft.order.items()
                if t == pick.original_team
            ]
            found += [
                (made.player, pick.previous_owner, pick.owner, pick.season)
                for made in draft.picks
                if made.number in numbers and made.player
            ]
    return found
