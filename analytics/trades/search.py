"""Trades that help both teams: a wide search, narrower ones, then fresh draws.

A trade must bring each team points in all, as a check counts them, and also what it plays for:
this season's odds or, for a long shot in a league with seasons to come, those seasons' points.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from analytics.league.legal import Move, why_illegal
from analytics.league.slots import STREAMED
from analytics.season.compare import Effect, compare, points_gained
from analytics.season.moves import LegalRoster
from analytics.season.odds import season_odds
from analytics.trades.ageing import Floats
from analytics.trades.appraise import NOTICEABLE, Gain, TradePricing
from analytics.trades.deal import Package, TradeSide
from analytics.trades.later import later_gain

Players = tuple[str, ...]

# How many of each team's players are tried, and about how many swaps among them may be played.
_TRIED, _SWAPS, _SWAP_SIMULATIONS = 13, 900, 128
_SHORTLIST = 240
# Simulations in each round, and how many offers go through.
_ROUNDS = ((512, 40), (2_560, 40))
_FINALISTS, _CONFIRMING, _SHOWN = 6, 7_680, 3
# Weeks left, times roster spots and starting slots, up to which the search is made in full.
_USUAL_WORK = 200
# Points by which an extra player must improve a trade to be worth the haggling.
_SIMPLICITY = 0.3
_TIMES_A_PLAYER = 2
# A team is a long shot below this share of the average team's title odds.
_LONG_SHOT, _ODDS_SIMULATIONS = 0.4, 512
# A trade of now for later moves many points of each, and leaves only a few in all.
_TURNOVER = 4


@dataclass(frozen=True)
class _Offer:
    partner: int
    give: Players
    get: Players

    @property
    def size(self) -> int:
        return len(self.give) + len(self.get)


def _long_shots(pricing: TradePricing) -> set[int]:
    """Find the teams that play for later seasons."""
    if pricing.later is None:
        return set()
    teams = season_odds(pricing.state, _ODDS_SIMULATIONS).teams
    return {odds.team.id for odds in teams if odds.title.value * len(teams) < _LONG_SHOT}


def find_trades(
    pricing: TradePricing,
    team: int,
    partners: Sequence[int],
    position: str | None = None,
    check: Callable[[], object] = lambda: None,
) -> list[tuple[Gain, Gain]]:
    """Find trades that help both `team` and one of its `partners`, the best for `team` first.

    Each is a pair of gains: the team's, then its partner's. With a `position`, the team gets a
    player of it.
    """
    search = _Search(pricing, team, _long_shots(pricing))
    partners = [partner for partner in partners if search.may_trade(partner)]
    offers, merits = search.shortlist(partners, position), np.zeros(0)
    for simulations, most in _ROUNDS:
        check()
        gains = search.gains([*map(search.move, offers)], round(simulations * _effort(pricing)))
        merits = _merit(gains, np.array([o.size for o in offers]))
        best = np.argsort(-merits, kind="stable")[:most]
        offers, merits = [offers[at] for at in best], merits[best]
    finalists = _varied([offer for offer, merit in zip(offers, merits, strict=True) if merit > 0])
    found = [pair for pair in search.confirm(finalists, check) if all(map(search.helps, pair))]
    return sorted(found, key=lambda pair: -search.aim(pair[0]))[:_SHOWN]


@dataclass(frozen=True)
class _Search:
    """The steps of one team's search for trades."""

    pricing: TradePricing
    team: int
    long_shots: Collection[int]

    def shortlist(self, partners: Sequence[int], position: str | None) -> list[_Offer]:
        """List the most promising legal offers.

        A trade is taken to be the sum of two swaps, each of a player for another or nobody.
        """
        players, mine = self.pricing.state.players, self._tradable(self.team, None)
        lists = {partner: self._tradable(partner, position) for partner in partners}
        deepest = (_SWAPS / max(len(partners), 1)) ** 0.5 * _effort(self.pricing) ** 2
        # The best players vie for slots, so their swaps are played. Others' are summed from halves.
        played = [
            _Offer(partner, give, get)
            for partner, theirs in lists.items()
            for (a, give), (b, get) in product(enumerate(mine), enumerate(theirs))
            if not (give and get) or max(a, b) <= deepest
        ]
        moves = [self._unlimited(swap) for swap in played]
        known = dict(zip(played, self.gains(moves, _SWAP_SIMULATIONS), strict=True))

        def gains(swap: _Offer) -> Floats:
            parts = [swap] if swap in known else [replace(swap, get=()), replace(swap, give=())]
            return np.asarray(sum(known[part] for part in parts))

        merits: dict[_Offer, float] = {}
        for partner, theirs in lists.items():
            swaps = [_Offer(partner, *pair) for pair in product(mine, theirs)]
            own, sizes = np.array([*map(gains, swaps)]), np.array([swap.size for swap in swaps])
            fits = np.array(
                [
                    not position or any(position in players[p].positions for p in s.get)
                    for s in swaps
                ]
            )
            first, second = np.nonzero(np.triu(fits[:, None] | fits, 1))
            merit = _merit(own[first] + own[second], sizes[first] + sizes[second])
            for at in np.argsort(-merit, kind="stable")[: 2 * _SHORTLIST].tolist():
                a, b = swaps[first[at]], swaps[second[at]]
                give, get = tuple(sorted(a.give + b.give)), tuple(sorted(a.get + b.get))
                if give and get and len({*give, *get}) == len(give + get):
                    merits.setdefault(_Offer(partner, give, get), float(merit[at]))
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        return list(islice(filter(self._is_legal, ranked), _SHORTLIST))

    def may_trade(self, team: int) -> bool:
        """Tell whether trading is open to a team."""
        found = why_illegal(self.pricing.state.situation, Move(team, "trade"))
        return all(obstacle.kind != "closed" for obstacle in found)

    def _is_legal(self, offer: _Offer) -> bool:
        moves = (legal.move for legal in self.rosters(offer).values())
        return not any(move and why_illegal(self.pricing.state.situation, move) for move in moves)

    def rosters(self, offer: _Offer) -> dict[int, LegalRoster]:
        """Find both teams' legal rosters after an offer."""
        return {
            self.team: self.pricing.roster(self.team, offer.get, offer.give),
            offer.partner: self.pricing.roster(offer.partner, offer.give, offer.get),
        }

    def move(self, offer: _Offer) -> dict[int, Players]:
        """Find both teams' players after an offer."""
        return {team: legal.players for team, legal in self.rosters(offer).items()}

    def gains(self, moves: Sequence[dict[int, Players]], simulations: int) -> Floats:
        """Simulate each move's gains in points: [move, side, (in all, the kind played for)]."""
        played = points_gained(self.pricing.state, moves, simulations) if moves else []
        found = [
            (now[team] + later, later if team in self.long_shots else now[team])
            for move, now in zip(moves, played, strict=True)
            for team, players in move.items()
            for later in [self._later(team, players)]
        ]
        return np.reshape(found, (-1, 2, 2))

    def confirm(
        self, offers: Sequence[_Offer], check: Callable[[], object]
    ) -> list[tuple[Gain, Gain]]:
        """Weigh the finalists again, with odds and on fresh draws."""
        state = self.pricing.state
        # The winners of a search are lucky on its draws. Another id gives the season other draws.
        fresh = replace(state, season=replace(state.season, id=f"{state.season.id} again"))
        simulations = round(_CONFIRMING * max(_effort(self.pricing), 0.3))
        effects = compare(fresh, [*map(self.move, offers)], simulations, check=check)

        def gain(side: TradeSide, legal: LegalRoster, effect: Effect) -> Gain:
            careers = self._later(side.team or 0, legal.players)
            # Only the lineups are drawn: `helps` reads their sampling error.
            sure = np.full(len(effect.point_draws), careers)
            return Gain(side, careers=careers, draws=sure, drops=legal.drops).with_lineups(effect)

        found = []
        for offer, effect in zip(offers, effects, strict=True):
            give, get, rosters = Package(offer.give), Package(offer.get), self.rosters(offer)
            me, them = self.team, offer.partner
            mine = gain(TradeSide(me, give, get), rosters[me], effect[me])
            found.append((mine, gain(TradeSide(them, get, give), rosters[them], effect[them])))
        return found

    def aim(self, gain: Gain) -> float:
        """Measure a gain in what its team plays for: later points, or this season's odds.

        A playoff place counts for its share of a title, which steadies the title's own sampling
        error.
        """
        if gain.side.team in self.long_shots or not (gain.title and gain.playoffs):
            return gain.later
        return gain.title.gain + gain.playoffs.gain / max(self.pricing.state.standings.places, 1)

    def helps(self, gain: Gain) -> bool:
        """Tell whether a side gains beyond doubt, both in all and in what it plays for."""
        doubt = 2 * float(gain.draws.std()) / len(gain.draws) ** 0.5
        if gain.total - doubt < NOTICEABLE:
            return False
        if gain.side.team in self.long_shots:
            return gain.later >= NOTICEABLE
        falls = any(c and c.gain < -2 * c.error for c in (gain.playoffs, gain.title))
        return gain.now > 0 and not falls and (gain.side.team != self.team or self.aim(gain) > 0)

    def _tradable(self, team: int, position: str | None) -> list[Players]:
        """List what a team might give: nobody, its best players, its best few of `position`."""
        pricing, worth = self.pricing, self.pricing.moves.worth
        held = [
            pricing.state.players[p] for p in pricing.state.season.team(team).players if p in worth
        ]
        held.sort(key=lambda p: -worth[p.id] - later_gain(pricing.later, team, (), (p.id,)))
        usual = [player for player in held if player.position not in STREAMED][:_TRIED]
        asked = [player for player in held if position in player.positions][:3]
        return [(), *dict.fromkeys((player.id,) for player in (*usual, *asked))]

    def _unlimited(self, swap: _Offer) -> dict[int, Players]:
        """Find both rosters after half of a trade, which cuts nobody."""
        season, moved = self.pricing.state.season, {*swap.give, *swap.get}
        return {t: (*sorted(moved ^ {*season.team(t).players}),) for t in (self.team, swap.partner)}

    def _later(self, team: int, players: Players) -> float:
        held = self.pricing.state.season.team(team).players
        return later_gain(self.pricing.later, team, held, players)


def _merit(gains: Floats, sizes: Floats) -> Floats:
    """Score offers by what the side that gains less gains."""
    least = (gains * [_TURNOVER, 1]).min(axis=(1, 2), initial=np.inf)
    return np.asarray(least - _SIMPLICITY * (sizes - 2))


def _varied(offers: Sequence[_Offer]) -> list[_Offer]:
    """Choose the first few offers that are not an earlier one over again."""
    chosen: list[_Offer] = []
    used = Counter[str]()
    for offer in offers:
        players = {*offer.give, *offer.get}
        repeats = any(len(players & {*other.give, *other.get}) > 1 for other in chosen)
        if not repeats and all(used[player] < _TIMES_A_PLAYER for player in players):
            chosen.append(offer)
            used.update(players)
    return chosen[:_FINALISTS]


def _effort(pricing: TradePricing) -> float:
    """The share of the full search that deep rosters and a long season leave time for."""
    state = pricing.state
    return min(
        _USUAL_WORK / (len(state.weeks) * (state.rules.roster_size + len(state.rules.slots))), 1
    )
