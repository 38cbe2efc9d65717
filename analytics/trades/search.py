"""Trades that are fair by value and help both teams.

Value discards most offers unplayed. The rest are ranked by what single players do for each lineup,
the best are played more closely, and the finalists again on fresh draws.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, product, repeat
from operator import itemgetter

import numpy as np

from analytics.league.legal import Move, why_illegal
from analytics.picks.assets import PickAsset
from analytics.players.calibration import Floats
from analytics.season.compare import NewRosters, compare_to_stock, points_gained
from analytics.season.moves import LegalRoster
from analytics.season.stock import Stock
from analytics.trades.appraise import Gain, unplayed_gain
from analytics.trades.deal import Package, TradeSide
from analytics.trades.fairness import EVEN, Asset
from analytics.trades.pricing import TradePricing

# Points a week, and in all, that make a trade worth the bother, and the share that a partner needs.
_BOTHER_A_WEEK, _BOTHER_IN_ALL, _PARTNERS_SHARE = 0.6, 5.0, 1 / 3
# How many of each team's players and picks are tried.
_PLAYERS, _PICKS = 12, 3
# The simulations of single players; then of each round, with how many offers enter it.
_SWAP_SIMULATIONS, _ROUNDS = 128, ((256, 120), (1_536, 24))
_FINALISTS, _CONFIRMING, _SHOWN = 5, 5_120, 3
# Weeks left, times roster spots and starting slots, up to which the search is made in full.
_USUAL_WORK = 200
# The share of the bother by which an extra player must improve a trade to be worth the haggling.
_SIMPLICITY = 0.1
_TIMES_AN_ASSET = 2
# A team is a long shot below this share of the average team's title odds.
_LONG_SHOT = 0.4
# What a point counts for that a team loses in the seasons that it is not playing for.
_OTHER_SEASONS = 0.6
_YOUNG_SEASONS = 2


@dataclass(frozen=True)
class Wish:
    """What the team asks of every offer."""

    # A position to get, a player to sell and a player to get.
    position: str | None = None
    shop: str | None = None
    target: str | None = None


@dataclass(frozen=True)
class _Offer:
    partner: int
    give: Package
    get: Package

    @cached_property
    def items(self) -> set[object]:
        return {*self.give.items, *self.get.items}


@dataclass(frozen=True, eq=False)
class TradeSearch:
    """One team's search for trades of up to two players or picks a side."""

    pricing: TradePricing
    stock: Stock
    team: int
    wish: Wish = Wish()
    # By team, the picks that it may offer.
    picks: Mapping[int, Sequence[PickAsset]] = field(default_factory=dict)

    @cached_property
    def rebuilding(self) -> Collection[int]:
        """The long shots of a league with later seasons, who play for those."""
        if self.pricing.state.rules.kind == "redraft":
            return ()
        teams = self.stock.odds.teams
        return {odds.team.id for odds in teams if odds.title.value * len(teams) < _LONG_SHOT}

    def find(
        self, partners: Sequence[int], check: Callable[[], object] = lambda: None
    ) -> list[tuple[Gain, Gain]]:
        """Find the best few trades with any of `partners`: the team's gain, then its partner's."""
        offers = self._shortlist([partner for partner in partners if self._may_trade(partner)])
        merits: dict[_Offer, float] = {}
        for simulations, most in _ROUNDS:
            check()
            merits = self._merits(offers[:most], round(simulations * self._effort))
            offers = sorted(merits, key=merits.__getitem__, reverse=True)
        finalists = _varied([offer for offer in offers if merits[offer] > 0])
        found = [pair for pair in self._confirm(finalists, check) if all(map(self._helps, pair))]
        return sorted(found, key=lambda pair: -self._benefit(pair[0]))[:_SHOWN]

    def _shortlist(self, partners: Sequence[int]) -> list[_Offer]:
        """List the most promising offers that are fair and legal."""
        mine = self._tried(self.team, self.wish.shop, None)
        lists = {p: self._tried(p, self.wish.target, self.wish.position) for p in partners}
        swaps = self._swaps(mine, lists)
        give, given = self._bundles(mine, self.wish.shop, None)
        # Each is its merit, the partner, and the places from 1 of what goes out and comes back.
        rated: list[tuple[float, int, list[int], list[int]]] = []
        for partner, theirs in lists.items():
            get, got = self._bundles(theirs, self.wish.target, self.wish.position)
            lesser = np.minimum.outer(given, got) + self.pricing.scale.small
            rows, columns = np.nonzero(abs(np.subtract.outer(given, got)) < EVEN * lesser)
            (a, b), (c, d), swap = give[rows].T, get[columns].T, swaps[partner]
            # A trade is taken to be the better of its two ways of splitting into two swaps.
            gains = np.maximum(swap[a, c] + swap[b, d], swap[a, d] + swap[b, c])
            merit = self._merit(partner, gains, (b > 0).astype(float) + (d > 0))
            best = np.argsort(-merit, kind="stable")[: _ROUNDS[0][1] // 2]
            out, back = give[rows[best]].tolist(), get[columns[best]].tolist()
            rated += zip(merit[best].tolist(), repeat(partner), out, back)
        offers = (
            _Offer(partner, _package(mine, out), _package(lists[partner], back))
            for _, partner, out, back in sorted(rated, key=itemgetter(0), reverse=True)
        )
        return list(islice(filter(self._is_legal, offers), _ROUNDS[0][1]))

    def _tried(self, team: int, named: str | None, position: str | None) -> list[Asset]:
        """List what a team might give: its best players and picks, and any that were asked for."""
        pricing, held = self.pricing, self.pricing.state.season.team(team).players
        best = [a for a in pricing.holdings(team, self.picks.get(team, ())) if a.net]
        if team in self.rebuilding:
            best = [asset for asset in best if self._is_veteran(asset.item)]
        players = [asset for asset in best if isinstance(asset.item, str)][:_PLAYERS]
        picks = [asset for asset in best if isinstance(asset.item, PickAsset)][:_PICKS]
        fitting = [pricing.asset(p) for p in held if position and self._plays(p, position)]
        asked = sorted(fitting, key=lambda asset: -asset.net)[:3]
        asked += [pricing.asset(player) for player in held if player == named]
        return list(dict.fromkeys((*players, *picks, *asked)))

    def _bundles(
        self, assets: Sequence[Asset], named: str | None, position: str | None
    ) -> tuple[np.ndarray, Floats]:
        """List the ones and twos that grant the wish, by place from 1 (0 is none), with worths."""
        scale, places = self.pricing.scale, range(1, len(assets) + 1)
        bundles, worths = [], []
        for pair in (*((place, 0) for place in places), *combinations(places, 2)):
            bundle = [assets[place - 1] for place in pair if place]
            if named and all(asset.item != named for asset in bundle):
                continue
            # Where a position is asked for, a throw-in at it will not do.
            if position and not self._plays(max(bundle, key=lambda a: a.net).item, position):
                continue
            bundles.append(pair)
            worths.append(scale.worth(bundle))
        return np.array(bundles, int).reshape(-1, 2), np.array(worths)

    def _swaps(
        self, mine: Sequence[Asset], lists: Mapping[int, Sequence[Asset]]
    ) -> dict[int, Floats]:
        """Estimate, by partner, each swap of one for one or none: [given, got, side, now or later].

        Players of one position vie for slots, so their swaps are played. Others' are summed.
        """
        played: list[tuple[int, int, int]] = []
        moves, gives = [], [None, *(asset.item for asset in mine)]
        for partner, theirs in lists.items():
            gets = [None, *(asset.item for asset in theirs)]
            for (a, give), (b, get) in product(enumerate(gives), enumerate(gets)):
                if bool(a) != bool(b) or self._vie(give, get):
                    played.append((partner, a, b))
                    own, other = self._uncut(self.team, give, get), self._uncut(partner, get, give)
                    moves.append({self.team: own, partner: other})
        gains = self._gains(moves, _SWAP_SIMULATIONS)
        tables = {p: np.zeros((len(mine) + 1, len(own) + 1, 2, 2)) for p, own in lists.items()}
        for (partner, a, b), gain in zip(played, gains, strict=True):
            if not (a and b):
                moved = lists[partner][b - 1] if b else mine[a - 1]
                picks = self.pricing.pick_points(Package.of([moved.item]))
                gain[:, 1] += (picks, -picks) if b else (-picks, picks)
                tables[partner][a or slice(None), b or slice(None)] += gain
        for (partner, a, b), gain in zip(played, gains, strict=True):
            if a and b:
                tables[partner][a, b] = gain
        return tables

    def _merits(self, offers: Sequence[_Offer], simulations: int) -> dict[_Offer, float]:
        gains = self._gains([*map(self._legal_players, offers)], simulations)
        for offer, gain in zip(offers, gains, strict=True):
            picks = self.pricing.pick_points(offer.get) - self.pricing.pick_points(offer.give)
            gain[:, 1] += picks, -picks
        return {
            offer: float(self._merit(offer.partner, gain[None], np.array(len(offer.items) - 2))[0])
            for offer, gain in zip(offers, gains, strict=True)
        }

    def _gains(self, moves: Sequence[NewRosters], simulations: int) -> Floats:
        """Simulate what each move's players gain its two teams: [move, side, now or later]."""
        pricing, gains = self.pricing, np.zeros((len(moves), 2, 2))
        if not moves:
            return gains
        gains[:, :, 0] = [
            [*now.values()] for now in points_gained(pricing.state, moves, simulations)
        ]
        if pricing.state.rules.kind != "redraft":
            held = {team: pricing.carried_over(players) for team, players in self._held.items()}
            gains[:, :, 1] = [
                [pricing.carried_over(players) - held[team] for team, players in move.items()]
                for move in moves
            ]
        return gains

    def _merit(self, partner: int, gains: Floats, extras: Floats) -> Floats:
        """Score offers by how far the side that is nearer to refusing is from that."""
        mine, theirs = (
            self._benefits(team, *gains[:, side].T) - self._needed(team)
            for side, team in enumerate((self.team, partner))
        )
        return np.asarray(np.minimum(mine, 2 * theirs) - _SIMPLICITY * self._bother * extras)

    def _benefits(self, team: int | None, now: Floats, later: Floats) -> Floats:
        """Count gains in the seasons that a team plays for, less part of any loss in the others."""
        aim, other = (later, now) if team in self.rebuilding else (now, later)
        return aim + _OTHER_SEASONS * np.minimum(other, 0)

    def _benefit(self, gain: Gain) -> float:
        return float(self._benefits(gain.side.team, np.array(gain.now), np.array(gain.later)))

    def _needed(self, team: int | None) -> float:
        """Find the least benefit for which a team would trade. Naming a player lowers both bars."""
        needed = self._bother if team == self.team else _PARTNERS_SHARE * self._bother
        return needed / 3 if self.wish.shop or self.wish.target else needed

    def _helps(self, gain: Gain) -> bool:
        falls = any(c and c.gain < -2 * c.error for c in (gain.playoffs, gain.title))
        if falls and gain.side.team not in self.rebuilding:
            return False
        return self._benefit(gain) >= self._needed(gain.side.team)

    def _confirm(
        self, offers: Sequence[_Offer], check: Callable[[], object]
    ) -> list[tuple[Gain, Gain]]:
        """Weigh the finalists again, with odds and on fresh draws."""
        moves, simulations = [*map(self._legal_players, offers)], round(_CONFIRMING * self._effort)
        effects = compare_to_stock(self.pricing.state, self.stock, moves, simulations, check)
        found = []
        for offer, effect in zip(offers, effects, strict=True):
            sides = self._sides(offer)
            mine, theirs = (
                replace(self._unplayed(sides[team], legal.players), drops=legal.drops).with_lineups(
                    effect[team]
                )
                for team, legal in self._rosters(offer).items()
            )
            found.append((mine, theirs))
        return found

    def _sides(self, offer: _Offer) -> dict[int, TradeSide]:
        return {
            self.team: TradeSide(self.team, offer.give, offer.get),
            offer.partner: TradeSide(offer.partner, offer.get, offer.give),
        }

    def _unplayed(self, side: TradeSide, after: Sequence[str]) -> Gain:
        if self.pricing.state.rules.kind == "redraft":
            return Gain(side)
        return unplayed_gain(self.pricing, side, self._held[side.team or 0], after)

    def _rosters(self, offer: _Offer) -> dict[int, LegalRoster]:
        """Find both teams' legal rosters after an offer, once."""
        if offer not in self._known_rosters:
            self._known_rosters[offer] = {
                team: self.pricing.roster(team, side.gets.players, side.gives.players)
                for team, side in self._sides(offer).items()
            }
        return self._known_rosters[offer]

    def _legal_players(self, offer: _Offer) -> dict[int, tuple[str, ...]]:
        """List both teams' players after an offer, with the newcomers last."""
        return {
            team: tuple(sorted(legal.players, key=offer.items.__contains__))
            for team, legal in self._rosters(offer).items()
        }

    def _uncut(self, team: int, give: object, get: object) -> list[str]:
        """Find a team's roster after a swap, which cuts nobody."""
        players = [player for player in self._held[team] if player != give]
        return [*players, get] if isinstance(get, str) else players

    def _vie(self, give: object, get: object) -> bool:
        """Tell whether two items are players who vie for the same slots."""
        return isinstance(give, str) and self._plays(get, self.pricing.state.players[give].position)

    @cached_property
    def _held(self) -> dict[int, tuple[str, ...]]:
        return {team.id: team.players for team in self.pricing.state.season.teams}

    def _is_legal(self, offer: _Offer) -> bool:
        """Tell whether the league allows an offer, and nobody in it would be cut on arrival."""
        return not any(
            offer.items.intersection(legal.drops)
            or (legal.move and why_illegal(self.pricing.state.situation, legal.move))
            for legal in self._rosters(offer).values()
        )

    def _may_trade(self, team: int) -> bool:
        found = why_illegal(self.pricing.state.situation, Move(team, "trade"))
        return all(obstacle.kind != "closed" for obstacle in found)

    def _is_veteran(self, item: object) -> bool:
        """Tell whether an item is a player past his first seasons, whom a rebuilder might sell."""
        state = self.pricing.state
        if not isinstance(item, str):
            return False
        return state.season.year - (state.players[item].rookie_season or 0) >= _YOUNG_SEASONS

    def _plays(self, item: object, position: str) -> bool:
        known = self.pricing.state.players.get(item) if isinstance(item, str) else None
        return known is not None and position in known.positions

    @cached_property
    def _known_rosters(self) -> dict[_Offer, dict[int, LegalRoster]]:
        return {}

    @property
    def _bother(self) -> float:
        weekly = _BOTHER_A_WEEK * len(self.pricing.state.weeks)
        return max(weekly, _BOTHER_IN_ALL, self.pricing.scale.small / 5)

    @property
    def _effort(self) -> float:
        """The share of the full search that deep rosters and a long season leave time for."""
        state = self.pricing.state
        work = len(state.weeks) * (state.rules.roster_size + len(state.rules.slots))
        return float(np.clip(_USUAL_WORK / work, 0.3, 1))


def _package(assets: Sequence[Asset], places: Sequence[int]) -> Package:
    return Package.of(assets[place - 1].item for place in places if place)


def _varied(offers: Sequence[_Offer]) -> list[_Offer]:
    """Choose the first few offers that are not an earlier one over again."""
    chosen: list[_Offer] = []
    used = Counter[object]()
    # A player who was asked for is in them all.
    everywhere = set.intersection(*(offer.items for offer in offers)) if offers else set()
    for offer in offers:
        items = offer.items - everywhere
        repeats = any(len(offer.items & other.items) > 1 for other in chosen)
        if not repeats and all(used[item] < _TIMES_AN_ASSET for item in items):
            chosen.append(offer)
            used.update(items)
    return chosen[:_FINALISTS]
