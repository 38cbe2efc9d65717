"""What a completed trade has brought each side since."""

from collections import defaultdict
from collections.abc import Mapping

from analytics.league.history import League
from analytics.league.nfl import Player
from analytics.picks.drafts import pick_number
from analytics.trades.completed import CompletedTrade
from analytics.trades.faab import starts_in
from analytics.trades.past import main_draft


class TradeResults:
    """The points that traded players went on to score in one league's lineups."""

    def __init__(self, league: League, players: Mapping[str, Player]) -> None:
        self._league, self._players = league, players
        self._starts = {season.year: starts_in(season) for season in league.seasons}
        self._drafts = {season.year: main_draft(season) for season in league.seasons}

    def since(
        self, trade: CompletedTrade, week: int, free_agents: Mapping[str, float]
    ) -> tuple[dict[int | None, float], int]:
        """Add up each team's gain from a trade's `week` on, and count the weeks played.

        A gain is what a team's new players scored as its starters, over the `free_agents` at their
        positions, less the same for those that it gave away.
        """
        brought = defaultdict[int | None, float](float)
        weeks = set[tuple[int, int]]()
        for player, giver, getter, first_year in self.movements(trade):
            known = self._players.get(player)
            free = free_agents.get(known.position, 0.0) if known else 0.0
            # Only a dynasty's players, and those who were kept, outlast their season.
            for season in (s for s in self._league.seasons if s.year >= first_year):
                draft = self._drafts[season.year]
                kept = draft and any(p.player == player and p.keeper for p in draft.picks)
                if season.year > first_year and season.rules.kind != "dynasty" and not kept:
                    break
                first = week if season.year == trade.season.year else season.rules.first_week
                played = range(first, season.last_scored_week + 1)
                weeks.update((season.year, w) for w in played if w in season.rules.weeks)
                scored = self._starts[season.year].get((getter, player), {})
                gain = sum(points - free for w, points in scored.items() if w >= first)
                brought[getter] += gain
                brought[giver] -= gain
        return brought, len(weeks)

    def movements(self, trade: CompletedTrade) -> list[tuple[str, int | None, int, int]]:
        """List (player, from, to, his first season there). A pick counts as the player taken."""
        move = trade.move
        found = [(p, move.drops.get(p), team, trade.season.year) for p, team in move.adds.items()]
        for pick in move.picks:
            if draft := self._drafts.get(pick.season):
                number = pick_number(draft, pick.round, pick.original_team)
                found += [
                    (made.player, pick.previous_owner, pick.owner, pick.season)
                    for made in draft.picks
                    if made.number == number and made.player
                ]
        return found
